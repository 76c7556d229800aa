const gl = document.getElementById("game").getContext("webgl2");
const program = gl.createProgram();
for (const [type, source] of [
  [
    gl.VERTEX_SHADER,
    "attribute vec2 p; void main() { gl_Position = vec4(p, 0, 1); gl_PointSize = 4.; }",
  ],
  [gl.FRAGMENT_SHADER, "void main() { gl_FragColor = vec4(0, .4, 1, 1); }"],
]) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);
gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
gl.enableVertexAttribArray(0);
gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);

const MAX = 64;
const position = new Float32Array(MAX * 2).fill(-2);
const velocity = new Float32Array(MAX * 2);
let next = 0;
let owed = 0;
let last = 0;

function frame(now) {
  const dt = Math.min((now - last) / 1000, 0.1);
  last = now;
  for (owed += 25 * dt; owed >= 1; owed--) {
    position.set([0, -1], next * 2);
    velocity.set([Math.random() - 0.5, 2.4], next * 2);
    next = (next + 1) % MAX;
  }
  for (let i = 0; i < MAX * 2; i += 2) {
    position[i] += velocity[i] * dt;
    position[i + 1] += (velocity[i + 1] - dt) * dt;
    velocity[i + 1] -= 2 * dt;
  }
  gl.bufferData(gl.ARRAY_BUFFER, position, gl.STREAM_DRAW);
  gl.drawArrays(gl.POINTS, 0, MAX);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
