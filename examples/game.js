// A falling body whose height depends on the frame rate. See for yourself:
//   timestep-lab check examples/game.js
export const init = () => ({ y: 0, v: 0 });

export function update(state, dt) {
  state.v -= 9.81 * dt;
  state.y += state.v * dt;
}

export const observe = (state) => ({ y: state.y, v: state.v });
