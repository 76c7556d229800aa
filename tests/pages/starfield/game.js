const gl = document.getElementById("game").getContext("webgl");
const program = gl.createProgram();
function attach(type, source) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
attach(
  gl.VERTEX_SHADER,
  `attribute vec3 star;
  void main() { gl_Position = vec4(star.xy, 0.0, star.z); gl_PointSize = 3.0; }`,
);
attach(gl.FRAGMENT_SHADER, "void main() { gl_FragColor = vec4(1.0); }");
gl.linkProgram(program);
gl.useProgram(program);

const COUNT = 200;
const stars = new Float32Array(COUNT * 3);
for (let i = 0; i < COUNT; i++) {
  stars.set([Math.random() * 2 - 1, Math.random() * 2 - 1, 0.1 + Math.random() * 4], i * 3);
}
gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
gl.enableVertexAttribArray(0);
gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
gl.clearColor(0, 0, 0.1, 1);

function render() {
  for (let i = 0; i < stars.length; i += 3) {
    stars[i + 2] -= 0.02;
    if (stars[i + 2] < 0.1) stars[i + 2] += 4;
  }
  gl.bufferData(gl.ARRAY_BUFFER, stars, gl.DYNAMIC_DRAW);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.drawArrays(gl.POINTS, 0, COUNT);
  requestAnimationFrame(render);
}
render();
