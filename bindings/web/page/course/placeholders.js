// The numbers and the choices in a lesson's text, which follow its diagrams.

import { element } from "#page/dom.js";
import { number } from "#page/words.js";
import { errorAt, noticeOf } from "./errors.js";

/**
 * @typedef {number | string | boolean} Value
 * @typedef {(path: string) => Promise<Value>} Lookup
 */

/** @type {Record<string, (left: Value, right: Value) => boolean>} */
const COMPARISONS = {
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
  "=": (left, right) => left === right,
  "!=": (left, right) => left !== right,
};

/** @type {(condition: string, lookup: Lookup) => Promise<boolean>} A condition is one value, or compares two. `not` may come first. */
export async function holds(condition, lookup) {
  if (/^not\s/.test(condition)) return !(await holds(condition.slice("not".length).trim(), lookup));
  const [left, sign, right, ...more] = condition.split(/\s*([<>!]=|[<>=])\s*/);
  if (more.length > 0) throw new Error(`"${condition}" must have one comparison, with one of: ${Object.keys(COMPARISONS).join(" ")}`);
  const valueOf = (/** @type {string} */ text) => (/^\d+(\.\d+)?$/.test(text) ? Number(text) : lookup(text));
  return sign ? COMPARISONS[sign](await valueOf(left), await valueOf(right)) : Boolean(await valueOf(left));
}

/** @param {Value} value */
export const inWords = (value) => (typeof value === "number" ? number(value) : typeof value === "string" ? value : value ? "yes" : "no");

export class Placeholders {
  /** @param {Lookup} lookup */
  constructor(lookup) {
    this.lookup = lookup;
    /** @type {{holder: HTMLElement, contentOf: () => Promise<Node | string>, parts?: HTMLElement[]}[]} A choice comes after the placeholders in it. */
    this.all = [];
    this.round = 0;
  }

  /** @type {(path: string, place: Place) => HTMLElement} */
  value(path, place) {
    const holder = element("span", "value", "…");
    holder.dataset.path = path;
    this.all.push({ holder, contentOf: () => this.lookup(path).then(inWords, (error) => noticeOf(errorAt(place, error))) });
    return holder;
  }

  /** @param {import("./markdown.js").Branch[]} branches The first whose condition holds is shown. */
  choice(branches) {
    const holder = element("span", "choice");
    branches[0].content.className = "first";
    const contentOf = async () => {
      const results = await Promise.all(branches.map(({ condition, place }) => condition === null || holds(condition, this.lookup).catch((error) => errorAt(place, error))));
      const error = results.find((result) => result instanceof Error);
      return error ? noticeOf(error) : (branches[results.indexOf(true)]?.content ?? "");
    };
    this.all.push({ holder, contentOf, parts: branches.map(({ content }) => content) });
    return holder;
  }

  /** Fills all of them at the same moment, so that no sentence mixes old and new numbers. */
  async fill() {
    const round = ++this.round;
    const contents = await Promise.all(this.all.map(({ contentOf }) => contentOf()));
    if (round !== this.round) return;
    this.all.forEach(({ holder, parts = [] }, at) => {
      // A mistake is shown even if its branch does not hold.
      const content = parts.find((part) => part.querySelector(".fault")) ?? contents[at];
      if (content !== holder.firstChild && content !== holder.textContent) holder.replaceChildren(content);
    });
    // A screen reader speaks the changes after the first.
    for (const { holder } of this.all) holder.closest("p")?.setAttribute("aria-live", "polite");
  }
}
