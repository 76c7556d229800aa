export function lerp(from, to, share) {
  return from + (to - from) * share;
}
