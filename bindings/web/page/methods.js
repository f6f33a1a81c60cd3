// The menus for the two methods and their rules, and what they ask of the engine.

import { element, find, write } from "#page/dom.js";
import { ALGORITHMS } from "#page/words.js";
import { field, menu, withEntry } from "./controls.js";
import { PYTHON } from "./formats.js";
import { refill } from "./refill.js";
import { change, work } from "./work.js";

/**
 * @typedef {import("./engine.js").Catalog} Catalog
 * @typedef {import("./engine.js").Puzzle} Puzzle
 */

/** Each rule that is a number: its label, its least and greatest values, its step and its usual value. */
const NUMBERS = {
  weight: ["Weight of weighted A*", "1", "1000", "any", "2"],
  "max-nodes": ["Most expansions", "1", "1000000000", "1", "1000000"],
};
/** @type {Record<string, string>} */
const LABELS = { convention: "Convention", "tie-break": "Ties", duplicates: "Duplicates", "goal-test": "Goal test" };

/** @type {Record<string, string>} What each choice means. */
const MEANINGS = {
  "convention aima": "Russell and Norvig's code",
  "convention berkeley": "CS188",
  "convention swarthmore": "the Traffic Jam lab",
  "tie-break low-h": "the lower estimate, then the older",
  "tie-break fifo": "the older",
  "tie-break lifo": "the newer",
  "tie-break name": "alphabetically",
  "tie-break path": "by the names on the path",
  "tie-break listed": "successors as they are listed",
  "duplicates eager": "a cheaper path reopens",
  "duplicates lazy": "copies wait, and are dropped",
  "duplicates no-reopen": "never expand twice",
  "duplicates path": "skip only the node's own path",
  "duplicates tree": "no check at all",
  "goal-test removed": "as it leaves the frontier",
  "goal-test generated": "as soon as it is seen",
};

/** @param {string} algorithm */
const titleOf = (algorithm) => ALGORITHMS[algorithm] ?? algorithm;

/** @type {(catalog: Catalog, puzzle: Puzzle) => Catalog["algorithms"]} Those that can search the puzzle. */
const algorithmsFor = ({ algorithms }, { listsGoals }) => algorithms.filter(({ name }) => listsGoals || name !== "bidirectional");

/** @type {(catalog: Catalog, algorithm: string) => boolean} */
export const takesPython = ({ algorithms }, algorithm) => algorithms.some(({ name, informed }) => informed && name === algorithm && name !== "bidirectional");

/** @type {(puzzle: Puzzle, algorithm: string) => Puzzle["heuristics"]} Those that the algorithm takes. */
const heuristicsFor = ({ heuristics }, algorithm) => heuristics.filter(({ isConsistent }) => isConsistent || algorithm !== "bidirectional");

/**
 * What the engine is asked. An algorithm that cannot search this puzzle gives way to A*. A heuristic that the
 * puzzle lacks or the algorithm refuses gives way to the usual one, and so does Python that the visitor has not run.
 * @param {Catalog} catalog
 * @param {Puzzle} puzzle
 */
export function requestFor(catalog, puzzle) {
  const methods = work.methods.map(({ algorithm: wanted, heuristic }) => {
    const { name: algorithm = "astar", informed = true } = algorithmsFor(catalog, puzzle).find(({ name }) => name === wanted) ?? {};
    const ready = heuristicsFor(puzzle, algorithm).map(({ name }) => name);
    if (work.ran !== null && takesPython(catalog, algorithm)) ready.push(PYTHON);
    return { algorithm, heuristic: informed ? ([heuristic, puzzle.teaching].find((name) => ready.includes(name)) ?? "zero") : null };
  });
  const rules = Object.fromEntries(Object.entries(work.rules).map(([name, value]) => [name, name in NUMBERS ? Number(value) : value]));
  return { methods, rules, code: methods.some(({ heuristic }) => heuristic === PYTHON) ? work.ran : null };
}

/**
 * @param {Catalog} catalog
 * @param {Puzzle} puzzle
 * @param {() => void} onPython Called if Python is chosen, and there is none to run.
 */
