// The button that measures this machine, and the recording's progress.
import type { Card } from "../../cards/card.js";
import { button, h } from "../../view/dom.js";
import { measure } from "./record.js";

const RECORDING = "Recording frames. Keep this tab in front, and leave the machine alone.";
const RESTARTED = "This tab was hidden, so the recording has started again. Keep it in front.";

export class MeasurePanel {
  readonly #button = button("", null, { className: "primary" });
  readonly #progress = h("progress", { hidden: true, value: 0, "aria-label": "Recording" });
  readonly #status = h("span", { role: "status" });
  readonly element = h(
    "div",
    { className: "row measure" },
    this.#button,
    this.#progress,
    this.#status,
  );
  #offer = "";
  #recording: AbortController | undefined;

  /** `whenQuiet` resolves once the page's own work could no longer disturb the frames. */
  constructor(
    whenQuiet: () => Promise<unknown>,
    onMeasured: (card: Promise<Card | undefined>) => void,
  ) {
    this.#button.onclick = () => {
      if (this.#recording) this.#recording.abort();
      else onMeasured(this.#record(whenQuiet));
    };
  }

  focus(): void {
    this.#button.focus();
  }

  offer(text: string): void {
    this.#offer = text;
    if (!this.#recording) this.#button.textContent = text;
  }

  async #record(whenQuiet: () => Promise<unknown>): Promise<Card | undefined> {
    this.#recording = new AbortController();
    const { signal } = this.#recording;
    this.#showRecording(true);
    try {
      await whenQuiet();
      signal.throwIfAborted();
      return await measure({
        signal,
        onProgress: (share) => {
          this.#progress.value = share;
        },
        onRestart: () => this.#status.replaceChildren(RESTARTED),
      });
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      this.#recording = undefined;
      this.#showRecording(false);
    }
  }

  #showRecording(isRecording: boolean): void {
    this.#button.textContent = isRecording ? "Cancel" : this.#offer;
    this.#button.classList.toggle("primary", !isRecording);
    this.#progress.hidden = !isRecording;
    this.#progress.value = 0;
    this.#status.textContent = isRecording ? RECORDING : "";
  }
}
