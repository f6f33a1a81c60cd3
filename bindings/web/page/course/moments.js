// One step of a search, as the moments at which a line of its pseudocode is lit.

import { NONE } from "#page/data.js";
import { number } from "#page/words.js";

/**
 * @typedef {object} Moment
 * @property {string} at It names a line of the pseudocode.
 * @property {number} within How many events of the step have happened. See `Search.seek`.
 * @property {number} [state] The child's.
 * @property {number} [node] The child's, unless it was skipped.
 */

/** @type {(search: Search, step: number) => Moment[]} The first is before the step. After the last step there is only that one. */
export function momentsOf(search, step) {
  const { recording: { iterations, cut }, result: { status }, steps } = search;
  if (step === steps) return [{ at: cut ? "loop" : ({ solved: "goal", unsolvable: "failure" }[status] ?? ""), within: 0 }];
  const begins = (/** @type {number} */ time) => iterations.some(([first]) => first === time);
  const removal = [{ at: begins(step) ? "start" : "loop", within: 0 }, { at: "remove", within: 1 }];
  if (step === steps - 1 && status === "solved" && !cut) return removal;
  const children = search.successorsOf(step).map(({ fate, state, node }, index) => ({ at: fate, within: index + 2, state, node }));
  const restart = begins(step + 1) ? [{ at: "bound", within: children.length + 1 }] : [];
  return [...removal, { at: "goal", within: 1 }, { at: "expand", within: 1 }, ...children, ...restart];
}

/**
 * @param {Search} search It is at `moment`.
 * @param {Moment} moment
 * @returns {import("./pseudocode.js").Subject}
 */
export function subjectOf(search, { state = NONE, node = NONE }) {
  const { nodes, recording, iteration } = search;
  const earlier = node === NONE ? search.nodeOf[state] : nodes.state.lastIndexOf(state, node - 1);
  const [bound, nextBound] = [iteration, iteration + 1].map((one) => number(recording.iterations[one]?.[1] ?? Infinity));
  return {
    node: search.nameOf(nodes.state[search.focus]),
    children: search.successorsOf(search.time).map((child) => search.nameOf(child.state)).join(", "),
    child: state === NONE ? "" : search.nameOf(state),
    g: number(nodes.g[node]),
    score: node === NONE ? "" : scoreOf(search, node),
    earlier: number(nodes.g[earlier]),
    bound,
    nextBound,
  };
}

/** @param {Search} search The letter of its priority. */
export const priorityOf = ({ result, recording }) => (result.heuristic === null ? "g" : recording.byEstimate ? "h" : "f");

/** @type {(search: Search, node: number) => string} */
function scoreOf(search, node) {
  const { nodes, result: { algorithm, heuristic, weight } } = search;
  const [g, h, f, before] = [nodes.g[node], nodes.h[node], search.f(node), nodes.g[search.parent[node]]];
  if (algorithm === "iddfs") return `depth ${number(g)}`;
  if (heuristic === null) return `g = ${number(before)} + ${number(g - before)} = ${number(g)}`;
  if (algorithm === "greedy") return `h = ${number(h)}`;
  return `f = ${number(g)} + ${weight === undefined ? "" : `${weight} × `}${number(h)} = ${number(f)}`;
}
