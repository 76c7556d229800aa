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

/** Gives styles as `style` attributes or, for a strict host, as classes and their rules. */
function stylist(isStrict: boolean) {
  const rules: string[] = [];
  const styled = (name: string, style: string): Attributes => {
    if (!isStrict) return { style };
    rules.push(`.timestep-lab-${name} { ${style} }`);
    return { class: `timestep-lab-${name}` };
  };
  return { styled, rules };
}

type Styled = ReturnType<typeof stylist>["styled"];

/** What stands in for a figure in feeds and without scripts: its poster, or else its title. */
function fallbackOf(link: string, title: string, poster: string, height: number, styled: Styled) {
  const alt = `Interactive figure: ${title}`;
  const style = `max-width:100%;max-height:${height - BELOW_POSTER}px;object-fit:contain`;
  const face = poster
    ? open("img", { src: poster, alt, ...styled(`poster-${height}`, style) })
    : escaped(alt);
  return `${open("a", { href: link })}${face}</a>`;
}

function sandboxFor(src: string, isStrict: boolean): Attributes {
  // Browsers give a sandboxed page no access to local files, its own script included.
  if (src.startsWith("file:")) return {};
  // In Safari, a policy's 'self' matches nothing in a sandbox that has no origin.
  return { sandbox: isStrict ? "allow-scripts allow-same-origin" : "allow-scripts" };
}

/** Browsers never show an iframe's children, so a `cover` lies over it, in the same grid cell. */
function iframeOf(own: Attributes, height: number, cover: string, styled: Styled): string {
  // Many themes give iframes `height: auto`, which is 150 px unless they have a size of their own.
  const size = `display:block;contain:size;contain-intrinsic-height:${height}px`;
  const style = cover
    ? styled(`covered-${height}`, `${size};grid-area:1/1`)
    : styled(`frame-${height}`, size);
  const usual = { width: "100%", height: `${height}`, frameborder: "0", loading: "lazy" };
  const iframe = `${open("iframe", { ...own, ...usual, ...style })}</iframe>`;
  if (!cover) return iframe;
  return [
    open("div", styled("stack", "display:grid")),
    iframe,
    `${open("noscript", styled("cover", "grid-area:1/1;z-index:1"))}${cover}</noscript>`,
    "</div>",
  ].join("\n");
}

export function snippets(experiment: Experiment, placement: Placement): Snippets {
  const { title, folder, theme = "auto", isStrict = false } = placement;
  const poster = placement.poster?.trim() ?? "";
  const at = (file: string) => folder.trim().replace(/([^/])$/, "$1/") + file;
  const themed: Attributes = theme === "auto" ? {} : { theme };
  const attributes = { ...toAttributes(experiment), ...themed };
  const link = at(`index.html#${experimentToQuery(experiment)}`);
  const height = figureHeight(experiment);
  const { styled, rules } = stylist(isStrict);

  // A grid row, unlike a min-height, is inside any padding and gives way to a height in the CSS.
  const space = styled(`space-${height}`, `display:grid;grid-template-rows:minmax(0,${height}px)`);
  const fallback = fallbackOf(link, title, poster, height, styled);
  // With the opening tag alone on its line, Markdown leaves the whole element as it is.
  const element = [
    `<script src="${escaped(at("timestep-lab.js"))}" defer></script>`,
    open("timestep-lab", { ...attributes, ...space }),
    fallback,
    "</timestep-lab>",
  ].join("\n");
  const src = at(`embed.html?${experimentToQuery(experiment, themed)}`);
  const own = { src, title, ...sandboxFor(src, isStrict) };
  const iframe = iframeOf(own, height, poster && fallback, styled);
  return { attributes, element, iframe, link, css: rules.join("\n") };
}
