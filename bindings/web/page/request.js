// What the engine is asked, for the methods and rules that were chosen.

import { catalog } from "./catalog.js";
import { PYTHON, runnable } from "./formats.js";

/** @type {typeof catalog.rules[0]} The limit is shown among the engine's options. */
export const MAX_NODES = { name: "max-nodes", title: "Most expansions", choices: [], range: [1, 1e9], isWhole: true, default: "1000000" };

/** @param {string} name */
export const rowOf = (name) => catalog.algorithms.find((one) => one.name === name);

/** @param {Puzzle} puzzle */
export const algorithmsFor = ({ listsGoals }) => catalog.algorithms.filter(({ needsGoals }) => listsGoals || !needsGoals);

/** @param {string} algorithm The user's heuristic is not known to be consistent. */
export const takesPython = (algorithm) => Boolean(rowOf(algorithm)?.informed && !rowOf(algorithm)?.needsConsistent);

/** @type {(puzzle: Puzzle, algorithm: string) => Puzzle["heuristics"]} Those that the algorithm accepts. */
export const heuristicsFor = ({ heuristics }, algorithm) => heuristics.filter(({ isConsistent }) => isConsistent || !rowOf(algorithm)?.needsConsistent);

/**
 * What the engine is asked. A* replaces an algorithm that cannot search this puzzle. The teaching heuristic replaces
 * one that the puzzle lacks or the algorithm refuses, and Python that the user has not run.
 * @param {Work} work
 * @param {Puzzle} puzzle
 */
export function requestFor(work, puzzle) {
  const methods = work.methods.map(({ algorithm: wanted, heuristic }) => {
    const { name: algorithm = "astar", informed = true } = algorithmsFor(puzzle).find(({ name }) => name === wanted) ?? {};
    const ready = heuristicsFor(puzzle, algorithm).map(({ name }) => name);
    if (work.ran !== null && takesPython(algorithm)) ready.push(PYTHON);
    return { algorithm, heuristic: informed ? ([heuristic, puzzle.teaching].find((name) => ready.includes(name)) ?? "zero") : null };
  });
  const rules = Object.fromEntries(Object.entries(work.rules).map(([name, value]) => [name, name === MAX_NODES.name ? Number(value) : value]));
  return { source: runnable(work), methods, rules, code: methods.some(({ heuristic }) => heuristic === PYTHON) ? work.ran : null };
}
