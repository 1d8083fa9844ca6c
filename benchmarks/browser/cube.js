// The least that a three.js page can be: one lit cube.
import * as three from "three";

const renderer = new three.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

const cube = new three.Mesh(new three.BoxGeometry(), new three.MeshStandardMaterial());
cube.rotation.set(0.5, 0.7, 0);
const sun = new three.DirectionalLight();
sun.position.set(1, 2, 3);
const camera = new three.PerspectiveCamera(50, innerWidth / innerHeight);
camera.position.z = 3;

const ready = new Promise(requestAnimationFrame).then(() =>
  renderer.render(new three.Scene().add(cube, sun), camera),
);
window.replayer = { ready };
