// What ties a figure to the window that it is in. A style sheet works only in the document whose
// window made it, and in Firefox and Safari so do observers. So a figure that is moved to another
// document, such as a pop-up's, leaves its home and makes a new one.
import { viewOf } from "./dom.js";
import css from "./figure.css";

const sheets = new WeakMap<Document, CSSStyleSheet>();

function adoptStyles(root: ShadowRoot): void {
  const page = root.ownerDocument;
  if (!page.defaultView) return;
  let sheet = sheets.get(page);
  if (!sheet) {
    sheet = new page.defaultView.CSSStyleSheet();
    sheet.replaceSync(css);
    sheets.set(page, sheet);
  }
  root.adoptedStyleSheets = [sheet];
}

interface Tenant {
  /** These are watched coming into view and leaving it. */
  seen: Element[];
  onSightings: IntersectionObserverCallback;
  /** These are watched for their size. */
  sized: Element[];
  onResizes: ResizeObserverCallback;
  onPrint(): void;
}

/** Styles and watches a figure's shadow root where it now is. Returns the way to stop. */
export function makeHome(root: ShadowRoot, tenant: Tenant): () => void {
  adoptStyles(root);
  const view = viewOf(root);
  const sightings = new view.IntersectionObserver(tenant.onSightings);
  const resizes = new view.ResizeObserver(tenant.onResizes);
  for (const element of tenant.seen) sightings.observe(element);
  for (const element of tenant.sized) resizes.observe(element);
  view.addEventListener("beforeprint", tenant.onPrint);
  return () => {
    sightings.disconnect();
    resizes.disconnect();
    view.removeEventListener("beforeprint", tenant.onPrint);
  };
}