export function showMethods(catalog, puzzle, onPython) {
  const { methods } = requestFor(catalog, puzzle);
  find("#remarks", HTMLElement).replaceChildren(...[...new Set(remarksOn(methods, catalog, puzzle))].map((remark) => element("p", "warning", remark)));
  methods.forEach(({ algorithm, heuristic }, side) => {
    const name = ["First", "Second"][side];
    /** @param {Partial<import("./formats.js").Method>} part */
    const choose = (part) => change({ methods: work.methods.with(side, { ...work.methods[side], algorithm, ...part }) });
    const algorithms = algorithmsFor(catalog, puzzle).map((one) => [one.name, titleOf(one.name)]);
    const heuristics = heuristicsFor(puzzle, algorithm).map((one) => [one.name, one.name, one.about]);
    if (takesPython(catalog, algorithm)) heuristics.push([PYTHON, `your own, ${PYTHON}`]);
    const guide = menu(`${name} heuristic`, heuristics, heuristic ?? "", (value) => {
      choose({ heuristic: value });
      if (value === PYTHON && work.ran === null) onPython();
    });
    refill(find(`#method-${side}`, HTMLElement), [
      element("span", "soft", ["Compare", "and"][side]),
      menu(`${name} algorithm`, algorithms, algorithm, (value) => choose({ algorithm: value })),
      ...(heuristic === null ? [] : [element("span", "soft", "with"), guide]),
    ]);
  });

  /** @type {(name: string, value: string) => void} */
  const set = (name, value) => change({ rules: withEntry(work.rules, name, value) });
  const menus = Object.entries(LABELS).map(([name, label]) => {
    const usual = ["", name === "convention" ? "none" : work.rules.convention ? `as ${work.rules.convention} has it` : "the usual"];
    const choices = [usual, ...catalog.rules[name].map((choice) => [choice, `${choice}: ${MEANINGS[`${name} ${choice}`]}`])];
    return element("label", "", label, menu(label, choices, work.rules[name] ?? "", (value) => set(name, value)));
  });
  const numbers = Object.entries(NUMBERS).map(([name, [label, min, max, step, placeholder]]) => {
    const properties = { type: "number", min, max, step, placeholder, value: work.rules[name] ?? "" };
    return element("label", "", label, field(label, properties, ({ value }) => set(name, value)));
  });
  refill(find("#rules .fields", HTMLElement), [...menus, ...numbers]);
  const chosen = Object.entries(work.rules).map(([name, value]) => (name === "convention" ? value : `${name} ${value}`));
  write("#rules summary", `Rules: ${chosen.join(", ") || "the usual"}`);
}

/**
 * Where the searches differ from what the work asks for.
 * @param {ReturnType<typeof requestFor>["methods"]} methods
 * @param {Catalog} catalog
 * @param {Puzzle} puzzle
 */
function* remarksOn(methods, catalog, puzzle) {
  for (const [side, { algorithm, heuristic }] of methods.entries()) {
    const wanted = work.methods[side];
    if (algorithm !== wanted.algorithm) yield `${titleOf(wanted.algorithm)} cannot search this puzzle, so ${titleOf(algorithm)} is shown.`;
    const known = [PYTHON, ...puzzle.heuristics.map(({ name }) => name)].includes(wanted.heuristic) ? wanted.heuristic : puzzle.teaching;
    if (algorithm === "bidirectional" && heuristic !== known) {
      yield `${titleOf(algorithm)} needs a heuristic that is known to be consistent, so it uses ${heuristic} and not ${known}.`;
    } else if (wanted.heuristic === PYTHON && heuristic !== null && heuristic !== PYTHON) {
      yield work.isFromLink
        ? `The Python code came in a link, and has not run. Read it under Heuristic, and press Run. Until then, ${heuristic} is used.`
        : `Press Run under Heuristic to search with your code. Until then, ${heuristic} is used.`;
    }
    const { refuses = {} } = catalog.algorithms.find(({ name }) => name === algorithm) ?? {};
    const ignored = Object.keys(LABELS).filter((name) => refuses[name]?.includes(work.rules[name])).map((name) => `${LABELS[name]} (${work.rules[name]})`);
    const cause = algorithm === "bidirectional" ? "has rules of its own" : "has no frontier";
    if (ignored.length > 0) yield `${titleOf(algorithm)} ${cause}, so it ignores ${ignored.join(", ")}.`;
    const ties = work.rules["tie-break"];
    if (["bfs", "dfs"].includes(algorithm) && ["low-h", "fifo", "lifo"].includes(ties)) yield `${titleOf(algorithm)} has no priorities, so it ignores Ties (${ties}).`;
  }
  if (JSON.stringify(methods[0]) === JSON.stringify(methods[1])) yield "Both sides show the same search. Change one of them to compare.";
  if (work.rules.weight && methods.every(({ algorithm }) => algorithm !== "wastar")) yield "Both searches ignore the weight. Only Weighted A* has one.";
}

const panel = find("#rules", HTMLDetailsElement);
/** @param {KeyboardEvent} press */
function closeRules(press) {
  if (press.key !== "Escape" || !panel.open) return;
  press.preventDefault();
  if (panel.contains(document.activeElement)) find("summary", HTMLElement, panel).focus();
  panel.open = false;
}
addEventListener("keydown", closeRules, { capture: true });
addEventListener("pointerdown", ({ target }) => target instanceof Node && !panel.contains(target) && (panel.open = false));
