const scene = {
  create() {
    this.kite = this.add.triangle(240, 160, 0, 30, 15, 0, 30, 30, 0xff5577);
    this.tail = this.add.circle(240, 200, 5, 0xffffff);
    this.keys = this.input.keyboard.addKeys("W,A,S,D");
    this.meter = this.add.text(8, 8, "");
  },
  update(time, delta) {
    const seconds = delta / 1000;
    const { W, A, S, D } = this.keys;
    this.kite.x += (D.isDown - A.isDown) * 140 * seconds;
    this.kite.y += (S.isDown - W.isDown) * 140 * seconds;
    this.kite.setRotation(Math.sin(time / 400) * 0.3);
    const share = 1 - Math.exp(-5 * seconds);
    this.tail.setPosition(
      Phaser.Math.Linear(this.tail.x, this.kite.x, share),
      Phaser.Math.Linear(this.tail.y, this.kite.y + 40, share),
    );
    this.meter.setText(`${Math.round(this.game.loop.actualFps)} fps`);
  },
};

new Phaser.Game({ type: Phaser.CANVAS, width: 480, height: 320, scene });
