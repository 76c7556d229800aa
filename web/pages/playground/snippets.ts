// The HTML that a writer pastes into a post.
import type { Attributes } from "../../core/attributes.js";
import type { Experiment } from "../../core/experiment.js";
import { experimentToQuery, toAttributes } from "../../core/link.js";
import { figureHeight } from "../../view/figure-size.js";

export interface Snippets {
  attributes: Attributes;
  element: string;
  iframe: string;
  link: string;
}

/** The browser does the escaping, in a document where nothing loads or runs. */
function markup(tag: string, attributes: Attributes, innerHtml = ""): string {
  const element = document.implementation.createHTMLDocument().createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.innerHTML = innerHtml;
  return element.outerHTML;
}

/** `folder` is where the site's files are hosted. */
export function snippets(
  experiment: Experiment,
  theme: string,
  folder: string,
  title: string,
): Snippets {
  const at = (file: string) => `${folder.trim().replace(/([^/])$/, "$1/")}${file}`;
  const themed: Attributes = theme === "auto" ? {} : { theme };
  const attributes = { ...toAttributes(experiment), ...themed };
  const height = figureHeight(experiment);
  const link = at(`index.html#${experimentToQuery(experiment)}`);
  const fallback = markup("a", { href: link }, `Interactive figure: ${title}`);
  const script = markup("script", { src: at("timestep-lab.js"), defer: "" }).replace(
    'defer=""',
    "defer",
  );
  const style = `display:block;min-height:${height}px`;
  return {
    attributes,
    link,
    element: `${script}\n${markup("timestep-lab", { ...attributes, style }, fallback)}`,
    iframe: markup("iframe", {
      src: at(`embed.html?${experimentToQuery(experiment, themed)}`),
      title,
      width: "100%",
      height: `${height}`,
      sandbox: "allow-scripts",
      loading: "lazy",
      style: "border:0",
    }),
  };
}
