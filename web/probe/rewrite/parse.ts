// Parses a script, and keeps no more of its syntax tree than the game's own code needs.
import { type Options, Parser, type Program } from "acorn";
import type { Node, Span } from "./syntax.js";

/** These read a classic script and a module alike, as a request does not say which it is for. */
const EITHER_KIND: Options = {
  ecmaVersion: "latest",
  sourceType: "script",
  allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
};

/** The part of acorn's interface for plugins that its types leave out. */
type Extendable = new (
  options: Options,
  source: string,
) => { parse(): Program; finishNode(node: Node, type: Node["type"]): Node };

const isData = (node: Node | null): boolean =>
  node?.type === "Literal" || (node?.type === "ArrayExpression" && node.elements.length === 0);

class Pruner extends (Parser as unknown as Extendable) {
  constructor(
    source: string,
    private readonly hasOwnCode: (span: Span) => boolean = () => true,
  ) {
    super(EITHER_KIND, source);
  }

  override finishNode(unfinished: Node, type: Node["type"]): Node {
    const node = super.finishNode(unfinished, type);
    if (node.type === "BlockStatement" && !this.hasOwnCode(node)) node.body = [];
    if (node.type === "ArrayExpression" && node.elements.every(isData)) node.elements = [];
    return node;
  }
}

/**
 * Throws a SyntaxError if it is not JavaScript. A tree takes 40 times the memory of its text, so a
 * table of numbers, or a block that `hasOwnCode` refuses, is emptied as soon as it has been read.
 */
export function parseScript(source: string, hasOwnCode?: (span: Span) => boolean): Program {
  return new Pruner(source, hasOwnCode).parse();
}
