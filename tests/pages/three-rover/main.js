import * as THREE from "three";

const renderer = new THREE.WebGLRenderer();
renderer.setSize(480, 320);
document.body.appendChild(renderer.domElement);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(60, 480 / 320, 0.1, 200);

const rover = new THREE.Mesh(new THREE.BoxGeometry(1, 0.5, 2), new THREE.MeshNormalMaterial());
scene.add(rover, new THREE.GridHelper(100, 50));
const offset = new THREE.Vector3(0, 3, 6);
const wanted = new THREE.Vector3();
const timer = new THREE.Timer();

const keys = {};
window.addEventListener("keydown", (e) => {
  keys[e.code] = true;
});
window.addEventListener("keyup", (e) => {
  keys[e.code] = false;
});

function animate(timestamp) {
  requestAnimationFrame(animate);
  const delta = timer.update(timestamp).getDelta();
  if (keys.KeyA) rover.rotateY(1.5 * delta);
  if (keys.KeyD) rover.rotateY(-1.5 * delta);
  if (keys.KeyW) rover.translateZ(-8 * delta);
  wanted.copy(offset).applyQuaternion(rover.quaternion).add(rover.position);
  camera.position.lerp(wanted, 0.05);
  camera.lookAt(rover.position);
  renderer.render(scene, camera);
}
requestAnimationFrame(animate);
