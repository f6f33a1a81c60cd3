// The Check tab: the user's own search in Python, its bugs, and a counterexample for each.

import { element, find, write } from "#page/dom.js";
import { catalog } from "./catalog.js";
import { button, menu, onClick } from "./controls.js";
import { Editor } from "./editor.js";
import { checker, Refusal, Stopped } from "./engine.js";
import { messageOf, showSummary } from "./status.js";
import { announce, changes, keep, work } from "./work.js";

const STARTER = `# problem.start               the start state
# problem.is_goal(state)      True or False
# problem.successors(state)   a list of (action, state, cost)
# heuristic(state)            the estimate

def search(problem, heuristic):
    # Return a list of actions or states, or None.
    return None
`;
/** What a function's name may have in it, for each algorithm. */
const NAMES = { bfs: /bfs|breadth/i, dfs: /^dfs|^depth/i, ucs: /ucs|uniform/i, greedy: /greedy/i, astar: /^a_?star|informed/i, iddfs: /id(df)?s|deepening/i, idastar: /ida/i };
const LIMITS = [["", "every graph"], ["solvable", "graphs with a solution"], ["tree", "graphs with no cycle"], ["tree solvable", "graphs with a solution and no cycle"]];

export class CheckTab {
  /** @param {import("./searches.js").Searches} searches Its panes show a counterexample while this tab is open. */
  constructor(searches) {
    this.searches = searches;
    /** @type {{code: string, found: import("./engine.js").Check, fault: number} | null} The last check, and which fault is shown. */
    this.last = null;
    /** @type {Replay | null} */
    this.shown = null;
    this.result = find("#check-result", HTMLElement);
    const onType = (/** @type {string} */ search) => {
      keep({ search });
      this.showMenus();
      this.compareCode();
      queueMicrotask(() => this.editor.mark());
    };
    this.editor = new Editor(find("#search-editor", HTMLElement), "Your search, in Python", onType, () => this.check());
    onClick("#run-check", () => this.check());
    changes.addEventListener("open", () => {
      checker.stop();
      this.editor.text = work.search ?? STARTER;
      [this.last, this.shown] = [null, null];
      this.describe([]);
      this.showMenus();
    });
    changes.addEventListener("show", () => this.follow());
  }

  /** The chosen algorithm, the functions and classes of the code, and the chosen one of those. */
  get choice() {
    const { algorithm = "astar", name = "", graphs = "" } = work.checked;
    const definitions = [...this.editor.text.matchAll(/^(?:def|class) +([\p{L}\p{N}_]+)(.*)/gmu)];
    const names = [...new Set(definitions.map((found) => found[1]))];
    const likely = names.find((one) => Object.entries(NAMES).some(([key, pattern]) => key === algorithm && pattern.test(one)));
    const withProblem = definitions.findLast((found) => /^\(\s*problem\b/.test(found[2]))?.[1];
    return { algorithm, graphs, names, name: names.includes(name) ? name : (likely ?? withProblem ?? names.at(-1) ?? "search") };
  }

  showMenus() {
    const algorithms = catalog.algorithms.filter(({ isChecked }) => isChecked).map(({ name, title }) => [name, title]);
    const { algorithm, graphs, names, name } = this.choice;
    /** @type {(label: string, choices: string[][], key: string, value: string) => HTMLElement} */
    const labelled = (label, choices, key, value) => element("label", "", `${label} `, menu(label, choices, value, (chosen) => this.choose(key, chosen)));
    const menus = [labelled("Algorithm", algorithms, "algorithm", algorithm), labelled("Function", names.map((one) => [one]), "name", name), labelled("Check on", LIMITS, "graphs", graphs)];
    find("#check-menus", HTMLElement).replaceChildren(...menus);
  }

  /** @type {(key: string, value: string) => void} */
  choose(key, value) {
    keep({ checked: { ...work.checked, [key]: value } });
    find("#check-menus [aria-label=Function]", HTMLSelectElement).value = this.choice.name;
  }

  async check() {
    const [{ algorithm, graphs, name }, code] = [this.choice, this.editor.text];
    checker.stop();
    this.editor.mark();
    try {
      const found = await checker.ask("check", { algorithm, name, isTree: graphs.includes("tree"), isSolvable: graphs.includes("solvable") }, code);
      this.last = { code, found, fault: 0 };
      const faults = found.faults.map(({ heading, details, replay }, at) => {
        const step = replay && found.faults.length > 1 ? [button("Step through it", () => this.showFault(at))] : [];
        return element("div", "", element("h3", "", heading), element("pre", "", details), ...step);
      });
      this.describe([element("p", found.faults.length > 0 ? "bad" : "good", found.verdict), ...faults, ...found.notes.map((note) => element("pre", "", note))]);
      const { line, heading: message } = found.faults[0] ?? {};
      if (line && code === this.editor.text) this.editor.mark({ message, place: { line } });
    } catch (error) {
      if (checker.progress) return;
      this.last = null;
      this.describe([error instanceof Stopped ? element("p", "", "The check was stopped.") : element("pre", "fault", error instanceof Refusal ? error.message : messageOf(error))]);
      if (error instanceof Refusal && code === this.editor.text) this.editor.mark(error.mistake);
    }
    this.follow();
  }

  /** @param {HTMLElement[]} parts */
  describe(parts) {
    this.result.replaceChildren(...parts);
    this.compareCode();
    this.result.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  compareCode() {
    const isOutdated = this.last !== null && this.last.code !== this.editor.text;
    this.result.classList.toggle("outdated", isOutdated);
    write("#check-outdated", isOutdated ? "You have changed the code. Press Check to try it again." : "");
  }

  /** @param {number} fault */
  showFault(fault) {
    if (this.last) this.last.fault = fault;
    this.follow();
    find("#view", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** Puts the counterexample in the panes if this tab is open, and otherwise the searches of the puzzle. */
  follow() {
    const { found, fault = 0 } = (work.tab === "check" && this.last) || {};
    const replay = found?.faults[fault]?.replay ?? found?.example ?? null;
    find("#methods", HTMLElement).hidden = replay !== null;
    if (replay === this.shown) return;
    this.shown = replay;
    if (!found || !replay) return announce("change");
    this.searches.showInstead(replay);
    showSummary(found.verdict, "Step through your search and a correct one with the arrows below.");
  }
}
