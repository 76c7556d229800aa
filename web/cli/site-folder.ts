import { join } from "node:path";

/** The built site, found from the bundle in dist/lib that this code is part of. */
export const siteFolder = (): string => join(__dirname, "../site");
