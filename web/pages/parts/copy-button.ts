import { button } from "../../view/dom.js";

/** Copies what `text` returns, and says so on its own face. */
export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const copy = button(label, null, { "aria-live": "polite" });
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Copying was refused";
    }
    setTimeout(() => copy.replaceChildren(label), 1500);
  };
  return copy;
}
