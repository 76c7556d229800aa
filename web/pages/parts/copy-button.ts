import { button } from "../../view/dom.js";

/** A page on plain HTTP, as in a classroom, has no `navigator.clipboard` but may still do this. */
function copyByCommand(text: string): void {
  const supply = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  if (!isCopied) throw new Error("the browser refused to copy");
}

/** Copies what `text` returns, and says so on its own face. */
export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const copy = button(label, null, { "aria-live": "polite" });
  copy.onclick = async () => {
    try {
      if (isSecureContext) await navigator.clipboard.writeText(text());
      else copyByCommand(text());
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Copying was refused";
    }
    setTimeout(() => copy.replaceChildren(label), 1500);
  };
  return copy;
}
