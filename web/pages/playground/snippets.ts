// The HTML that a writer pastes into a post.
import type { Attributes } from "../../experiment/attributes.js";
import type { Experiment } from "../../experiment/experiment.js";
import { experimentToQuery, toAttributes } from "../../experiment/link.js";
import { figureHeight } from "../../view/figure-size.js";

export interface Placement {
  title: string;
  /** Where the site's files are hosted. */
  folder: string;
  theme?: string;
  /** The address of a picture for readers without scripts. */
  poster?: string;
  /** The host's Content Security Policy forbids `style` attributes. */
  isStrict?: boolean;
}

export interface Snippets {
  attributes: Attributes;
  element: string;
  iframe: string;
  link: string;
  /** What a strict host adds to its own style sheet, in place of `style` attributes. */
  css: string;
}

/** An inline picture sits on a line of text, which needs a little height below it. */
const BELOW_POSTER = 16;

const ENTITIES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot" };

/** Also escaped: what a site generator's templates, shortcodes or Markdown would act on. */
const escaped = (text: string): string =>
  text.replace(/[&<>"{[`\r\n]/g, (it) => `&${ENTITIES[it] ?? `#${it.charCodeAt(0)}`};`);

function open(tag: string, attributes: Attributes): string {
  const pairs = Object.entries(attributes).map(([name, value]) => ` ${name}="${escaped(value)}"`);
  return `<${tag}${pairs.join("")}>`;
}

export function snippets(experiment: Experiment, placement: Placement): Snippets {
  const { title, folder, theme = "auto", poster = "", isStrict = false } = placement;
  const at = (file: string) => folder.trim().replace(/([^/])$/, "$1/") + file;
  const themed: Attributes = theme === "auto" ? {} : { theme };
  const attributes = { ...toAttributes(experiment), ...themed };
  const link = at(`index.html#${experimentToQuery(experiment)}`);
  const height = figureHeight(experiment);

  const rules: string[] = [];
  const styled = (name: string, style: string): Attributes => {
    if (!isStrict) return { style };
    rules.push(`.${name} { ${style} }`);
    return { class: name };
  };
  // A grid row, unlike a min-height, is inside any padding and gives way to a height in the CSS.
  const space = styled(
    `timestep-lab-space-${height}`,
    `display:grid;grid-template-rows:minmax(0,${height}px)`,
  );
  const caption = `Interactive figure: ${title}`;
  const picture = (src: string) => {
    const style = `max-width:100%;max-height:${height - BELOW_POSTER}px;object-fit:contain`;
    return open("img", { src, alt: caption, ...styled(`timestep-lab-poster-${height}`, style) });
  };
  const fallback = `${open("a", { href: link })}${poster.trim() ? picture(poster.trim()) : escaped(caption)}</a>`;
  // With the opening tag alone on its line, Markdown leaves the whole element as it is.
  const element = [
    `<script src="${escaped(at("timestep-lab.js"))}" defer></script>`,
    open("timestep-lab", { ...attributes, ...space }),
    fallback,
    "</timestep-lab>",
  ].join("\n");
  // In Safari, a policy's 'self' matches nothing in a sandbox that has no origin.
  const sandbox = isStrict ? "allow-scripts allow-same-origin" : "allow-scripts";
  const frame = `${open("iframe", {
    src: at(`embed.html?${experimentToQuery(experiment, themed)}`),
    title,
    width: "100%",
    height: `${height}`,
    frameborder: "0",
    // Browsers give a sandboxed page no access to local files, its own script included.
    ...(!link.startsWith("file:") && { sandbox }),
    loading: "lazy",
    // Many themes give iframes `height: auto`, which would be 150 px without a size of its own.
    ...styled(
      `timestep-lab-frame-${height}`,
      `display:block;grid-area:1/1;contain:size;contain-intrinsic-height:${height}px`,
    ),
  })}</iframe>`;
  // Browsers never show an iframe's children, so its poster lies over it, in the same grid cell.
  const iframe = poster.trim()
    ? [
        open("div", styled("timestep-lab-stack", "display:grid")),
        frame,
        `${open("noscript", styled("timestep-lab-cover", "grid-area:1/1;z-index:1"))}${fallback}</noscript>`,
        "</div>",
      ].join("\n")
    : frame;
  return { attributes, element, iframe, link, css: rules.join("\n") };
}
