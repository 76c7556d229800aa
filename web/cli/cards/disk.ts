// The careful ways in which cards are written to a disk and looked for on it.
import { randomUUID } from "node:crypto";
import { type Stats, statSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Nothing, if the path leads nowhere or may not be looked at. */
export function factsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** A new name is in its folder's own data, which must reach the disk too. Windows has no such call. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder);
  try {
    await handle.sync();
  } catch (error) {
    // Nor have some network drives.
    if ((error as NodeJS.ErrnoException).code !== "EINVAL") throw error;
  } finally {
    await handle.close();
  }
}

/**
 * Resolves once the disk has the text. A crash or a power cut before then leaves the old file or the
 * new one, whole. A file that is replaced keeps its permissions.
 */
export async function writeDurably(path: string, text: string): Promise<void> {
  const old = factsOf(path);
  // Whatever reads the folder passes over a name that begins with a dot.
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);
  const handle = await open(draft, "wx");
  try {
    try {
      if (old) await handle.chmod(old.mode);
      await handle.writeFile(text);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
  await syncFolder(dirname(path));
}

/** Such as "permission denied": a system error's reason, without its code or path. */
export const reasonOf = (error: unknown): string =>
  /^E[A-Z]+: ([^,]*)/.exec((error as Error).message)?.[1] ?? (error as Error).message;
