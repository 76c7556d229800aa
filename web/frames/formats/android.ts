// Android's two dumps of recent frames, both in ns. Each holds only the last 120 or so, so people
// take one every second and append them. Those overlap, or have a stretch missing in between.
import { quote } from "../../core/errors.js";
import { counted } from "../../text/counts.js";
import { plain } from "../headings.js";
import { type Splitter, splitterFor } from "../layout.js";
import { isNumber, NumberReader } from "../numbers.js";
import { RowReader } from "../row-reader.js";
import { FRAME_LIMITS, FramesError, neverFrames, overLimit, type Source } from "../types.js";

/** Android writes the largest 64-bit number for a time that has not come yet. */
const NOT_YET = 9e18;

/** Joins each window's dumps into one run of timestamps. */
abstract class DumpReader extends RowReader {
  readonly #numbers = new NumberReader();
  readonly #windows = new Map<string, number[]>();
  #window = "";
  #isDumpsFirstRow = false;
  #frames = 0;
  #breaks = 0;

  protected beginDump(window: string): void {
    this.#window = window;
    this.#isDumpsFirstRow = true;
  }

  protected add(cell: string, line: number): void {
    if (/\de/i.test(cell)) {
      const cause = `line ${line}: a spreadsheet has rounded the timestamp ${quote(cell)}`;
      throw new FramesError(`${cause}; use the dump as adb wrote it`);
    }
    const time = this.#numbers.read(cell, "line", line);
    if (!(time > 0 && time < NOT_YET)) return;
    const values = this.#timestamps();
    const latest = values.at(-1) ?? 0;
    // A dump that does not go back over the one before may have missed frames. One that goes back
    // beyond the very first was taken after a restart.
    const isUnrelated = time > latest || time < (values[0] as number);
    if (this.#isDumpsFirstRow && latest > 0 && isUnrelated) {
      values.push(NaN, time);
      this.#breaks++;
    } else if (time > latest) values.push(time);
    this.#isDumpsFirstRow = false;
    if (++this.#frames > FRAME_LIMITS.frames) throw overLimit(FRAME_LIMITS.frames, "frames");
  }

  /** `advice` is for a dump with no frames. */
  protected joined(heading: string, advice: string): Source {
    const streams = [...this.#windows]
      .map(([name, times]) => ({ name, values: Float64Array.from(times) }))
      .filter(({ values }) => values.length > 1);
    if (streams.length === 0) throw neverFrames("this Android dump has no two frames", advice);
    const notes = [
      { text: "Android logs only frames that are drawn, so idle time is a long frame." },
    ];
    if (this.#breaks > 0) {
      notes.push({ text: `Left out ${counted(this.#breaks, "gap")} between dumps.` });
    }
    return { values: { heading, kind: "timestamps", unit: "ns" }, streams, notes };
  }

  #timestamps(): number[] {
    const values = this.#windows.get(this.#window) ?? [];
    this.#windows.set(this.#window, values);
    if (this.#windows.size > FRAME_LIMITS.streams) throw overLimit(FRAME_LIMITS.streams, "streams");
    return values;
  }
}

const splitterOf = (row: string): Splitter => splitterFor(/[\t;,]/.exec(row)?.[0] ?? " ");

export const isGfxinfo = (opening: string): boolean =>
  /Applications Graphics Acceleration Info|---PROFILEDATA---|^[\s"]*Flags\W.*Intended_?Vsync/im.test(
    opening,
  );

/**
 * From `dumpsys gfxinfo PACKAGE framestats`: pages of statistics, and a table for each window.
 * A row's Flags mark a frame whose work was unusual. It still began at its IntendedVsync, so it is kept.
 */
export class GfxinfoReader extends DumpReader {
  #window = "";
  #table: { split: Splitter; timeAt: number } | undefined;

  protected take(row: string, line: number): void {
    if (/^[\s",;]*$/.test(row)) return;
    const cells = this.#table?.split(row) ?? [];
    if (this.#table && isNumber(cells[0] ?? "")) {
      // The timestamp is whole only if another cell follows it.
      if (cells.length > this.#table.timeAt + 1)
        this.add(cells[this.#table.timeAt] as string, line);
      return;
    }
    this.#table = undefined;
    this.#window = /^[\s"]*Window: *([^",;\t]+)/i.exec(row)?.[1] ?? this.#window;
    if (!/Intended_?Vsync/i.test(row)) return;
    const split = splitterOf(row);
    const timeAt = split(row).map(plain).indexOf("intendedvsync");
    if (timeAt < 0) return;
    this.#table = { split, timeAt };
    this.beginDump(this.#window);
  }

  protected source(): Source {
    return this.joined(
      "IntendedVsync",
      "run adb shell dumpsys gfxinfo PACKAGE framestats, or for a game that draws on a " +
        "SurfaceView, adb shell dumpsys SurfaceFlinger --latency LAYER",
    );
  }
}

/**
 * A refresh period of 1 to 100 ms in ns on a line by itself, and then a row of three times. For a
 * layer that Android does not know, the period is all that it prints.
 */
export const isLatencyDump = (opening: string): boolean =>
  /^\s*\d{7,8}[,;\t ]*[\r\n]\s*($|(0|\d{9,19})([,;\t ]+(0|\d{9,19})){2}\s*[\r\n])/.test(opening);

/** From `dumpsys SurfaceFlinger --latency LAYER`. The second time is when the frame was shown. */
export class LatencyReader extends DumpReader {
  protected take(row: string, line: number): void {
    const cells = row.split(/[,;\s]+/).filter(Boolean);
    if (cells.length === 1) this.beginDump("");
    if (cells.length === 3) this.add(cells[1] as string, line);
  }

  protected source(): Source {
    return this.joined("", "name a layer from adb shell dumpsys SurfaceFlinger --list");
  }
}
