// Reads what a figure's canvases say, by noting each piece of text and each body as it is drawn.

/** Run this in a page before its scripts. Each canvas then has `texts` since it was last blank. */
export function noteCanvasText() {
  const pen = CanvasRenderingContext2D.prototype;
  const { fillText, clearRect, fill } = pen;
  const onCanvas = (context, x, y) => context.getTransform().transformPoint({ x, y });
  pen.clearRect = function (x, y, width, height) {
    const [from, to] = [onCanvas(this, x, y), onCanvas(this, x + width, y + height)];
    const isCleared = (it) =>
      it.middle > from.y && it.middle < to.y && it.right > from.x && it.left < to.x;
    this.canvas.texts = x === 0 && y === 0 ? [] : this.canvas.texts?.filter((it) => !isCleared(it));
    clearRect.call(this, x, y, width, height);
  };
  pen.fillText = function (text, x, y, most) {
    const width = Math.min(this.measureText(text).width, most ?? Infinity);
    const start = x - width * ({ right: 1, center: 0.5 }[this.textAlign] ?? 0);
    const [from, to] = [onCanvas(this, start, y), onCanvas(this, start + width, y)];
    this.canvas.texts ??= [];
    this.canvas.texts.push({ text, left: from.x, right: to.x, middle: from.y });
    fillText.call(this, text, x, y, most);
  };
  // Only bodies are filled as a Path2D. Each is 12 units across, about the origin.
  pen.fill = function (...path) {
    const [from, to] = [onCanvas(this, -6, -6), onCanvas(this, 6, 6)];
    for (const it of path[0] instanceof Path2D ? (this.canvas.texts ?? []) : [])
      it.isCovered ||=
        it.right > from.x && it.left < to.x && it.middle + 5 > from.y && it.middle - 5 < to.y;
    fill.apply(this, path);
  };
}

/** For each canvas under `selector` in the playground's figure: its size and its texts. */
export const canvasTexts = (page, selector) =>
  page.$$eval(`.playing >>> ${selector} > canvas`, (all) =>
    all.map(({ width, height, texts = [] }) => ({ width, height, texts })),
  );

/** Says what is cut short, off the canvas, under a body or under other text. */
export function faultsIn({ width, height, texts }) {
  const overlap = (a, b) =>
    a !== b && Math.abs(a.middle - b.middle) < 10 && a.left < b.right - 1 && b.left < a.right - 1;
  return texts.flatMap((it) => {
    const isOff = it.left < -1 || it.right > width + 1 || it.middle < 5 || it.middle > height - 5;
    const fault =
      (it.text.includes("…") && "cut") ||
      (isOff && "off the canvas") ||
      (it.isCovered && "under a body") ||
      (texts.some((other) => overlap(it, other)) && "under other text");
    return fault ? `${fault}: ${it.text}` : [];
  });
}
