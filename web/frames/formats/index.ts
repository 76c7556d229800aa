// The tools whose files we know. Any other file is read as a plain table, list or JSON.
import { plain } from "../headings.js";
import type { Reader, TableFormat } from "../types.js";
import { GfxinfoReader, isGfxinfo, isLatencyDump, LatencyReader } from "./android.js";
import { ChromeTraceReader, isChromeTrace } from "./chrome-trace.js";
import { MANGOHUD } from "./mangohud.js";
import { PRESENTMON } from "./presentmon.js";
import { UNREAL_FPS_CHART, UNREAL_PROFILE } from "./unreal.js";
import { refuseToolsWithoutFrames } from "./without-frames.js";

const TABLES = [PRESENTMON, MANGOHUD, UNREAL_PROFILE, UNREAL_FPS_CHART];

/** The tool whose header has these cells, if there is one. */
export function tableFormatOf(cells: string[]): TableFormat | undefined {
  if (!cells.some((cell) => /frame|present|busy/i.test(cell))) return undefined;
  const names = cells.map(plain);
  return TABLES.find((format) => format.isHeader(names));
}

/** The reader for a file that begins so, if it is a tool's and is not one table. */
export function formatReaderFor(opening: string): Reader | undefined {
  refuseToolsWithoutFrames(opening);
  if (isChromeTrace(opening)) return new ChromeTraceReader();
  if (isGfxinfo(opening)) return new GfxinfoReader();
  return isLatencyDump(opening) ? new LatencyReader() : undefined;
}
