// The Heuristic tab: the visitor's Python, its mistakes and its audit.

import { Board } from "#page/board.js";
import { element, find, write } from "#page/dom.js";
import { onClick } from "./controls.js";
import { Editor } from "./editor.js";
import { Refusal, slow } from "./engine.js";
import { exampleFor } from "./examples.js";
import { complain } from "./news.js";
import { change, keep, PYTHON, replacing, sourceOf, work } from "./work.js";

export class HeuristicTab {
  /**
   * @param {import("./engine.js").Catalog} catalog
   * @param {() => void} onRun Called before code is run, even if that is as it was.
   */
  constructor(catalog, onRun) {
    this.catalog = catalog;
    this.onRun = onRun;
    /** @type {import("./engine.js").Puzzle | null} */
    this.puzzle = null;
    this.against = find("#against", HTMLSelectElement);
    this.editor = new Editor(find("#python-editor", HTMLElement), "Your heuristic, in Python", (code) => keep({ code }), () => this.run());
    slow.onPrint = (line) => find("#printed", HTMLElement).append(`${line}\n`);
    onClick("#run", () => this.run());
    onClick("#audit", () => this.audit().catch((error) => this.blame(error) || complain(error)));
    onClick("#example", () => change(replacing(null)));
    onClick("#earlier-code", () => change({ ...replacing(work.earlierCode), earlierCode: work.isFromLink ? null : work.code }));
  }

  /** @param {import("./engine.js").Puzzle | undefined} puzzle */
  show(puzzle) {
    this.editor.text = work.code ?? (puzzle ? exampleFor(puzzle) : "");
    // An example that was run is no heuristic for another game.
    if (puzzle && work.code === null && work.ran !== null) work.ran = this.editor.text;
    find("#unread", HTMLElement).hidden = !work.isFromLink;
    find("#earlier-code", HTMLElement).hidden = work.earlierCode === null;
    if (!puzzle || puzzle === this.puzzle) return;
    this.puzzle = puzzle;
    const names = puzzle.heuristics.map(({ name }) => new Option(name, name, false, name === this.against.value));
    this.against.replaceChildren(new Option("nothing", ""), ...names);
    find("#findings", HTMLElement).replaceChildren();
  }

  clear() {
    this.editor.mark();
    for (const output of ["#traceback", "#printed"]) write(output, "");
  }

  /** Searches with it, as the second method, unless a search has it already. */
  run() {
    /** @param {string} algorithm */
    const isInformed = (algorithm) => this.catalog.algorithms.some(({ name, informed }) => informed && name === algorithm);
    const isInUse = work.methods.some(({ algorithm, heuristic }) => heuristic === PYTHON && isInformed(algorithm));
    const { algorithm } = work.methods[1];
    const methods = isInUse ? work.methods : work.methods.with(1, { algorithm: isInformed(algorithm) ? algorithm : "astar", heuristic: PYTHON });
    find("#findings", HTMLElement).replaceChildren();
    this.onRun();
    change({ methods, ran: this.editor.text, isFromLink: false });
  }

  async audit() {
    const { puzzle } = this;
    const findings = find("#findings", HTMLElement);
    this.clear();
    findings.replaceChildren();
    const question = { source: sourceOf(), heuristic: PYTHON, against: this.against.value || null };
    const { status, conclusion, checks, examples } = await slow.ask("audit", question, this.editor.text);
    if (puzzle !== this.puzzle) return;
    const shown = examples.flatMap(({ title, boards }) => {
      const figures = boards.map(({ picture, caption }) => {
        const holder = element("div", "board");
        new Board(holder, title).show(picture, puzzle?.scenery);
        return element("figure", "", holder, element("figcaption", "", caption));
      });
      return [element("h3", "", title), element("div", "row", ...figures)];
    });
    findings.append(element("p", status === "passed" ? "good" : "bad", status === "failed" ? "It does not pass the audit." : conclusion), element("div", "", ...checks.map((line) => element("p", "", line))), ...shown);
    findings.scrollIntoView({ block: "nearest" });
  }

  /**
   * Shows `error` at its line, and returns true, if Python is at fault.
   * @param {unknown} error
   * @param {string | null} ran The code that was at work.
   */
  blame(error, ran = this.editor.text) {
    if (!(error instanceof Refusal && error.mistake.isPython)) return false;
    write("#traceback", error.message.replace("mine.py:heuristic has no such function; it has", "Name your function `heuristic`. The code has"));
    if (ran === this.editor.text) this.editor.mark(error.mistake);
    return true;
  }
}
