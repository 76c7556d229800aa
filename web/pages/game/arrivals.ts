// The ways that a visitor's game gets here: a chosen file, a dropped file, or a paste.
import { InputError } from "../../core/errors.js";
import { pageText } from "../../text/page-text.js";
import { button, h } from "../../view/dom.js";

/** An engine and its pictures, inlined, come to a few MB. Each lane parses its own copy. */
const LARGEST_MB = 20;

const IS_HTML = /\.html?$/i;
const IS_WHOLE_PAGE = /^\s*(<!--.*?-->\s*)?<(!doctype|html)\b/is;
export const SEVERAL_FILES = "For a game of several files, use the command “timestep-lab watch”.";

export interface Arrival {
  text: string;
  /** The name of its file. A pasted game has none. */
  name?: string;
}

function checkSize(what: string, bytes: number): void {
  if (bytes > LARGEST_MB * 1e6)
    throw new InputError(
      `${what} is over ${LARGEST_MB} MB, which is the most that this page takes.`,
    );
}

async function read(files: File[]): Promise<Arrival> {
  const pages = files.filter(({ name }) => IS_HTML.test(name));
  const [file] = pages;
  if (!file) throw new InputError(`${files[0]?.name} is not an HTML file. ${SEVERAL_FILES}`);
  if (pages.length > 1)
    throw new InputError(`These are ${pages.length} HTML files. Bring one at a time.`);
  checkSize(file.name, file.size);
  const text = await pageText(file);
  if (!text.trim()) throw new InputError(`${file.name} is empty.`);
  return { text, name: file.name };
}

async function pasted(text: string): Promise<Arrival> {
  checkSize("What you pasted", text.length);
  if (!/<(script|canvas|body|html)\b/i.test(text))
    throw new InputError(
      "What you pasted is not a page. Paste a whole HTML file, with its <script>.",
    );
  return { text };
}

export function filePicker(take: (arrival: Promise<Arrival>) => void): HTMLElement[] {
  const input = h("input", { type: "file", accept: ".html,.htm", hidden: true });
  input.onchange = () => {
    if (input.files?.length) take(read([...input.files]));
    input.value = "";
  };
  return [button("Open your game…", () => input.click(), { className: "primary" }), input];
}

/** `lanes` takes other files itself: a card or a capture becomes a lane's display. */
export function acceptDrops(take: (arrival: Promise<Arrival>) => void, lanes: Element): void {
  const show = (isDropping: boolean) => document.body.classList.toggle("dropping", isDropping);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    show(true);
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || show(false));
  const onDrop = (event: DragEvent) => {
    show(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    const isGame = files.some(({ name }) => IS_HTML.test(name));
    if (files.length === 0 || (!isGame && lanes.contains(event.target as Node))) return;
    event.preventDefault();
    // The editor would insert the file's text where it was dropped.
    event.stopPropagation();
    take(read(files));
  };
  addEventListener("drop", onDrop, true);
}

/** A paste is a new game unless it is into a field. A whole page is one even in a sample's code. */
export function acceptPastes(
  take: (arrival: Promise<Arrival>) => void,
  isSample: () => boolean,
): void {
  const onPaste = (event: ClipboardEvent) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isInField = (event.target as Element).closest?.("input, textarea, .cm-content");
    if (isInField ? !(isSample() && IS_WHOLE_PAGE.test(text)) : !text && files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    take(files.length > 0 ? read(files) : pasted(text));
  };
  addEventListener("paste", onPaste, true);
}
