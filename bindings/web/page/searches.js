// The two searches of the work: running them, showing them, and what is shown after Stop.

import { find } from "#page/dom.js";
import { Viewer } from "#page/viewer.js";
import { counted, number } from "#page/words.js";
import { button } from "./controls.js";
import { Refusal, slow, Stopped } from "./engine.js";
import { gameFileOf } from "./formats.js";
import { requestFor } from "./request.js";
import { messageOf, showSummary, summarize } from "./status.js";
import { openTab } from "./tabs.js";
import { announce, changes, keep, work } from "./work.js";

/** @typedef {ReturnType<typeof requestFor>} Request */

/** After Stop, each search runs again this far, so that the panes and Predict have something to show. */
const EXPANSIONS_AFTER_STOP = 1000;

export class Searches {
  /** @param {import("./heuristic.js").HeuristicTab} heuristicTab */
  constructor(heuristicTab) {
    this.heuristicTab = heuristicTab;
    this.view = find("#view", HTMLElement);
    /** @type {{key: string, puzzle: Puzzle, code: string | null} | null} The searches that are shown, or still running. */
    this.asked = null;
    /** @type {Viewer | null} It stays, dimmed, until the next is ready. */
    this.viewer = null;
    /** @type {{viewer: Viewer, request: Request} | null} Null while the panes show an earlier puzzle or method. */
    this.shown = null;
    this.isRunning = false;
    changes.addEventListener("keep", () => this.compareCode());
  }

  /** Ends the searches. The next `update` runs them, even if they are the same. */
  forget() {
    slow.stop();
    [this.asked, this.isRunning] = [null, false];
    this.show(null);
    this.compareCode();
  }

  /** @param {Puzzle} puzzle */
  async update(puzzle) {
    const request = requestFor(work, puzzle);
    const key = JSON.stringify(request);
    if (key === this.asked?.key) return this.compareCode();
    this.forget();
    [this.asked, this.isRunning] = [{ key, puzzle, code: request.code }, true];
    this.heuristicTab.begin(request.code);
    this.compareCode();
    const viewer = await this.run(request);
    if (viewer) summarize(viewer.searches, puzzle);
  }

  /**
   * Returns nothing if it failed, or if other searches are wanted by now.
   * @param {Request} request
   */
  async run(request) {
    const [{ asked }, { code, ...question }] = [this, request];
    try {
      const replay = await slow.ask("replay", question, code);
      if (asked !== this.asked) return;
      this.isRunning = false;
      this.viewer?.close();
      this.viewer = new Viewer(replay, this.view);
      this.show({ viewer: this.viewer, request });
      return this.viewer;
    } catch (error) {
      if (asked !== this.asked || error instanceof Stopped) return;
      this.isRunning = false;
      if (error instanceof Refusal && error.mistake.isGame) return showSummary("The game's code failed.", "The error is in the Edit tab.", button("Show where", () => openTab("edit")));
      // The Heuristic tab is not opened, because the user may be typing in another tab.
      if (this.heuristicTab.blame(error, code)) return showSummary("Your heuristic failed.", "The error is in the Heuristic tab.", button("Show where", () => openTab("python")));
      this.offerAgain("The searches could not be run.", messageOf(error));
      if (code !== null) this.heuristicTab.report(messageOf(error), code);
    }
  }

  /** @param {Progress | null} progress Of the question that Stop has just ended. */
  async afterStop(progress) {
    if (!this.asked) return this.offerAgain("Stopped before the puzzle was read.");
    if (!this.isRunning) return;
    this.isRunning = false;
    const { puzzle } = this.asked;
    // Code that had to be stopped does not start again by itself.
    if (this.asked.code !== null) keep({ ran: null });
    const request = requestFor(work, puzzle);
    this.asked = { key: JSON.stringify(request), puzzle, code: null };
    announce("change");

    const { expanded = 0, python = "" } = progress ?? {};
    const headline = python === "loading" ? "Stopped while Python was loading." : expanded > 0 && python === "" ? `Stopped after at least ${counted(expanded, "expansion")}.` : "Stopped.";
    const advice = { loading: "Your code has not run yet.", running: "Your code was running. If it has a loop, check that the loop ends.", "": "Try a better heuristic, or an easier puzzle." }[python];
    this.offerAgain(headline, advice);
    // The game's own code may be in a loop that never ends.
    if (gameFileOf(work) && expanded === 0) return;
    // Stop has ended the worker, and its tables with it.
    const withTables = puzzle.heuristics.filter(({ needsTable }) => needsTable).map(({ name }) => name);
    const methods = request.methods.map((method) => (withTables.includes(method.heuristic ?? "") ? { ...method, heuristic: puzzle.teaching } : method));
    const most = Math.min(EXPANSIONS_AFTER_STOP, Number(request.rules["max-nodes"] ?? Infinity));
    const viewer = await this.run({ ...request, methods, rules: { ...request.rules, "max-nodes": most } });
    const isCut = viewer?.searches.some(({ result }) => result.status === "limit");
    const cut = isCut ? ` The pictures show the first ${number(most)} expansions.` : "";
    const other = methods.some((method, side) => method !== request.methods[side]) ? ` They use ${puzzle.teaching}, which needs no table.` : "";
    if (viewer) this.offerAgain(headline, advice + cut + other);
  }

  /** @type {(headline: string, detail?: string) => void} */
  offerAgain(headline, detail = "") {
    showSummary(headline, detail, button("Search again", () => (this.forget(), announce("change"))));
  }

  /** @param {Replay} replay It takes the place of the work's searches until the next `update`. */
  showInstead(replay) {
    this.forget();
    this.viewer?.close();
    this.viewer = new Viewer(replay, this.view);
    this.show(null, true);
  }

  /**
   * @param {Searches["shown"]} shown
   * @param {boolean} isCurrent Whether the panes can be used.
   */
  show(shown, isCurrent = shown !== null) {
    this.shown = shown;
    this.view.classList.toggle("stale", !isCurrent);
    this.view.inert = !isCurrent;
    if (!isCurrent) this.viewer?.pause();
    for (const id of ["#save-picture", "#save-page"]) find(id, HTMLButtonElement).disabled = !isCurrent;
    announce("show");
  }

  /** Marks the results as outdated if the code has changed since it ran. */
  compareCode() {
    const ran = this.asked?.code ?? null;
    const hasChanged = ran !== null && work.code !== null && work.code !== ran;
    find("#summary", HTMLElement).hidden = hasChanged;
    find("#code-changed", HTMLElement).hidden = !hasChanged;
    this.view.classList.toggle("outdated", hasChanged);
  }
}
