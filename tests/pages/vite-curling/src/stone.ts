export interface Point {
  x: number;
  y: number;
}

enum Phase {
  Sliding,
  Resting,
}

const ICE = 0.98;

export class Stone {
  readonly position: Point = { x: 20, y: 160 };
  private phase = Phase.Sliding;

  constructor(private speed: number) {}

  slide(dt: number): void {
    if (this.phase === Phase.Resting) return;
    this.position.x += this.speed * dt;
    this.speed *= ICE;
    if (this.speed < 1) this.phase = Phase.Resting;
  }
}
