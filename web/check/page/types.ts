import type { Recording } from "../../probe/input.js";
import type { Verdict, VerdictOptions } from "../types.js";

export interface PageOptions extends VerdictOptions {
  /** How long each display runs. Default: 16, or the length of `input`. */
  seconds?: number;
  /** The keys to press, such as ["a", "d", "Space"]. Default: the usual ones, and the game's own. */
  keys?: string[];
  /** What to play instead, as `watch` saves it. */
  input?: Recording;
  /** Findings to set aside: "js/fx", "js/stars.js" or "js/stars.js:14". */
  ignore?: string[];
  /** The game's folder, if its HTML file needs files from above its own. */
  root?: string;
  /** The path of Chrome, Edge or Chromium. Default: the first that is installed. */
  browser?: string;
}

export interface Finding extends Verdict {
  /** From the game's folder, or as its source map names it. */
  file: string;
  /** Both count from 1. */
  line: number;
  column: number;
  /** The line, or its faulty part if it is minified. */
  code: string;
  /** The corrected line where its form is clear, and then `fix` is the same. */
  suggestion: string | null;
  /** What the suggestion needs, if the game has no dt in scope there. */
  needs: string | null;
  /** The probe's number for it, by which its value can be plotted. */
  site: number;
}

export interface PageReport {
  /** False if any finding is noticeable or, with `strict`, slight. */
  passed: boolean;
  /** Worst first. */
  findings: Finding[];
  /** How many a comment or `ignore` set aside. */
  ignored: number;
  /** How many of the game's own functions ran, and how many it has. */
  functions: { ran: number; all: number };
  /** What could not be seen, and any cure for the whole game. */
  notes: string[];
  designFps: number;
  seconds: number;
  /** The folder that the findings' files are in, or null for a URL. */
  root: string | null;
  /** The report as text, fit for a failed assertion's message. */
  summary: string;
}
