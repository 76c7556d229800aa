// Parts that the small games share.

/** A game that observes the named fields of its state, or all of them. */
export const game = (start, update, ...fields) => ({
  init: () => structuredClone(start),
  update,
  observe: (state) =>
    fields.length > 0 ? Object.fromEntries(fields.map((name) => [name, state[name]])) : state,
});

/** The same game behind the textbook accumulator. */
export const withFixedStep = (inner, { hz = 60, clamp = Infinity, most = Infinity } = {}) => ({
  init: () => ({ inner: inner.init(), owed: 0 }),
  update(state, dt) {
    state.owed += Math.min(dt, clamp);
    for (let steps = 0; state.owed >= 1 / hz && steps < most; steps++) {
      inner.update(state.inner, 1 / hz);
      state.owed -= 1 / hz;
    }
  },
  observe: (state) => inner.observe(state.inner),
});

export const withCap = (inner, cap) => ({
  ...inner,
  update: (state, dt) => inner.update(state, Math.min(dt, cap)),
});

export const eulerFall = game({ y: 0, v: 0 }, (s, dt) => {
  s.v -= 9.81 * dt;
  s.y += s.v * dt;
});

export const exactFall = game({ y: 0, v: 0 }, (s, dt) => {
  s.y += (s.v - (9.81 * dt) / 2) * dt;
  s.v -= 9.81 * dt;
});

export const eulerBounce = game({ y: 5, v: 0 }, (s, dt) => {
  s.v -= 9.81 * dt;
  s.y += s.v * dt;
  if (s.y < 0) [s.y, s.v] = [-s.y, -0.8 * s.v];
});
