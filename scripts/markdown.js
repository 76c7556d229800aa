// Turns Markdown into HTML as GitHub does, so that a link to a heading works in both places.
import Slugger from "github-slugger";
import core from "highlight.js/lib/core";
import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import css from "highlight.js/lib/languages/css";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import { Marked, Renderer } from "marked";
import { escaped } from "./pages.js";

const LANGUAGES = { bash, c, css, javascript, json, typescript, xml, yaml };
for (const [name, language] of Object.entries(LANGUAGES)) core.registerLanguage(name, language);

/**
 * The words of a heading or paragraph, without their markup.
 * @param {import("marked").Token[]} tokens
 * @returns {string}
 */
const plainText = (tokens) =>
  tokens
    .map((token) => {
      if ("tokens" in token && token.tokens) return plainText(token.tokens);
      return token.type !== "html" && "text" in token ? token.text : "";
    })
    .join("")
    .replace(/\s+/g, " ");

/**
 * @param {string} markdown
 * @param {(address: string) => string} relink Where a link or image should point.
 */
export function render(markdown, relink) {
  const slugger = new Slugger();
  /** @type {{ depth: number, text: string, id: string }[]} */
  const headings = [];
  let firstParagraph = "";
  const marked = new Marked({
    walkTokens(token) {
      if (token.type === "paragraph") firstParagraph ||= plainText(token.tokens ?? []);
      if (token.type === "link" || token.type === "image") {
        token.href = relink(token.href);
      }
    },
    // Code and tables scroll sideways on a phone, and tabindex lets a keyboard do that too.
    renderer: {
      heading({ depth, tokens }) {
        const text = plainText(tokens);
        const id = slugger.slug(text);
        headings.push({ depth, text, id });
        return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      code({ text, lang: language = "" }) {
        const code = core.getLanguage(language)
          ? core.highlight(text, { language }).value
          : escaped(text);
        return `<pre tabindex="0"><code>${code}</code></pre>\n`;
      },
      table(token) {
        const table = Renderer.prototype.table.call(this, token);
        // A corner cell with no text is not a heading.
        return `<div class="scroller" tabindex="0">${table.replaceAll("<th></th>", "<td></td>")}</div>\n`;
      },
    },
  });
  const html = marked.parse(markdown, { async: false });
  return { html, headings, firstParagraph };
}
