// Takes frames from a file or pasted text. Each assumption is shown with the setting that changes it.

import { nextTurn, TURN_MS } from "../../core/run.js";
import {
  ACCEPTED,
  type FrameOptions,
  type FrameSetting,
  type Frames,
  FramesError,
  readFrameStream,
} from "../../frames/index.js";
import { counted } from "../../text/counts.js";
import { piecesOf, textOf } from "../../text/decode.js";
import { button, h, labelled, messageOf } from "../../view/dom.js";
import { formatShort } from "../../view/format.js";

const AUTOMATIC = "Automatic";
const TYPING_PAUSE_MS = 400;

const SETTINGS: Record<FrameSetting, { label: string; options?: Record<string, string> }> = {
  stream: { label: "Stream", options: {} },
  column: { label: "Column" },
  kind: { label: "Kind", options: { timestamps: "Timestamps", lengths: "Frame lengths" } },
  unit: { label: "Unit", options: { ms: "ms", s: "s", us: "µs", ns: "ns" } },
  decimal: { label: "Decimal mark", options: { point: "Point", comma: "Comma" } },
};

type Input = HTMLInputElement | HTMLSelectElement;

const choices = (options: Record<string, string>): HTMLOptionElement[] =>
  [["", AUTOMATIC], ...Object.entries(options)].map(([value, text]) =>
    h("option", { value }, text),
  );

/** A file's text in pieces, with turns for the page in between. */
export async function* textInTurns(file: Blob, signal?: AbortSignal): AsyncGenerator<string> {
  let turnStart = performance.now();
  for await (const text of textOf(piecesOf(file.stream()))) {
    signal?.throwIfAborted();
    yield text;
    if (performance.now() - turnStart < TURN_MS) continue;
    await nextTurn();
    turnStart = performance.now();
  }
  signal?.throwIfAborted();
}

class Picker {
  readonly element: HTMLElement;
  readonly #status = h("div", { role: "status", className: "stack" });
  readonly #fields = new Map<FrameSetting, { row: HTMLElement; input: Input }>();
  readonly #use = button("Use these frames", null, { className: "primary", disabled: true });
  readonly #onPick: (lengthsMs: Float64Array, label: string) => void;
  #source: File | undefined;
  #reading = new AbortController();

  constructor(onPick: (lengthsMs: Float64Array, label: string) => void, first?: File) {
    this.#onPick = onPick;
    const file = h("input", { type: "file" });
    const text = h("textarea", { rows: 3, spellcheck: false, placeholder: "16.7\n16.6\n33.4" });
    let pause: ReturnType<typeof setTimeout>;
    file.onchange = () => {
      text.value = "";
      this.#open(file.files?.[0]);
    };
    text.oninput = () => {
      file.value = "";
      clearTimeout(pause);
      const pasted = text.value.trim() ? new File([text.value], "Pasted frames") : undefined;
      pause = setTimeout(() => this.#open(pasted), TYPING_PAUSE_MS);
    };
    const settings = (Object.keys(SETTINGS) as FrameSetting[]).map((key) => this.#field(key));
    this.element = h(
      "div",
      { className: "stack frames-picker" },
      h("p", { className: "note" }, `Choose ${ACCEPTED}. It is read here and sent nowhere.`),
      labelled("File", file),
      h("label", {}, h("span", { className: "note" }, "Or paste numbers"), text),
      this.#status,
      h("div", { className: "row" }, ...settings),
      h("div", {}, this.#use),
    );
    if (first) this.#open(first);
  }

  #field(setting: FrameSetting): HTMLElement {
    const { label, options } = SETTINGS[setting];
    const input = options
      ? h("select", { name: setting }, ...choices(options))
      : h("input", { name: setting, placeholder: AUTOMATIC, size: 16 });
    input.style.minWidth = "0";
    input.onchange = () => this.#read();
    const row = labelled(label, input);
    row.hidden = true;
    this.#fields.set(setting, { row, input });
    return row;
  }

  /** Clears the settings, since those made for one file would misread the next. */
  #open(source: File | undefined): void {
    this.#source = source;
    for (const { row, input } of this.#fields.values()) {
      row.hidden = true;
      input.value = "";
    }
    this.#read();
  }

  async #read(): Promise<void> {
    this.#reading.abort();
    this.#reading = new AbortController();
    const [source, { signal }] = [this.#source, this.#reading];
    this.#use.disabled = true;
    this.#status.replaceChildren(source ? "Reading…" : "");
    if (!source) return;
    const given = [...this.#fields].filter(([, { input }]) => input.value.trim());
    const options: FrameOptions = Object.fromEntries(
      given.map(([key, { input }]) => [key, input.value.trim()]),
    );
    try {
      this.#show(
        await readFrameStream(textInTurns(source, signal), options, source.size),
        source.name,
      );
    } catch (error) {
      if (signal.aborted) return;
      const settings = error instanceof FramesError ? error.settings : [];
      const hint = settings.length > 0 ? ` See ${this.#offer(settings)} below.` : "";
      const message = `${source.name}: ${messageOf(error)}.${hint}`;
      this.#status.replaceChildren(h("p", { className: "problem" }, message));
    }
  }

  /** Shows these settings, and returns their names. */
  #offer(settings: FrameSetting[]): string {
    for (const setting of settings) this.#fields.get(setting)?.row.removeAttribute("hidden");
    return settings.map((setting) => SETTINGS[setting].label).join(" and ");
  }

  #show({ lengthsMs, stats, streams, stream, notes }: Frames, fileName: string): void {
    const summary =
      `${counted(stats.frames, "frame")} in ${formatShort(stats.seconds, 4)} s: ` +
      `median ${formatShort(stats.medianMs, 4)} ms, worst ${formatShort(stats.worstMs, 4)} ms`;
    const told = notes.map(({ text, setting }) =>
      h(
        "p",
        { className: "note" },
        text,
        setting && ` Change this under ${this.#offer([setting])}.`,
      ),
    );
    this.#status.replaceChildren(h("strong", {}, summary), ...told);

    const { input } = this.#fields.get("stream") as { input: Input };
    const names = streams.map(({ name, frames }, at) => [
      at + 1,
      `${name}: ${counted(frames, "frame")}`,
    ]);
    const chosen = input.value;
    input.replaceChildren(...choices(Object.fromEntries(names)));
    input.value = chosen;

    const program = streams.length > 1 && streams[stream - 1]?.name.split(" (")[0];
    this.#use.onclick = () => this.#onPick(lengthsMs, program || fileName);
    this.#use.disabled = false;
  }
}

/** `onPick` is called when the visitor has seen what was read, and presses the button. It opens on `first`. */
export const framesPicker = (
  onPick: (lengthsMs: Float64Array, label: string) => void,
  first?: File,
): HTMLElement => new Picker(onPick, first).element;
