// Reads a player's card, or a capture of frame times, as a lane's display.
import { framesOf, nameOf } from "../../cards/card.js";
import { describeProblem, findCards, wholeText } from "../../cards/find.js";
import { InputError } from "../../core/errors.js";
import { finish } from "../../core/run.js";
import { FramesError, readFrameStream } from "../../frames/index.js";
import { piecesOf, textOf } from "../../text/decode.js";
import { button, h } from "../../view/dom.js";
import { framesPicker, textInTurns } from "../playground/frames-picker.js";
import { RATES, type Recorded } from "./display.js";

/** A card is about 2 kB. A file larger than this is taken for a capture without being searched. */
const LARGEST_CARD_FILE = 5e6;

async function cardIn(file: File): Promise<Recorded | undefined> {
  if (file.size > LARGEST_CARD_FILE) return undefined;
  const text = await wholeText(textOf(piecesOf(file.stream())), file.size);
  const { machines, problems } = await finish(findCards(text, file.name));
  const [card, problem] = [machines[0]?.card, problems[0]];
  if (!card && problem) throw new InputError(describeProblem(problem));
  return card && { name: nameOf(card), lengthsMs: framesOf(card) };
}

/** The playground's picker, for a capture that can be read in more than one way. */
function askAbout(file: File): Promise<Recorded | undefined> {
  return new Promise((answer) => {
    const picker = framesPicker((lengthsMs, name) => {
      answer({ name, lengthsMs });
      dialog.close();
    }, file);
    const cancel = button("Cancel", () => dialog.close());
    const dialog = h("dialog", { "aria-label": "How to read this capture" }, picker);
    picker.lastElementChild?.append(" ", cancel);
    dialog.onclose = () => {
      answer(undefined);
      dialog.remove();
    };
    document.body.appendChild(dialog).showModal();
  });
}

async function captureIn(file: File): Promise<Recorded | undefined> {
  try {
    const { lengthsMs, streams } = await readFrameStream(textInTurns(file), {}, file.size);
    return streams.length > 1 ? askAbout(file) : { name: file.name, lengthsMs };
  } catch (error) {
    if (error instanceof FramesError && error.settings.length > 0) return askAbout(file);
    throw error;
  }
}

/** Gives nothing if the user was asked about the file, and cancelled. */
export async function readDisplayFile(file: File): Promise<Recorded | undefined> {
  const recorded = (await cardIn(file)) ?? (await captureIn(file));
  if (!recorded) return undefined;
  const { lengthsMs } = recorded;
  const fps = (1000 * lengthsMs.length) / lengthsMs.reduce((sum, ms) => sum + ms, 0);
  if (fps <= RATES.max) return recorded;
  throw new InputError(`its frames average over ${RATES.max} fps, which is the most for a lane`);
}
