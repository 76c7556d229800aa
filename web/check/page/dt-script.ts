// The script that gives a `dt` to a game that never measures its frames.

export const DT_COMMENT = "// dt is the length of this frame, in seconds.";

/** It asks for frames before the game does, so it runs first in each. */
export const DT_SCRIPT = `<script>
${DT_COMMENT} After a stall it is 0.1 at most.
window.dt = 1 / 60;
requestAnimationFrame(function measure(now) {
  if (measure.last !== undefined) window.dt = Math.min((now - measure.last) / 1000, 0.1);
  measure.last = now;
  requestAnimationFrame(measure);
});
</script>
`;
