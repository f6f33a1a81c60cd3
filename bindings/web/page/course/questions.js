// The kinds of exercise. Each makes its questions from the facts of a graph, and marks them with the engine's reasons.

import { counted, number, whyNext } from "#page/words.js";
import { quick } from "../engine.js";
import { sentence } from "../status.js";
import { priorityOf } from "./moments.js";

/**
 * @typedef {import("./facts.js").Facts} Facts
 *
 * @typedef {object} Question
 * @property {string} text
 * @property {[time: number, within: number]} shownAt
 * @property {string[]} choices If there are none, the answer is a number.
 * @property {(answer: string) => Promise<[isRight: boolean, why: string]>} mark
 *
 * @typedef {object} Kind
 * @property {import("./random-graph.js").Estimates} estimates
 * @property {string} method The default.
 * @property {(facts: Facts) => Promise<Question[]>} questionsOn There are none if the graph does not suit it.
 */

/** @type {(facts: Facts, text: string, mark: Question["mark"]) => Question[]} */
const aboutNodes = (facts, text, mark) => [{ text, shownAt: [0, 0], choices: facts.graph.names.toSorted(), mark }];

/** @type {(facts: Facts, name: string) => Promise<number>} */
const estimateOf = async (facts, name) => Number(await facts.value(`h.${name}`));

/** @type {Kind["questionsOn"]} */
async function nextNodes(facts) {
  const [[search], { source, methods: [method], rules }] = [facts.searches(), facts.request];
  const nameOf = (/** @type {number} */ node) => search.nameOf(search.nodes.state[node]);
  const order = search.recording.removed.map(nameOf);
  return order.flatMap((right, time) => {
    search.seek(time);
    // It is read when the next question is already there.
    const why = whyNext(search).replace(" is next:", " was next:");
    /** @type {Question["mark"]} */
    const mark = async (answer) => {
      if (answer === right) return [true, why];
      const { reason } = await quick.ask("predict", { source, method, rules, order: [...order.slice(0, time), answer] });
      // The engine calls every priority f.
      return [false, sentence(reason?.replace(/; successors are added .*/, "") ?? "").replaceAll(" f = ", ` ${priorityOf(search)} = `)];
    };
    const text = `So far, the search has expanded ${order.slice(0, time).join(", ")}. Which node does it remove from the frontier next?`;
    return time === 0 ? [] : [{ text, shownAt: [time, 0], choices: [...new Set(search.frontier.map(nameOf))].sort(), mark }];
  });
}

/** @type {Kind["questionsOn"]} */
async function overestimates(facts) {
  return aboutNodes(facts, "The heuristic overestimates at one node. Which node is it?", async (name) => {
    const [h, distance, path] = [await estimateOf(facts, name), Number(await facts.value(`distance.${name}`)), (await facts.searchFrom(name)).result.moves ?? []];
    const truth = path.length === 0 ? `${name} is the goal, so its true distance is ${distance}` : `The cheapest path from ${name} is ${[name, ...path].join(" → ")}, which costs ${distance}`;
    return [h > distance, `${truth}. The estimate h(${name}) = ${h} is ${h > distance ? "higher" : "not higher"} than that.`];
  });
}

/** @type {Kind["questionsOn"]} */
async function inconsistencies(facts) {
  if (await facts.value("consistent")) return [];
  return aboutNodes(facts, "At one node n, h(n) > cost + h(child) for some child. Which node is n?", async (name) => {
    const h = await estimateOf(facts, name);
    const sums = await Promise.all(facts.edgesFrom(name).map(async ({ name: child, cost }) => {
      const next = await estimateOf(facts, child);
      return { isBroken: h > cost + next, text: `${cost} + h(${child}) = ${cost + next}` };
    }));
    const broken = sums.find(({ isBroken }) => isBroken);
    return broken ? [true, `h(${name}) = ${h}, which is more than ${broken.text}.`] : [false, `h(${name}) = ${h}. No child gives a lower sum: ${sums.map(({ text }) => text).join("; ")}.`];
  });
}

/** @type {Kind["questionsOn"]} */
async function nextBounds(facts) {
  const [search] = facts.searches();
  const { nodes, roots, recording: { iterations, generated } } = search;
  const nameOf = (/** @type {number} */ node) => search.nameOf(nodes.state[node]);
  return iterations.slice(1).map(([time, next], index) => {
    const [bound, right] = [iterations[index][1] ?? 0, next ?? 0];
    const cutOff = search.fate.flatMap((fate, node) => (fate === "c" && node > roots[index] && node < roots[index + 1] ? [node] : []));
    const lowest = nameOf(cutOff.find((node) => search.f(node) === right) ?? 0);
    const list = cutOff.map((node) => `${nameOf(node)} (g ${number(nodes.g[node])}, h ${number(nodes.h[node])})`.replaceAll(" ", "\u00a0")).join(", ");
    /** @type {Question["mark"]} */
    const mark = async (answer) => {
      if (Number(answer) === right) return [true, `With bound ${bound}, the lowest f that was cut off was ${right}, at ${lowest}.`];
      if (Number(answer) < right) return [false, `Each node that was cut off has f = g + h over ${answer}. With that bound, the search would reach nothing new.`];
      return [false, `${lowest} was cut off with an f below ${answer}. A bound that is too high can accept a solution that is not the cheapest.`];
    };
    const text = `The iteration with bound ${bound} found no goal. It cut off ${counted(cutOff.length, "node")}: ${list}. What is the next bound?`;
    return { text, shownAt: [time - 1, generated[time - 1] + 1], choices: [], mark };
  });
}

/** @type {Record<string, Kind>} */
export const KINDS = {
  order: { estimates: "consistent", method: "astar", questionsOn: nextNodes },
  overestimate: { estimates: "overestimate", method: "astar", questionsOn: overestimates },
  inconsistent: { estimates: "inconsistent", method: "astar", questionsOn: inconsistencies },
  bound: { estimates: "consistent", method: "idastar", questionsOn: nextBounds },
};
