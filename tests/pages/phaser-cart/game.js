const SPEED = 12;
let cart;
let cursors;

function create() {
  cart = this.add.rectangle(240, 280, 48, 24, 0xffaa00);
  this.physics.add.existing(cart);
  cart.body.setCollideWorldBounds(true);
  cursors = this.input.keyboard.createCursorKeys();
}

function update(_time, delta) {
  const direction = cursors.right.isDown - cursors.left.isDown;
  cart.body.setVelocityX(direction * SPEED * delta);
}

new Phaser.Game({
  type: Phaser.CANVAS,
  width: 480,
  height: 320,
  physics: { default: "arcade" },
  scene: { create, update },
});
