import RAPIER from "@dimforge/rapier3d-compat";
import * as THREE from "three";
import { createBlend, startLoop } from "timestep-lab/loop";

await RAPIER.init();
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
world.createCollider(RAPIER.ColliderDesc.cuboid(50, 1, 50).setTranslation(0, -4, 0));
const thrown = RAPIER.RigidBodyDesc.dynamic().setTranslation(-4, 0, 0).setLinvel(3, 5, 0);
const body = world.createRigidBody(thrown.setAngvel({ x: 1, y: 2, z: 3 }));
world.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5), body);

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas") });
const camera = new THREE.PerspectiveCamera(50, 2).translateZ(9);
export const mesh = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshNormalMaterial());
export const scene = new THREE.Scene().add(mesh);

const position = createBlend(body.translation());
const rotation = createBlend(body.rotation(), { quaternion: true });

// In place of renderer.setAnimationLoop.
export const loop = startLoop({
  update(dt) {
    world.timestep = dt;
    world.step();
    position.push(body.translation());
    rotation.push(body.rotation());
  },
  render(alpha) {
    position.at(alpha, mesh.position);
    rotation.at(alpha, mesh.quaternion);
    renderer.render(scene, camera);
  },
});
