// How tests work game.html, as a visitor does.
import { eventually, until } from "./waiting.js";

/** A whole game. `update` is its line 7, and runs in each frame with `ball` and `dt` at hand. */
export const gameWith = (update, more = "") => `<!doctype html>
<canvas width="400" height="300"></canvas>
<script>
const pen = document.querySelector("canvas").getContext("2d"), ball = { x: 0 };
let last = 0;
function update(dt) {
  ${update}
}
function draw() {
  for (let row = 0; row < 3; row++) pen.clearRect(0, row * 100, 400, 100);
  pen.fillRect(ball.x % 400, 140, 20, 20);
}
requestAnimationFrame(function frame(now) {
  update((now - last) / 1000);
  last = now;
  draw();
  requestAnimationFrame(frame);
});
${more}
</script>
`;

export const untilOpen = (page, name) =>
  until(page, (it) => document.querySelector(".code-bar h2")?.textContent === it, name);

export const untilSaid = (page, selector, pattern) =>
  eventually(
    () => page.$eval(selector, (it) => it.textContent),
    (text) => pattern.test(text),
  );

/** Drops files, given as `{ name: text or bytes }`, on the editor. */
export const drop = (page, files) =>
  page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of Object.entries(all)) {
      const part = Array.isArray(content) ? Uint8Array.from(content) : content;
      dataTransfer.items.add(new File([part], name));
    }
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector(".cm-content").dispatchEvent(event);
  }, files);

export async function chord(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

/** Pastes through the real clipboard, into the element that `selector` picks or else the page. */
export async function paste(page, text, selector) {
  await page.evaluate((value) => {
    const box = Object.assign(document.createElement("textarea"), { id: "source", value });
    document.body.appendChild(box).focus();
    box.select();
  }, text);
  await chord(page, "c");
  await page.$eval("#source", (box) => box.remove());
  if (selector) await page.focus(selector);
  await chord(page, "v");
}

export const press = async (page, within, label) =>
  (await page.waitForSelector(`${within} button::-p-text(${label})`)).click();

/** The marks that are in sight, each with its line's number. */
export const marks = (page) =>
  page.evaluate(() => {
    const numbers = document.querySelectorAll(".cm-gutterElement.marked");
    return [...document.querySelectorAll(".mark-note")].map((note, at) => ({
      line: Number(numbers[at]?.textContent),
      kind: note.classList[1],
      text: note.textContent,
    }));
  });

export const untilMarked = (page, kind) =>
  eventually(
    () => marks(page),
    (all) => all.some((it) => it.kind === kind),
  );

/** Presses Download, and returns the file's name, its text, and whether it has a byte-order mark. */
export const downloaded = (page) =>
  page.evaluate(async () => {
    let link;
    HTMLAnchorElement.prototype.click = function () {
      link = this;
    };
    [...document.querySelectorAll(".code-bar button")].at(-1).click();
    const bytes = new Uint8Array(await (await fetch(link.href)).arrayBuffer());
    return {
      name: link.download,
      text: new TextDecoder().decode(bytes),
      hasMark: bytes[0] === 0xef,
    };
  });

export const shelf = (page) => page.$$eval("#shelf b", (all) => all.map((it) => it.textContent));

/** The page asks before it is left for as long as an edit is not yet stored. */
export const untilStored = (page) =>
  until(page, () => dispatchEvent(new Event("beforeunload", { cancelable: true })));

/** Firefox's driver can report its own reload as aborted if the lanes are loading just then. */
export async function reload(page) {
  const birth = () => page.evaluate(() => performance.timeOrigin);
  const old = await birth();
  await page.evaluate(() => void requestAnimationFrame(() => location.reload()));
  await eventually(
    () => birth().catch(() => old),
    (it) => it !== old,
  );
}
