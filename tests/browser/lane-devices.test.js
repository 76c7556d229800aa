// The wheel, pointer lock, gamepads, fingers, text fields and sound, in the lanes of `watch`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, test } from "node:test";
import { BROWSERS, suiteBrowser } from "./browsers.js";
import { eventually, frames, until } from "./waiting.js";
import {
  atTheStart,
  drop,
  inLanes,
  pause,
  playsOn,
  playsTo,
  press,
  savedInput,
  shows,
  visitsIn,
} from "./watch-page.js";

/** Waits until all three lanes have this as `seen[key]`. */
const allSee = (page, key, wanted) =>
  eventually(
    () => inLanes(page, key),
    (lanes) => lanes.every((it) => JSON.stringify(it) === JSON.stringify(wanted)),
  );

const isLocked = (page, wanted) =>
  until(page, (it) => (document.pointerLockElement !== null) === it, wanted);

/** Its one fault is reached only with the pointer locked, the wheel turned and a trigger held. */
const SHOOTER = atTheStart(`Object.assign(seen, { turn: 0, zoom: 0, locks: [], presses: [] });
  canvas.requestPointerLock = canvas.requestPointerLock || canvas.mozRequestPointerLock;
  canvas.onclick = () => canvas.requestPointerLock();
  document.onpointerlockchange = () => seen.locks.push(document.pointerLockElement === canvas);
  document.onmousemove = ({ movementX }) => { if (document.pointerLockElement) seen.turn += movementX; };
  document.onmousedown = ({ buttons }) => seen.presses.push(buttons);
  document.onkeydown = ({ code }) => code === "KeyE" && document.exitPointerLock();
  canvas.addEventListener("wheel", ({ deltaY }) => { seen.zoom += deltaY; });
  addEventListener("gamepadconnected", ({ gamepad }) => { seen.connected = gamepad.index; });
  let heat = 0;
  requestAnimationFrame(function poll() {
    const pad = navigator.getGamepads()[1];
    seen.pad = pad && [pad.axes[1], pad.buttons[7].pressed, pad.buttons.length];
    if (seen.locks[0] && seen.zoom && pad?.buttons[7].pressed) heat += 3;
    pen.fillRect(heat % 400, 0, 5, 5);
    requestAnimationFrame(poll);
  });`);

/** No browser's driver has a gamepad, so the page is given one in its second slot. */
const setGamepad = (page, axes, trigger) =>
  page.evaluate(
    (axes, trigger) => {
      const buttons = Array.from({ length: 17 }, (_, at) => ({ value: at === 7 ? trigger : 0 }));
      navigator.getGamepads = () => [null, { axes, buttons }];
    },
    axes,
    trigger,
  );

