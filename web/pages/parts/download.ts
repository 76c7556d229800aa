import { h } from "../../view/dom.js";

/** Offers text or a picture as a file to save. */
export function download(name: string, content: BlobPart | BlobPart[], type = "text/plain"): void {
  const href = URL.createObjectURL(new Blob([content].flat(), { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadCanvas(name: string, canvas: HTMLCanvasElement): void {
  canvas.toBlob((picture) => picture && download(name, picture, "image/png"));
}
