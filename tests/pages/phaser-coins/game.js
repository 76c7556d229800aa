class Play extends Phaser.Scene {
  preload() {
    this.load.svg("coin", "coin.svg");
  }

  create() {
    this.score = 0;
    this.label = this.add.text(8, 8, "0");
    this.cursors = this.input.keyboard.createCursorKeys();
    this.purse = this.physics.add.existing(this.add.rectangle(240, 300, 80, 20, 0x44aaff));
    this.purse.body.setCollideWorldBounds(true);
    this.cloud = this.add.ellipse(0, 50, 90, 30, 0xffffff);
    this.coins = this.physics.add.group();
    this.time.addEvent({ delay: 500, loop: true, callback: () => this.drop() });
    this.physics.add.overlap(this.purse, this.coins, (_purse, coin) => {
      coin.destroy();
      this.score += 10;
      this.label.setText(this.score);
    });
    this.tweens.add({ targets: this.cloud, alpha: 0.4, duration: 700, yoyo: true, repeat: -1 });
  }

  drop() {
    const coin = this.coins.create(Phaser.Math.Between(20, 460), 0, "coin");
    coin.setGravityY(200).setAngularVelocity(120);
    this.time.delayedCall(2500, () => coin.destroy());
  }

  update(_time, delta) {
    const { left, right } = this.cursors;
    this.purse.body.setVelocityX((right.isDown - left.isDown) * 220);
    this.cloud.x = (this.cloud.x + (30 * delta) / 1000) % 480;
  }
}

new Phaser.Game({ width: 480, height: 320, physics: { default: "arcade" }, scene: Play });
