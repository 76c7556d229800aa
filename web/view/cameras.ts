// How far each camera of a stage reaches. They only pull back, and do so smoothly.

/** A camera covers most of the way to where it should be in this many ms. */
const EASING_MS = 120;

export class Cameras {
  readonly #reaches = new Map<string, { now: number; goal: number }>();
  #movedAt = 0;

  get isMoving(): boolean {
    return [...this.#reaches.values()].some(({ now, goal }) => goal / now > 1.002);
  }

  reset(): void {
    this.#reaches.clear();
  }

  /** Eases by a ratio, not a distance: an exploding spring needs 10, then 1,000, then 100,000 m. */
  move(nowMs: number): void {
    const share = 1 - Math.exp((this.#movedAt - nowMs) / EASING_MS);
    this.#movedAt = nowMs;
    for (const reach of this.#reaches.values()) reach.now *= (reach.goal / reach.now) ** share;
  }

  readonly reach = (name: string, needed: number): number => {
    const goal = Math.min(Math.max(needed, 1e-9), 1e300);
    const camera = this.#reaches.get(name) ?? { now: goal, goal };
    this.#reaches.set(name, camera);
    camera.goal = Math.max(camera.goal, goal);
    // The camera lags by 10% at most, which the drawings' margins cover, so no body leaves the view.
    camera.now = Math.max(camera.now, goal / 1.1);
    return camera.now;
  };
}
