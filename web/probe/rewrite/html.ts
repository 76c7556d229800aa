// Rewrites a page: the probe goes in before anything else, and inline scripts are rewritten in place.
// Lines keep their numbers.
import { MagicString } from "magic-string";
import { type DefaultTreeAdapterTypes, parse, html as spec } from "parse5";

type Parent = DefaultTreeAdapterTypes.ParentNode;
type Element = DefaultTreeAdapterTypes.Element;

const RUNS = /^(|module|(text|application)\/(x-)?(java|ecma)script.*)$/i;

/** In source order. It keeps its own stack, as a page that never closes its tags is very deep. */
function* elementsIn(root: Parent): Generator<Element> {
  for (const stack = root.childNodes.toReversed(); stack.length > 0; ) {
    const node = stack.pop();
    if (!node || !("tagName" in node)) continue;
    yield node;
    for (const child of node.childNodes.toReversed()) stack.push(child);
  }
}

const attribute = (element: Element, name: string) =>
  element.attrs.find((it) => it.name === name)?.value;

const isInlineScript = (element: Element) =>
  element.tagName === "script" &&
  attribute(element, "src") === undefined &&
  RUNS.test(attribute(element, "type")?.trim() ?? "");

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
    const text = isInlineScript(element) && element.childNodes[0]?.sourceCodeLocation;
    if (!text) continue;
    const source = html.slice(text.startOffset, text.endOffset);
    // In SVG, a script's text may be written with entities, CDATA or comments, which are no JavaScript.
    const isMarkup =
      element.namespaceURI !== spec.NS.HTML &&
      (element.childNodes.length > 1 || /&\w+;|&#|<!/.test(source));
    if (!isMarkup) page.update(text.startOffset, text.endOffset, rewrite(source, text.startOffset));
  }
  // Anything before the doctype would put the page in quirks mode.
  const doctype = document.childNodes.find((it) => it.nodeName === "#documentType");
  const tag = `<script src="${probeUrl}"></script>`;
  return page.appendLeft(doctype?.sourceCodeLocation?.endOffset ?? 0, tag).toString();
}
