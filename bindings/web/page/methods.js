// The menus for the two methods and their rules, and what they ask of the engine.

import { element, find, write } from "#page/dom.js";
import { ALGORITHMS } from "#page/words.js";
import { field, menu, refill, withEntry } from "./controls.js";
import { change, PYTHON, work } from "./work.js";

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

/**
 * What the engine is asked. A heuristic that this puzzle lacks gives way to its usual one, and so does
 * Python that the visitor has not run.
 * @param {Catalog} catalog
 * @param {Puzzle} puzzle
 */
export function requestFor(catalog, puzzle) {
  const methods = work.methods.map(({ algorithm, heuristic }) => {
    const isReady = heuristic === PYTHON ? work.ran !== null : puzzle.heuristics.some(({ name }) => name === heuristic);
    const isInformed = catalog.algorithms.some(({ name, informed }) => name === algorithm && informed);
    return { algorithm, heuristic: !isInformed ? null : isReady ? heuristic : puzzle.teaching };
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
  requestFor(catalog, puzzle).methods.forEach(({ algorithm, heuristic }, side) => {
    const name = ["First", "Second"][side];
    /** @param {Partial<import("./work.js").Method>} part */
    const choose = (part) => change({ methods: work.methods.with(side, { ...work.methods[side], ...part }) });
    const algorithms = catalog.algorithms.map((one) => [one.name, ALGORITHMS[one.name] ?? one.name]);
    const heuristics = [...puzzle.heuristics.map((one) => [one.name, one.name, one.about]), [PYTHON, `your own, ${PYTHON}`]];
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

const panel = find("#rules", HTMLDetailsElement);
addEventListener("keydown", ({ key }) => key === "Escape" && (panel.open = false));
addEventListener("pointerdown", ({ target }) => target instanceof Node && !panel.contains(target) && (panel.open = false));
