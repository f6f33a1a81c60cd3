// The Heuristic tab: the user's Python, its mistakes and its audit.

import { Board } from "#page/board.js";
import { element, find, write } from "#page/dom.js";
import { onClick } from "./controls.js";
import { Editor } from "./editor.js";
import { Refusal, slow, Stopped } from "./engine.js";
import { PYTHON, runnable } from "./formats.js";
import { gameOf } from "./games/index.js";
import { openNew } from "./items.js";
import { takesPython } from "./request.js";
import { messageOf, notify } from "./status.js";
import { change, changes, keep, work } from "./work.js";

export class HeuristicTab {
  /** @param {() => void} onRun Called before code is run, even if it has not changed. */
  constructor(onRun) {
    this.onRun = onRun;
    /** @type {Puzzle | undefined} */
    this.puzzle = undefined;
    /** @type {Record<"#output" | "#findings", string | null>} The code from which each of these came. */
    this.causes = { "#output": null, "#findings": null };
    this.findings = find("#findings", HTMLElement);
    this.against = find("#against", HTMLSelectElement);
    const onType = (/** @type {string} */ code) => {
      keep({ code });
      this.compareCode();
      queueMicrotask(() => this.editor.mark());
    };
    this.editor = new Editor(find("#python-editor", HTMLElement), "Your heuristic, in Python", onType, () => this.run());
    slow.onPrint = (line) => (find("#printed", HTMLElement).append(`${line}\n`), this.compareCode());
    changes.addEventListener("open", () => this.begin(null));
    for (const id of ["#run", "#run-changed"]) onClick(id, () => this.run());
    onClick("#audit", () => this.audit());
    onClick("#example", () => {
      if (work.code === null) return;
      openNew({ code: null });
      notify("The example is a new item. Your code is under My work.");
    });
  }

  /** @param {Puzzle | undefined} puzzle */
  show(puzzle) {
    this.editor.text = work.code ?? (puzzle ? exampleFor(puzzle) : "");
    // If an example was run, the new game's example replaces it.
    if (puzzle && work.code === null && work.ran !== null) work.ran = this.editor.text;
    find("#unread", HTMLElement).hidden = !work.isFromLink;
    if (puzzle === this.puzzle) return this.compareCode();
    this.puzzle = puzzle;
    this.findings.replaceChildren();
    this.begin(null);
    const names = puzzle?.heuristics.map(({ name }) => new Option(name, name, false, name === this.against.value));
    if (names) this.against.replaceChildren(new Option("nothing", ""), ...names);
  }

  /** @param {string | null} code What is about to run. Its output replaces the last. */
  begin(code) {
    this.editor.mark();
    for (const output of ["#traceback", "#printed"]) write(output, "");
    this.causes["#output"] = code;
    this.compareCode();
  }

  /** The output of earlier code stays while the user fixes the code, and is marked as outdated. */
  compareCode() {
    const outdated = Object.entries(this.causes).map(([id, code]) => {
      const box = find(id, HTMLElement);
      return box.classList.toggle("outdated", code !== this.editor.text && box.textContent?.trim() !== "");
    });
    find("#outdated", HTMLElement).hidden = !outdated.includes(true);
  }

  /** Searches with the code. It goes to the second search, unless a search already uses it. */
  run() {
    if (this.editor.text === "" && !this.puzzle) return;
    const isInUse = work.methods.some(({ algorithm, heuristic }) => heuristic === PYTHON && takesPython(algorithm));
    const { algorithm } = work.methods[1];
    const methods = isInUse ? work.methods : work.methods.with(1, { algorithm: takesPython(algorithm) ? algorithm : "astar", heuristic: PYTHON });
    this.findings.replaceChildren();
    this.onRun();
    change({ methods, ran: this.editor.text, isFromLink: false });
  }

  async audit() {
    const [{ puzzle, findings }, code] = [this, this.editor.text];
    if (!puzzle) return this.report("The puzzle cannot be read yet. The Edit tab says why.", code);
    change({ isFromLink: false });
    this.begin(code);
    findings.replaceChildren();
    let shown;
    try {
      const question = { source: runnable(work), heuristic: PYTHON, against: this.against.value || null };
      shown = describe(await slow.ask("audit", question, code), puzzle);
    } catch (error) {
      if (puzzle !== this.puzzle || this.blame(error, code)) return;
      if (!(error instanceof Stopped)) return this.report(messageOf(error), code);
      shown = [element("p", "", "The audit was stopped.")];
    }
    if (puzzle !== this.puzzle) return;
    findings.replaceChildren(...shown);
    this.causes["#findings"] = code;
    this.compareCode();
    findings.scrollIntoView({ block: "nearest" });
  }

  /**
   * Shows `error` at its line, and returns true, if it came from Python.
   * @param {unknown} error
   * @param {string | null} code The code that was running.
   */
  blame(error, code) {
    if (!(error instanceof Refusal && error.mistake.isPython)) return false;
    this.report(error.message, code);
    if (code === this.editor.text) this.editor.mark(error.mistake);
    return true;
  }

  /** @type {(message: string, code: string | null) => void} */
  report(message, code) {
    const traceback = Object.assign(find("#traceback", HTMLElement), { textContent: message });
    this.causes["#output"] = code;
    this.compareCode();
    // The editor scrolls to its mark in the next frame.
    requestAnimationFrame(() => requestAnimationFrame(() => traceback.scrollIntoView({ block: "nearest" })));
  }
}

/** @param {Puzzle} puzzle */
function exampleFor(puzzle) {
  const [about, ...lines] = gameOf(puzzle.game).example?.(puzzle) ?? ["The state, as JSON.", "return 0"];
  return `# board: ${about}\n\ndef heuristic(board):\n    ${lines.join("\n    ")}\n`;
}

/**
 * @param {import("./engine.js").Audit} audit
 * @param {Puzzle} puzzle
 */
function describe({ status, conclusion, checks, examples }, { scenery }) {
  const shown = examples.flatMap(({ title, boards }) => {
    const figures = boards.map(({ picture, caption }) => {
      const holder = element("div", "board");
      new Board(holder, title).show(picture, scenery);
      return element("figure", "", holder, element("figcaption", "", caption));
    });
    return [element("h3", "", title), element("div", "row", ...figures)];
  });
  const verdict = element("p", status === "passed" ? "good" : "bad", status === "failed" ? "It does not pass the audit." : conclusion);
  return [verdict, element("div", "", ...checks.map((line) => element("p", "", line))), ...shown];
}
