import { refuseUnknown } from "./options.js";

export interface BlendOptions<Key extends string = string> {
  /** The fields that are angles, and so turn the shorter way round. */
  radians?: readonly Key[];
  degrees?: readonly Key[];
  /** The state is a 3-D rotation, `{ x, y, z, w }`. */
  quaternion?: boolean;
}

/** The two latest states of something that moves, to draw between. */
export interface Blend<Key extends string = string> {
  /** Call after every step. The numbers are copied. */
  push(state: Readonly<Record<Key, number>>): void;
  /** Call when it jumps, so that it is not drawn on the way there. */
  teleport(state: Readonly<Record<Key, number>>): void;
  /** The state to draw. It is written into `target`, such as a sprite, or into one reused object. */
  at(alpha: number, target?: Record<Key, number>): Record<Key, number>;
}

type NumberKey<State> = {
  [Key in keyof State & string]: State[Key] extends number ? Key : never;
}[keyof State & string];

/** Follows every field of `first` that is a number. */
export function createBlend<State extends object>(
  first: State,
  options?: BlendOptions<NumberKey<State>>,
): Blend<NumberKey<State>>;
export function createBlend(first: Record<string, number>, options: BlendOptions = {}): Blend {
  refuseUnknown(options, ["radians", "degrees", "quaternion"]);
  const { radians = [], degrees = [], quaternion } = options;
  const isNumber = (key: string) => typeof first[key] === "number";
  const keys = quaternion ? [..."xyzw"] : Object.keys(first).filter(isNumber);
  for (const key of [...radians, ...degrees, ...keys]) {
    if (!keys.includes(key) || !isNumber(key))
      throw new TypeError(`the state has no number ${key}`);
  }
  if (keys.length === 0) throw new TypeError("the state has no numbers of its own");
  const fields = keys.map((key) => ({
    key,
    turn: radians.includes(key) ? 2 * Math.PI : degrees.includes(key) ? 360 : 0,
    previous: first[key] as number,
    current: first[key] as number,
  }));
  const drawn: Record<string, number> = {};

  function push(state: Readonly<Record<string, number>>) {
    let agreement = 0;
    for (const field of fields) {
      field.previous = field.current;
      field.current = state[field.key] as number;
      const { turn, previous, current } = field;
      if (turn) field.previous += turn * Math.round((current - previous) / turn);
      agreement += previous * current;
    }
    // q and -q are the same rotation, and the nearer of the two is the shorter way.
    if (quaternion && agreement < 0) for (const field of fields) field.previous *= -1;
  }

  return {
    push,
    teleport(state) {
      push(state);
      push(state);
    },
    at(alpha, target = drawn) {
      let squares = 0;
      for (const { key, previous, current } of fields) {
        const value = previous + (current - previous) * alpha;
        drawn[key] = value;
        squares += value * value;
      }
      const length = quaternion ? Math.sqrt(squares) : 1;
      for (const { key } of fields) target[key] = (drawn[key] as number) / length;
      return target;
    },
  };
}
