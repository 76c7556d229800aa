var context = document.getElementById("game").getContext("2d");

function Boat(y, power) {
  this.x = 0;
  this.y = y;
  this.power = power;
}
Boat.prototype.update = function (elapsed) {
  var speed = this.power * elapsed;
  this.x += speed * elapsed;
  if (this.x > 480) this.x -= 520;
};
Boat.prototype.render = function () {
  context.fillRect(this.x, this.y, 40, 12);
};

var boats = [new Boat(80, 5000), new Boat(160, 7000), new Boat(240, 9000)];
var lastTime = Date.now();

function main() {
  var now = Date.now();
  var elapsed = Math.min(now - lastTime, 100) / 1000;
  lastTime = now;
  context.clearRect(0, 0, 480, 320);
  for (var i = 0; i < boats.length; i++) {
    boats[i].update(elapsed);
    boats[i].render();
  }
  requestAnimationFrame(main);
}
main();
