const surface = document.getElementById("game").transferControlToOffscreen();
const worker = new Worker("tank.js");
worker.postMessage({ surface }, [surface]);
addEventListener("keydown", ({ key }) => worker.postMessage({ key }));
