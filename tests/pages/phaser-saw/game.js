class Mill extends Phaser.Scene {
  create() {
    this.saw = this.add.star(240, 160, 12, 40, 60, 0xcccccc);
    this.log = this.add.rectangle(0, 260, 80, 20, 0x8b5a2b);
    this.tweens.add({ targets: this.saw, y: 200, duration: 900, yoyo: true, repeat: -1 });
  }

  update(_time, delta) {
    this.saw.setRotation(this.saw.rotation + 0.04);
    this.log.x = Phaser.Math.Wrap(this.log.x + 0.08 * delta, -40, 520);
  }
}

new Phaser.Game({ type: Phaser.AUTO, width: 480, height: 320, scene: Mill });
