// Markdown as elements. HTML in it stays text, so a lesson cannot run a script.

import { Marked } from "marked";

import { element } from "#page/dom.js";
import { below, LessonError, noticeOf } from "./errors.js";

/**
 * @typedef {import("marked").MarkedToken | {type: "placeholder", raw: string, text: string}} Token
 * @typedef {{token: Token, place: Place}} Block
 * @typedef {{condition: string | null, place: Place, content: HTMLElement}} Branch That of `{else}` has no condition.
 * @typedef {{value(path: string, place: Place): Node, choice(branches: Branch[]): Node}} Filler What makes the placeholders.
 */

const PLACEHOLDER = /^\{((?:else )?if [^{}]+|else|end|[\w-]+\.[^{}]+)\}/;
const PROTOCOLS = ["http:", "https:", "mailto:"];

const parser = new Marked({
  extensions: [{
    name: "placeholder",
    level: "inline",
    start: (text) => text.indexOf("{"),
    tokenizer(text) {
      const found = PLACEHOLDER.exec(text);
      return found ? { type: "placeholder", raw: found[0], text: found[1].replace(/\s+/g, " ").trim() } : undefined;
    },
  }],
});

/** @param {string} text */
const linesIn = (text) => text.split("\n").length - 1;

/** @param {string} text Such as `&le;`. */
const withoutEntities = (text) => text.replace(/&#?\w+;/g, (entity) => new DOMParser().parseFromString(entity, "text/html").body.textContent ?? entity);

/** @type {(token: {text?: string, tokens?: import("marked").Token[]}) => string} Its words, without their markup. */
export const plainTextOf = ({ text = "", tokens }) => tokens?.map((one) => plainTextOf(/** @type {{}} */ (one))).join("") ?? withoutEntities(text);

/** @param {string} text A sum in it stays on one line. */
const unbroken = (text) => text.replace(/ ([=+×≤]) /g, "\u00a0$1\u00a0");

/** @type {(text: string, start: Place) => Block[]} */
export function blocksIn(text, start) {
  let place = start;
  return /** @type {Token[]} */ (parser.lexer(text.replace(/^(#+)\u00a0/gm, "$1 "))).flatMap((token) => {
    const block = { token, place };
    place = below(place, linesIn(token.raw));
    return token.type === "space" || token.type === "def" ? [] : [block];
  });
}

/** @type {(block: Block, filler: Filler) => Node | string} */
export function render({ token: whole, place }, filler) {
  let passed = 0;
  /** @param {Token} token The next placeholder. */
  function placeOf({ raw }) {
    passed = Math.max(passed, whole.raw.indexOf(raw.split("\n")[0], passed) + 1);
    return below(place, linesIn(whole.raw.slice(0, passed)));
  }

  /** @param {import("marked").Token[]} tokens */
  function all(tokens = []) {
    const made = new DocumentFragment();
    /** @type {Branch[][]} Each `{if}` that has not ended. */
    const open = [];
    const add = (/** @type {Node | string} */ node) => (open.at(-1)?.at(-1)?.content ?? made).append(node);
    for (const token of /** @type {Token[]} */ (tokens)) {
      if (token.type !== "placeholder") {
        add(one(token));
        continue;
      }
      const [at, [, word, condition = null]] = [placeOf(token), /^(if|else if|else$|end$)(?: (.*))?$/.exec(token.text) ?? []];
      if (word === "if") open.push([]);
      if (word === undefined) add(filler.value(token.text, at));
      else if (open.length === 0) add(noticeOf(new LessonError(at, `${token.raw} has no {if …} before it in its paragraph`)));
      else if (word === "end") add(filler.choice(open.pop() ?? []));
      else open.at(-1)?.push({ condition, place: at, content: element("span") });
    }
    made.append(...open.map(([first]) => noticeOf(new LessonError(first.place, "this {if …} needs an {end} in its paragraph"))));
    return made;
  }

  /** @type {(token: Token) => Node | string} */
  function one(token) {
    switch (token.type) {
      case "heading":
        return element(/** @type {"h2"} */ (`h${Math.max(token.depth, 2)}`), "", all(token.tokens));
      case "paragraph":
        return element("p", "", all(token.tokens));
      case "blockquote":
      case "strong":
      case "em":
      case "del":
        return element(token.type, "", all(token.tokens));
      case "br":
      case "hr":
        return element(token.type);
      case "list":
        return Object.assign(element(token.ordered ? "ol" : "ul", "", ...token.items.map((item) => element("li", "", all(item.tokens)))), token.ordered && { start: token.start });
      case "table": {
        /** @type {(cells: import("marked").Tokens.TableCell[]) => Node} */
        const row = (cells) => element("tr", "", ...cells.map((cell) => element(cell.header ? "th" : "td", "", all(cell.tokens))));
        return element("table", "", element("thead", "", row(token.header)), element("tbody", "", ...token.rows.map(row)));
      }
      case "code":
        return element("pre", "", token.text);
      case "codespan":
        return element("code", "", token.text);
      case "link":
        return PROTOCOLS.includes(URL.parse(token.href, location.href)?.protocol ?? "") ? Object.assign(element("a", "", all(token.tokens)), { href: token.href }) : token.raw;
      case "image":
        return Object.assign(element("img"), { src: token.href, alt: token.text });
      case "text":
        return token.tokens ? all(token.tokens) : unbroken(withoutEntities(token.text));
      case "escape":
        return token.text;
      case "html":
        return /^<!--.*-->\s*$/s.test(token.raw) ? "" : token.block ? element("p", "", token.raw) : token.raw;
      default:
        return token.raw;
    }
  }

  return one(whole);
}
