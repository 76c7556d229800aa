import { h } from "./dom.js";

/** Copies what `text` returns, and says so on its own face. */
export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const button = h("button", { type: "button", "aria-live": "polite" }, label);
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Copying was refused";
    }
    setTimeout(() => button.replaceChildren(label), 1500);
  };
  return button;
}
