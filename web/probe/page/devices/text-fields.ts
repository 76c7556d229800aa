// A browser edits a field only for real keys, so a game that asks for a name could never be started.
// Here text is added and deleted at the field's end.

type TextField = HTMLInputElement | HTMLTextAreaElement;

const isTextField = (it: unknown): it is TextField =>
  (it instanceof HTMLInputElement || it instanceof HTMLTextAreaElement) &&
  it.matches(":read-write");

/** A click on a field or its label gives it the focus, and a click elsewhere takes that away. */
export function focusClicked(clicked: Element): void {
  const field = clicked.closest("label")?.control ?? clicked;
  if (isTextField(field)) field.focus();
  else if (isTextField(document.activeElement)) document.activeElement.blur();
}

export function typeInto(field: EventTarget, key: string): void {
  if (!isTextField(field)) return;
  if (key === "Enter" && field instanceof HTMLInputElement) {
    field.dispatchEvent(new Event("change", { bubbles: true }));
    field.form?.requestSubmit();
    return;
  }
  const { value, maxLength } = field;
  const added = key === "Enter" ? "\n" : key.length === 1 && value.length !== maxLength ? key : "";
  const text = key === "Backspace" ? value.slice(0, -1) : value + added;
  if (text === value) return;
  // React ignores a value that is set through the field's own property, so this goes around that.
  Reflect.set(Object.getPrototypeOf(field), "value", text, field);
  field.dispatchEvent(new InputEvent("input", { bubbles: true }));
}
