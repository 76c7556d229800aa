import * as Phaser from "phaser";
import { createBlend, createClock } from "timestep-lab/loop";

// Phaser keeps its own frames, so it draws on every one. The clock only says when to step.
class Play extends Phaser.Scene {
  create() {
    this.crate = this.physics.add.existing(this.add.rectangle(20, 40, 24, 24, 0xe8590c));
    this.crate.body.setVelocityX(120).setAngularVelocity(300).setBounce(1, 1);
    this.crate.body.setCollideWorldBounds(true);
    const { x, y, rotation } = this.crate;
    this.blend = createBlend({ x, y, rotation }, { radians: ["rotation"] });
    this.clock = createClock({ stepHz: this.physics.world.fps });
    for (const name of ["pause", "sleep"]) this.events.on(name, this.clock.pause);
    for (const name of ["resume", "wake"]) this.events.on(name, this.clock.resume);
    this.game.events.on("hidden", this.clock.pause).on("visible", this.clock.resume);
  }

  update(time) {
    const { steps, alpha } = this.clock.frame(time);
    for (let step = 0; step < steps; step++) {
      this.blend.at(1, this.crate); // Arcade reads the sprite, so put it back where it really is.
      this.physics.world.singleStep();
      this.blend.push(this.crate);
    }
    this.blend.at(alpha, this.crate);
  }
}

export const game = new Phaser.Game({
  width: 300,
  height: 150,
  scene: Play,
  physics: { default: "arcade", arcade: { customUpdate: true, gravity: { y: 400 } } },
});
