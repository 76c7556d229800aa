// Short games, each in one idiom. A frame has `now`, `dt` in seconds, and a canvas context `c`.

const inFrames = (setUp, body) => `${setUp}
let last = 0;
requestAnimationFrame(function frame(now) {
  const dt = Math.min(0.1, (now - last) / 1000);
  last = now;
  ${body}
  requestAnimationFrame(frame);
});`;

export const WRONG = {
  "a spawner that counts by the number of its frame request": `let id = 0, foes = 0;
    (function frame() {
      if (id % 30 === 0) foes++;
      c.fillRect(foes, 0, 1, 1);
      id = requestAnimationFrame(frame);
    })();`,
  "state that is copied in each frame": inFrames(
    `let s = { x: 0, y: 0 };
    const step = (s2) => ({ ...s2, x: s2.x + 2 });`,
    `s = step(s);
    c.fillRect(s.x, 0, 1, 1);`,
  ),
  "a loop that awaits its frames": `(async () => {
      for (let x = 0; ; x += 2) {
        c.fillRect(x, 0, 1, 1);
        await new Promise(requestAnimationFrame);
      }
    })();`,
  "a vector class of its own, at the wrong caller alone": inFrames(
    `class V {
      constructor(x, y) {
        this.x = x;
        this.y = y;
      }
      add(v2) {
        this.x += v2.x;
        this.y += v2.y;
        return this;
      }
    }
    const a = new V(0, 0), b = new V(0, 0), v = new V(1, 1);`,
    `a.add(v);
    b.add(new V(dt, dt));
    c.fillRect(a.x, b.x, 1, 1);`,
  ),
  "a vector that is never changed in place": inFrames(
    `class V {
      constructor(x, y) {
        this.x = x;
        this.y = y;
      }
      plus(v2) {
        return new V(this.x + v2.x, this.y + v2.y);
      }
    }
    let p = new V(0, 0);
    const v = new V(1, 1);`,
    `p = p.plus(v);
    c.fillRect(p.x, 0, 1, 1);`,
  ),
  "a step passed to a function": inFrames(
    `const p = { x: 0 };
    function move(d) {
      p.x += d;
    }`,
    `move(3);
    c.fillRect(p.x, 0, 1, 1);`,
  ),
  "a step taken through a local": inFrames(
    `const p = { x: 0 };`,
    `const nx = p.x + 3;
    if (nx < 1e6) p.x = nx;
    c.fillRect(p.x, 0, 1, 1);`,
  ),
  "the time given to a shader": inFrames(
    `const u = { time: { value: 0 } };`,
    `u.time.value += 0.01;
    c.fillRect(u.time.value, 0, 1, 1);`,
  ),
  "a chance as a whole number": inFrames(
    `const e = [];`,
    `if (Math.floor(Math.random() * 60) === 0) e.push({ x: 0 });
    for (const o of e) {
      o.x += 50 * dt;
      c.fillRect(o.x, 0, 1, 1);
    }`,
  ),
  "a chance the other way round": inFrames(
    `let on = 0, t = 0;`,
    `t += dt;
    if (Math.random() > 0.97) {
      on = t;
    }
    c.fillRect(on, t, 1, 1);`,
  ),
  "a score that is only shown": inFrames(
    `let score = 0, x = 0;`,
    `score++;
    x += dt;
    c.fillText("Score " + score, x, 0);`,
  ),
  "a cooldown in frames": inFrames(
    `let cd = 0, b = [];`,
    `if (cd > 0) cd--;
    else {
      cd = 20;
      b.push({ x: 0 });
    }
    for (const o of b) {
      o.x += 99 * dt;
      c.fillRect(o.x, 0, 1, 1);
    }`,
  ),
  "a limiter at 16 ms": `let x = 0, then = performance.now();
    (function f() {
      requestAnimationFrame(f);
      const now = performance.now(), elapsed = now - then;
      if (elapsed >= 16) {
        then = now;
        x += 3;
        c.fillRect(x, 0, 1, 1);
      }
    })();`,
  "a timer that asks for a frame": `let x = 0;
    function f() {
      x += 3;
      c.fillRect(x, 0, 1, 1);
      setTimeout(() => requestAnimationFrame(f), 1e3 / 60);
    }
    f();`,
  "state in closures": inFrames(
    `const mk = (v) => {
      let x = 0;
      return () => {
        x = x + v;
        c.fillRect(x, 0, 1, 1);
      };
    };
    const es = [1, 2, 3].map(mk);`,
    `es.forEach((e) => e());`,
  ),
  "a destructuring assignment": inFrames(
    `let x = 0, y = 0;`,
    `[x, y] = [x + 1, y + 2];
    c.fillRect(x, y, 1, 1);`,
  ),
  "a step cut short by an Int32Array": inFrames(
    `const p = new Int32Array(1);`,
    `p[0] += 100 * dt;
    c.fillRect(p[0], 0, 1, 1);`,
  ),
  "friction as a subtraction": inFrames(
    `let v = 0, x = 0, k = {};
    onkeydown = (e) => k[e.key] = 1;
    onkeyup = (e) => k[e.key] = 0;`,
    `if (k.ArrowRight) v += 900 * dt;
    v -= v * 0.08;
    x += v * dt;
    c.fillRect(x, 0, 1, 1);`,
  ),
};