async function middleOfLane(page) {
  const { x, y, width, height } = await (await page.$(".screen")).boundingBox();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

for (const name of BROWSERS) {
  describe(`a lane's devices in ${name}`, () => {
    const { watching } = visitsIn(suiteBrowser(name));

    async function locked(t) {
      const page = await watching(t, SHOOTER);
      await playsTo(page, 0.2);
      const middle = await middleOfLane(page);
      await page.mouse.click(...middle);
      await allSee(page, "locks", [true]);
      await isLocked(page, true);
      return [page, middle];
    }

    test("a game that locks the pointer locks the real one, and either can let go", async (t) => {
      const [page, [x, y]] = await locked(t);
      await page.evaluate(() => {
        window.turn = 0;
        addEventListener("pointermove", ({ movementX }) =>
          Object.assign(window, { turn: turn + movementX }),
        );
      });
      await page.mouse.move(x + 90, y, { steps: 6 });
      await frames(page, 3);
      const turn = await page.evaluate(() => window.turn);
      assert.notEqual(turn, 0);
      await allSee(page, "turn", turn);

      await page.mouse.down({ button: "right" });
      await page.mouse.down();
      await allSee(page, "presses", [1, 2, 3]);
      await page.mouse.up();
      await page.mouse.up({ button: "right" });

      // This is what the browser does on Esc, which its driver cannot press.
      await playsOn(page, 0.2);
      await page.evaluate(() => document.exitPointerLock());
      await allSee(page, "locks", [true, false]);
      await playsOn(page, 0.2);
      await page.mouse.click(x, y);
      await isLocked(page, true);
      await page.keyboard.press("e");
      await isLocked(page, false);
      await allSee(page, "locks", [true, false, true, false]);
      assert.deepEqual(page.errors, []);
    });

    test("the wheel and a gamepad reach every lane, a replay of saved input, and the check", async (t) => {
      const [page] = await locked(t);
      await page.mouse.wheel({ deltaY: 120 });
      const [zoom] = await eventually(
        () => inLanes(page, "zoom"),
        (lanes) => lanes.every((it) => it > 0 && it === lanes[0]),
      );
      await setGamepad(page, [0.01, -0.5], 1);
      await allSee(page, "pad", [-0.5, true, 17]);
      await allSee(page, "connected", 1);
      await playsOn(page, 2.5);
      await setGamepad(page, [0.01, -0.02], 0);
      await allSee(page, "pad", [0, false, 17]);
      await pause(page);
      const input = await savedInput(page);
      assert.equal(JSON.parse(input).events.filter(({ type }) => type === "gamepad").length, 2);

      await press(page, "Restart");
      await allSee(page, "zoom", 0);
      await drop(page, "input.json", input);
      await allSee(page, "zoom", zoom);
      await allSee(page, "pad", [0, false, 17]);
      await drop(page, "input.json", input.replace('"deltaY"', '"delta"'));
      await shows(page, ".lane-view > .problem", /^input\.json: event \d+ of the input is not/);

      if (name !== "chromium") return;
      const { folder, save } = page.game;
      save(input, "input.json");
      const { status, stdout, stderr } = spawnSync(
        process.execPath,
        ["dist/lib/cli.cjs", "check", folder, "--input", join(folder, "input.json")],
        { encoding: "utf8" },
      );
      assert.equal(status, 1, stderr);
      assert.match(stdout, /heat \+= 3 \* dt \* 60/);
    });

    test("the wheel scrolls the page over a game that has no use for it", async (t) => {
      const page = await watching(t, undefined, { width: 360, height: 400 });
      await playsTo(page, 0.2);
      await page.click(".screen");
      await page.mouse.wheel({ deltaY: 120 });
      await until(page, () => scrollY > 0);
    });

    test("a name can be typed into a game's form", async (t) => {
      const page = await watching(
        t,
        atTheStart(`document.body.insertAdjacentHTML("beforeend",
            '<form><input maxlength=3 style="position: fixed; left: 200px; top: 150px; width: 200px; height: 100px">');
          const [form] = document.forms;
          form.onsubmit = (event) => { event.preventDefault(); seen.name = form[0].value; };`),
      );
      await playsTo(page, 0.2);
      await page.click(".screen");
      for (const key of ["A", "x", "Backspace", "d", "a", "m", "Enter"])
        await page.keyboard.press(key);
      await allSee(page, "name", "Ada");
    });

    test("only one lane plays media, whatever the game unmutes, and not while paused", async (t) => {
      // A new iframe has the browser's own `muted`, where the game's page has the probe's.
      const page = await watching(
        t,
        atTheStart(`const tune = new Audio(); tune.play(); tune.muted = false;
          const isMuted = Object.getOwnPropertyDescriptor(
            document.body.appendChild(document.createElement("iframe")).contentWindow.HTMLMediaElement.prototype, "muted").get;
          Object.defineProperty(seen, "muted", { enumerable: true, get: () => [isMuted.call(tune), tune.muted] });`),
      );
      const muted = (wanted) =>
        eventually(
          () => inLanes(page, "muted"),
          (lanes) => `${lanes.map(([really]) => really)}` === wanted,
        );
      const lanes = await muted("true,false,true");
      assert.deepEqual(
        lanes.map(([, asTheGameSees]) => asTheGameSees),
        [false, false, false],
      );
      await pause(page);
      await muted("true,true,true");
    });

    test("Web Audio reaches the speakers from only one lane, and not while paused", async (t) => {
      // The game notes the gain that the probe wires up. A real `disconnect` throws unless there is a wire.
      const page = await watching(
        t,
        atTheStart(`const audio = new AudioContext(), tone = audio.createOscillator(), gains = [];
          const { apply } = Reflect;
          Reflect.apply = (call, self, given) => { if (self instanceof GainNode) gains.push(self); return apply(call, self, given); };
          seen.isChained = tone.connect(audio.destination) === audio.destination;
          const { disconnect } = document.body.appendChild(document.createElement("iframe")).contentWindow.AudioNode.prototype;
          const isWired = (from, to) => { try { disconnect.call(from, to); return true; } catch { return false; } };
          seen.isDirect = isWired(tone, audio.destination);
          tone.disconnect(audio.destination);
          seen.isLeftOn = isWired(tone, gains[0]);
          Object.defineProperty(seen, "volume", { enumerable: true, get: () => gains[0].gain.value });`),
      );
      const volumes = (wanted) =>
        eventually(
          () => inLanes(page, "volume"),
          (lanes) => `${lanes}` === wanted,
        );
      await volumes("0,1,0");
      await allSee(page, "isChained", true);
      await allSee(page, "isDirect", false);
      await allSee(page, "isLeftOn", false);
      await pause(page);
      await volumes("0,0,0");
    });

    test("the audio clock keeps game time, and a sound is set for the speakers' time", async (t) => {
      // A context that is not running stays at zero, so a time that was not moved would be 1.5 s.
      const page = await watching(
        t,
        atTheStart(`const audio = new AudioContext(), from = audio.currentTime;
          audio.suspend();
          setTimeout(() => {
            seen.clock = audio.currentTime - from;
            const { gain } = audio.createGain();
            gain.setValueCurveAtTime([0, 1], audio.currentTime, 10);
            // Zero is never moved, and a curve from there is refused if it runs into the first.
            try { gain.setValueCurveAtTime([0, 1], 0, 1.4); seen.wasMoved = false; } catch { seen.wasMoved = true; }
          }, 1500);`),
      );
      await allSee(page, "clock", 1.5);
      await allSee(page, "wasMoved", true);
    });

    if (name !== "chromium") return;

    test("a first tap chooses the game, and then two fingers reach every lane", async (t) => {
      const page = await watching(
        t,
        atTheStart(`seen.touches = [];
          for (const type of ["touchstart", "touchend"])
            canvas.addEventListener(type, ({ touches }) => seen.touches.push([...touches].map((it) => it.identifier)));`),
        { width: 360, height: 740, hasTouch: true, isMobile: true },
      );
      await playsTo(page, 0.3);
      await page.tap(".screen");
      await until(page, () => document.activeElement.className === "screen");
      const [x, y] = await middleOfLane(page);
      const stick = await page.touchscreen.touchStart(x - 60, y);
      const fire = await page.touchscreen.touchStart(x + 60, y);
      await stick.end();
      await fire.end();
      await allSee(page, "touches", [[0], [0, 1], [1], []]);
    });
  });
}
