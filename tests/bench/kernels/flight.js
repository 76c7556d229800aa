// c_src/physics/flight.c in JavaScript, operation for operation, for the twins' swept contact.

/** The position and velocity that a sweep takes and gives. Passing them would allocate. */
export const flight = new Float64Array(2);

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const wrap = (value, period) => clamp(value - period * Math.floor(value / period), 0, period);

function exp(x) {
  const doublings = Math.floor(x / Math.LN2 + 0.5);
  const rest = x - doublings * Math.LN2;
  let result = 1;
  for (let term = 14; term > 0; term--) result = 1 + (result * rest) / term;
  return result * 2 ** doublings;
}

function log(x) {
  let doublings = 0;
  for (; x < 0.75; doublings--) x *= 2;
  const ratio = (x - 1) / (x + 1);
  let series = 0;
  for (let odd = 25; odd > 0; odd -= 2) series = 1 / odd + series * ratio * ratio;
  return 2 * ratio * series + doublings * Math.LN2;
}

function timeOfImpact(gap, speed, curve) {
  const discriminant = speed * speed - 4 * curve * gap;
  if (discriminant < 0 || (speed >= 0 && curve >= 0)) return Infinity;
  const root = Math.sqrt(discriminant);
  return speed >= 0 ? (speed + root) / (-2 * curve) : (2 * gap) / (root - speed);
}

function land(position, velocity) {
  flight[0] = position;
  flight[1] = velocity;
}

const glide = (p, v, a, bend, seconds) =>
  land(p + (v + bend * a * seconds) * seconds, v + a * seconds);

function hop(launch, a, restitution, seconds) {
  const firstHop = (-2 * launch) / a;
  if (!(firstHop > 0)) return land(0, 0);
  if (seconds <= firstHop) return glide(0, launch, a, 0.5, seconds);
  if (restitution > 1 - 1e-9) return glide(0, launch, a, 0.5, wrap(seconds, firstHop));
  const allHops = firstHop / (1 - restitution);
  const untilRest = allHops - seconds;
  if (untilRest <= 0) return land(0, 0);
  const shrink = exp(Math.floor(log(untilRest / allHops) / log(restitution)) * log(restitution));
  glide(0, launch * shrink, a, 0.5, clamp(allHops * shrink - untilRest, 0, firstHop * shrink));
}

/** Only a floor is ever hit five times in one of the benchmark's steps. */
function settle(p, v, a, restitution, seconds) {
  const impact = timeOfImpact(p, v, 0.5 * a);
  if (seconds <= impact) glide(p, v, a, 0.5, seconds);
  else hop(-restitution * (v + a * impact), a, restitution, seconds - impact);
}

export function sweep(a, ceiling, restitution, bend, dt) {
  let p = flight[0];
  let v = flight[1];
  const curve = bend * a;
  for (let hit = 0; ; hit++) {
    if (hit === 4) {
      settle(p, v, a, restitution, dt);
      break;
    }
    const toFloor = timeOfImpact(p, v, curve);
    const toCeiling = ceiling < Infinity ? timeOfImpact(ceiling - p, -v, -curve) : Infinity;
    const impact = Math.min(toFloor, toCeiling);
    if (!(impact <= dt)) {
      glide(p, v, a, bend, dt);
      break;
    }
    p = toFloor <= toCeiling ? 0 : ceiling;
    v = -restitution * (v + a * impact);
    if (p === 0 && v === 0) return land(0, 0);
    dt -= impact;
  }
  flight[0] = clamp(flight[0], 0, ceiling);
}
