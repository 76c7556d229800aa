import * as THREE from "three";

const renderer = new THREE.WebGLRenderer();
renderer.setSize(480, 320);
document.body.appendChild(renderer.domElement);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(60, 480 / 320, 0.1, 200);

const drone = new THREE.Mesh(new THREE.ConeGeometry(0.5, 1, 6), new THREE.MeshNormalMaterial());
scene.add(drone, new THREE.GridHelper(200, 100));
const velocity = new THREE.Vector3(0, 0, -3);
const behind = new THREE.Vector3(0, 3, 6);

document.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft") velocity.x = -3;
  if (key === "ArrowRight") velocity.x = 3;
});
document.addEventListener("keyup", () => velocity.setX(0));

let previous = null;
renderer.setAnimationLoop((now) => {
  const dt = (now - (previous ?? now)) / 1000;
  previous = now;
  drone.position.addScaledVector(velocity, dt);
  drone.position.y = 1 + 0.3 * Math.sin(now / 300);
  drone.rotation.y += 4 * dt;
  camera.position.lerp(drone.position.clone().add(behind), 1 - 0.02 ** dt);
  camera.lookAt(drone.position);
  renderer.render(scene, camera);
});
