// A list of setting fields, each on show only while it makes a difference.
import { type Key, matters, type Value } from "../../core/settings.js";
import { PARAM_HELP, type Settings } from "../../generated/schema.js";
import { h } from "../../view/dom.js";
import { settingField } from "../../view/setting-field.js";

export interface Form {
  element: HTMLElement;
  /** Shows the value that these lanes agree on in each field, or else that they differ. */
  show(lanes: Settings[]): void;
}

export function form(keys: Key[], onEdit: (key: Key, value: Value) => void): Form {
  const fields = keys.map((key) => {
    const field = settingField(key, { isCompact: true }, (value) => onEdit(key, value));
    field.element.title = PARAM_HELP[key];
    return { key, ...field };
  });
  return {
    element: h("div", { className: "form stack" }, ...fields.map(({ element }) => element)),
    show(lanes) {
      for (const { key, element, show } of fields) {
        const concerned = lanes.filter((settings) => matters(key, settings));
        const values = new Set(concerned.map((settings) => settings[key]));
        element.hidden = !concerned[0];
        if (concerned[0])
          show(values.size === 1 ? concerned[0][key] : undefined, concerned[0].scene);
      }
    },
  };
}

/** A form behind a disclosure, which is not built until it is opened. */
export function foldedForm(
  title: string,
  keys: Key[],
  onEdit: (key: Key, value: Value) => void,
): Form {
  const element = h("details", {}, h("summary", {}, title));
  let inner: Form | undefined;
  let latest: Settings[] = [];
  element.ontoggle = () => {
    inner ??= form(keys, onEdit);
    element.append(inner.element);
    inner.show(latest);
  };
  return {
    element,
    show(lanes) {
      latest = lanes;
      inner?.show(lanes);
    },
  };
}