export const RIGHT = {
  "a timer that takes its whole periods off at once": inFrames(
    "let timer = 0, period = 0.4, shots = 0;",
    `const due = Math.floor((timer += dt) / period);
    timer -= period * due;
    shots += due;
    c.fillRect(timer, shots, 1, 1);`,
  ),
  "a frame request that is kept to be cancelled": `let id;
    onblur = () => id && cancelAnimationFrame(id);
    (function frame(now = 0) {
      c.fillRect(now, 0, 1, 1);
      id = requestAnimationFrame(frame);
    })();`,
  "a dt from the audio clock": inFrames(
    "const audio = new AudioContext(); let x = 0, heard = 0;",
    `x += 100 * (audio.currentTime - heard);
    heard = audio.currentTime;
    c.fillRect(x, 0, 1, 1);`,
  ),
  "so many timers that one of them fires in every frame": inFrames(
    `const guns = Array.from({ length: 50 }, (_, at) => ({ heat: at / 500, period: 0.1 + at / 997 }));`,
    `for (const gun of guns) {
      gun.heat += dt;
      if (gun.heat > gun.period) gun.heat -= gun.period;
      c.fillRect(gun.heat, 0, 1, 1);
    }`,
  ),
  "a limiter that passes on the true dt": `let x = 0, then = 0;
    (function f(now = 0) {
      requestAnimationFrame(f);
      const elapsed = now - then;
      if (elapsed < 30) return;
      then = now;
      x += elapsed * 0.1;
      c.fillRect(x, 0, 1, 1);
    })();`,
  "a meter with meaningless names": inFrames(
    `let a = 0, b = 0, q = 0, x = 0, h = [];`,
    `a++;
    if (now - b >= 500) {
      q = a * 2;
      a = 0;
      b = now;
    }
    h.push({ dt });
    if (h.length > 60) h.shift();
    x += dt * 9;
    c.fillText(q + " " + (h.length / h.reduce((s, o) => s + o.dt, 0)).toFixed(0), 0, 0);
    c.fillRect(x, 0, 1, 1);`,
  ),
  "an average of dt": inFrames(
    `let sm = 1 / 60, x = 0;`,
    `sm += (dt - sm) * 0.2;
    x += 100 * sm;
    c.fillRect(x, 0, 1, 1);`,
  ),
  "a shake around a moving point": inFrames(
    `let x = 0, sh = { x: 0 };`,
    `x += dt * 30;
    sh.x = x;
    sh.x += Math.random() * 4;
    c.save();
    c.translate(sh.x, 0);
    c.fillRect(0, 0, 1, 1);
    c.restore();`,
  ),
  "400 like particles a second": inFrames(
    `let owed = 0, ps = [];`,
    `owed += 400 * dt;
    while (owed >= 1) {
      owed--;
      ps.push({ l: 1 });
    }
    for (const p of ps) {
      p.l -= dt;
      c.fillRect(p.l, 0, 1, 1);
    }
    ps = ps.filter((p) => p.l > 0);`,
  ),
  substeps: inFrames(
    `let x = 0, v = 50;`,
    `const n = Math.ceil(dt / 5e-3);
    for (let i = 0; i < n; i++) {
      x += v * dt / n;
      v *= Math.pow(0.99, dt / n);
    }
    c.fillRect(x, 0, 1, 1);`,
  ),
  "movement a pixel at a time": inFrames(
    `let x = 0, rem = 0;`,
    `rem += 200 * dt;
    let m = Math.round(rem);
    rem -= m;
    while (m > 0) {
      x += 1;
      m--;
    }
    c.fillRect(x, 0, 1, 1);`,
  ),
  "a frame number that marks a cache": inFrames(
    `let id = 0, seen = -1, x = 0, total = 0;
    const es = [{ w: 1 }, { w: 2 }];`,
    `id++;
    total = 0;
    for (const e of es) total += e.w;
    if (seen !== id) {
      seen = id;
      x += dt * total;
    }
    c.fillRect(x, 0, 1, 1);`,
  ),
  "a slow timer that is zeroed": inFrames(
    `let timer = 0, e = [];`,
    `timer += dt;
    if (timer > 1) {
      timer = 0;
      e.push({ x: 0 });
    }
    for (const o of e) {
      o.x += 50 * dt;
      c.fillRect(o.x, 0, 1, 1);
    }`,
  ),
  "a list that is rebuilt in each frame": inFrames(
    `let x = 0, list = [];`,
    `x += dt;
    list.length = 0;
    list.push({ x });
    list.push({ x: 2 });
    for (const o of list) c.fillRect(o.x, 0, 1, 1);`,
  ),
  "a bounce": inFrames(
    `let x = 0, v = 300;`,
    `x += v * dt;
    if (x > 200) {
      x = 400 - x;
      v *= -1;
    }
    if (x < 0) {
      x = -x;
      v *= -1;
    }
    c.fillRect(x, 0, 1, 1);`,
  ),
  "a meter that counts to 30": inFrames(
    `let n = 0, x = 0, t0 = 0;
    const el = document.body.appendChild(document.createElement("p"));`,
    `x += dt;
    if (++n === 30) {
      el.textContent = (3e4 / (now - t0)).toFixed(1);
      t0 = now;
      n = 0;
    }
    c.fillRect(x, 0, 1, 1);`,
  ),
};
