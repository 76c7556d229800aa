// A page's bytes as text, and back, so that no letter changes between Open and Download.
import { piecesOf, textOf } from "./decode.js";

const BYTE_ORDER_MARK = "\ufeff";

/** What a decoder puts in place of bytes that are not in its encoding. */
const REPLACEMENT = "\ufffd";

/** The encoding that a page names in a `<meta>`, if a browser knows it. */
function declaredIn(html: string): string | undefined {
  const [, label] = /<meta\b[^>]{0,200}?charset\s*=\s*["']?([\w-]+)/i.exec(html) ?? [];
  try {
    return label && new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

/** A file that is not Unicode is in the encoding that it names, or else in that of old Windows editors. */
export async function pageText(file: Blob): Promise<string> {
  let text = "";
  for await (const piece of textOf(piecesOf(file.stream()))) text += piece;
  if (!text.includes(REPLACEMENT)) return text;
  const bytes = await file.arrayBuffer();
  // The file may really hold that character. Then it has as many bytes as its text has in UTF-8.
  if (new Blob([text]).size <= bytes.byteLength) return text;
  return new TextDecoder(declaredIn(text) ?? "windows-1252").decode(bytes);
}

/** A download is UTF-8. Unless the page says so, a byte-order mark must, or "é" would show as "Ã©". */
export const asDownload = (html: string): string =>
  /\P{ASCII}/u.test(html) && declaredIn(html) !== "utf-8" ? BYTE_ORDER_MARK + html : html;
