// Rewrites a page: the probe goes in before anything else, and inline scripts are rewritten in place.
// Lines keep their numbers.
import { MagicString } from "magic-string";
import { type DefaultTreeAdapterTypes, parse } from "parse5";

type Parent = DefaultTreeAdapterTypes.ParentNode;
type Element = DefaultTreeAdapterTypes.Element;

const RUNS = /^(|module|(text|application)\/(x-)?(java|ecma)script.*)$/i;

function* elementsIn(parent: Parent): Generator<Element> {
  for (const child of parent.childNodes) {
    if (!("tagName" in child)) continue;
    yield child;
    yield* elementsIn(child);
  }
}

const attribute = (element: Element, name: string) =>
  element.attrs.find((it) => it.name === name)?.value;

/** `rewrite` gets each inline script, and the offset in the page where it starts. */
export function rewriteHtml(
  html: string,
  probeUrl: string,
  rewrite: (source: string, offset: number) => string,
): string {
  const document = parse(html, { sourceCodeLocationInfo: true });
  const page = new MagicString(html);
  for (const element of elementsIn(document)) {
    const place = element.sourceCodeLocation;
    // A rewritten script would fail its hash, and a policy would keep the probe out.
    const isPolicy = /^content-security-policy$/i.test(attribute(element, "http-equiv") ?? "");
    const obstacle = place?.attrs?.[isPolicy ? "http-equiv" : "integrity"];
    if (obstacle) page.appendLeft(obstacle.startOffset, "data-");
    const text = element.childNodes[0]?.sourceCodeLocation;
    if (element.tagName !== "script" || !text || attribute(element, "src") !== undefined) continue;
    if (!RUNS.test(attribute(element, "type")?.trim() ?? "")) continue;
    const { startOffset, endOffset } = text;
    page.update(startOffset, endOffset, rewrite(html.slice(startOffset, endOffset), startOffset));
  }
  // Anything before the doctype would put the page in quirks mode.
  const doctype = document.childNodes.find((it) => it.nodeName === "#documentType");
  const tag = `<script src="${probeUrl}"></script>`;
  return page.appendLeft(doctype?.sourceCodeLocation?.endOffset ?? 0, tag).toString();
}
