// The pseudocode beside a picture, and the buttons that go through it line by line.

import { NONE } from "#page/data.js";
import { element } from "#page/dom.js";
import { button } from "../controls.js";
import { momentsOf, subjectOf } from "./moments.js";
import { PSEUDOCODE } from "./pseudocode.js";

/** The rules that leave the pseudocode true. */
const HARMLESS_RULES = ["weight", "max-nodes"];

/** @param {Work} work */
export const hasPseudocode = ({ methods, rules }) => methods.length === 1 && methods[0].algorithm in PSEUDOCODE && Object.keys(rules).every((rule) => HARMLESS_RULES.includes(rule));

export class Stepper {
  /** @param {import("#page/timeline.js").Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    /** @type {Search | null} */
    this.search = null;
    /** @type {import("./pseudocode.js").Line[]} */
    this.lines = [];
    /** Which moment of which step is shown. When the timeline moves, it is the first moment of the new step. */
    this.at = { time: 0, index: 0 };
    /** @type {typeof this.at | null} Where a button is taking the timeline. */
    this.wanted = null;
    this.list = Object.assign(element("ol", "code"), { ariaLabel: "Pseudocode" });
    this.back = button("Previous line", () => this.move(-1));
    this.next = Object.assign(button("Next line", () => this.move(1)), { className: "primary" });
    this.buttons = element("div", "lines", this.back, this.next);
  }

  /** @param {Search} search */
  follow(search) {
    this.search = search;
    this.lines = (PSEUDOCODE[search.result.algorithm] ?? []).filter(([at]) => at !== "d" || search.recording.fates.includes("d"));
    this.list.replaceChildren(...this.lines.map(([, text]) => {
      const line = element("li", "", ...text.trim().split(/\b(while|if|else|for each|return|repeat(?=:$))\b/).map((part, at) => (at % 2 ? element("b", "", part) : part)));
      line.style.setProperty("--depth", String(text.lastIndexOf("\t") + 1));
      return line;
    }));
  }

  /** @param {1 | -1} lines */
  move(lines) {
    const { search, at: { time, index } } = this;
    if (search === null || (lines > 0 ? this.next : this.back).ariaDisabled === "true") return;
    const count = (/** @type {number} */ step) => momentsOf(search, step).length;
    if (index + lines < 0) this.wanted = { time: time - 1, index: count(time - 1) - 1 };
    else this.wanted = index + lines === count(time) ? { time: time + 1, index: 0 } : { time, index: index + lines };
    this.timeline.jump(this.wanted.time);
  }

  /** Follows a move of the timeline. */
  sync() {
    [this.at, this.wanted] = [this.wanted ?? { time: this.timeline.time, index: 0 }, null];
  }

  /**
   * Takes `search` to the current moment, and lights its line.
   * @param {Search} search
   * @returns {{state: number, why?: string}} The child that the line is about, if any, and what the line did.
   */
  show(search) {
    const { time, index } = this.at;
    const moment = momentsOf(search, time)[index];
    search.seek(time, moment.within);
    const lit = this.lines.findIndex(([at]) => at !== "" && at === moment.at);
    [...this.list.children].forEach((line, row) => (line.ariaCurrent = row === lit ? "step" : null));
    this.back.ariaDisabled = String(time + index === 0);
    this.next.ariaDisabled = String(time === search.steps);
    return { state: moment.state ?? NONE, why: index === 0 ? undefined : this.lines[lit]?.[2]?.(subjectOf(search, moment)) };
  }
}
