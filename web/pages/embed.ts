// embed.html: one figure, from the query. Hosts such as WordPress add a fragment of their own.

import { cannotRun, defineElement, ELEMENT_ATTRIBUTES } from "../element/element.js";
import { explain } from "../experiment/explain.js";
import { attributesInQuery } from "../experiment/link.js";
import { h } from "../view/dom.js";

function figure(): HTMLElement {
  try {
    if (!customElements.get("timestep-lab")) throw new Error("this browser is too old.");
    const element = h("timestep-lab");
    const attributes = attributesInQuery(location.search, ELEMENT_ATTRIBUTES);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  } catch (error) {
    return h("p", { role: "alert" }, cannotRun(explain(error)));
  }
}

defineElement();
document.querySelector("main")?.append(figure());
