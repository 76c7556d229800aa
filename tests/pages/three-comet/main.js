import * as THREE from "three";

const renderer = new THREE.WebGLRenderer();
renderer.setSize(480, 320);
document.body.appendChild(renderer.domElement);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(60, 480 / 320, 0.1, 200);
camera.position.z = 8;

const comet = new THREE.Mesh(new THREE.IcosahedronGeometry(0.6), new THREE.MeshNormalMaterial());
const moon = new THREE.Mesh(new THREE.BoxGeometry(0.3, 0.3, 0.3), comet.material);
moon.position.x = 1.2;
comet.add(moon);
scene.add(comet);
const velocity = new THREE.Vector3(0.04, 0.025, 0);

renderer.setAnimationLoop((time) => {
  comet.position.add(velocity);
  if (Math.abs(comet.position.x) > 5) velocity.x *= -1;
  if (Math.abs(comet.position.y) > 3) velocity.y *= -1;
  comet.rotation.z = time / 800;
  renderer.render(scene, camera);
});
