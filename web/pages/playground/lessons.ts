// Each preset under the symptom that would bring a developer here, with its answer.

export const LESSONS: Record<string, [symptom: string, answer: string]> = {
  "per-frame": [
    "My game runs too fast on a faster screen",
    "Five pixels a frame is a speed only on one display. Multiply by dt and the runners agree.",
  ],
  drift: [
    "Things fall differently at another frame rate",
    "Every lane multiplies by dt, and still they drift apart: the fewer the frames, the further off. Choose Velocity Verlet and they agree.",
  ],
  energy: [
    "My spring explodes",
    "Explicit Euler adds energy in every step. Swap its two lines and the error stays bounded; Verlet keeps it small as well.",
  ],
  orbit: [
    "My orbit spirals in or out",
    "Runge-Kutta is the most accurate in any one step, but leaks energy on every lap. Verlet wobbles, and never leaks.",
  ],
  bounce: [
    "Bounces come out differently each time",
    "An overlap test finds the floor late, by an amount that is luck. Verlet with a sweep is exact, even at the lowest rate here.",
  ],
  tunnelling: [
    "Things fall through the floor",
    "A step longer than the floor is thick can miss it. A cap and a fixed step hold until the body is faster; a sweep always holds.",
  ],
  accumulator: [
    "My fixed timestep loses a step",
    "A fixed step gives the same state at each step on every display. But rounding can leave the last step in the accumulator.",
  ],
  interpolation: [
    "A fixed timestep looks choppy at 144 Hz",
    "Drawing the latest step repeats frames. Interpolating is smooth and one step late; extrapolating is smooth and a guess.",
  ],
  spiral: [
    "One slow frame makes every frame slower",
    "When a step costs more time than it simulates, catching up falls further behind. A step limit ends that by slowing the game down.",
  ],
  "step-size": [
    "Which step length should I pick?",
    "Halving the step doubles the cost. It halves Euler's error, quarters Verlet's, and cuts Runge-Kutta's sixteenfold.",
  ],
  "hidden-tab": [
    "My player teleports after I switch tabs",
    "A hidden tab gets no frames, or one a second, so dt is huge. Switch tabs now and see: a cap hides most of the gap, and a pause all of it.",
  ],
  clocks: [
    "Should I time frames with Date.now()?",
    "No: it is coarse, and jumps when the system clock is corrected. Measure between the timestamps that frames are given.",
  ],
  jump: [
    "A jump clears the ledge on only some machines",
    "One input, three frame rates, three heights. Play it, type in your own game's numbers, then try the paced loop and Verlet.",
  ],
  damping: [
    "My camera's smoothing depends on the frame rate",
    "Closing a share of the gap in each frame is faster with more frames. Exponential decay gives one curve at every rate.",
  ],
  stutter: [
    "My game stutters at a steady 60 fps",
    "Noise in the timestamps gives the textbook accumulator frames with no step, then two. The paced loop keeps the beat and loses no time.",
  ],
  swarm: [
    "Does this hold for a million bodies?",
    "The same steps, for up to a million bodies at once. Choose explicit Euler and watch the whole crowd heat up.",
  ],
};
