// What the engine finds about one puzzle: its searches, and each value that a placeholder can name.

import { NONE } from "#page/data.js";
import { Search } from "#page/search.js";
import { number } from "#page/words.js";
import { quick } from "../engine.js";
import { methodsIn, runnable } from "../formats.js";
import { algorithmsFor, heuristicsFor, requestFor } from "../request.js";
import { unknown } from "./errors.js";

/** @typedef {import("./placeholders.js").Value} Value */

/** @type {(search: Search, states: number[], between: string) => string} */
const namesOf = (search, states, between) => states.map((state) => search.nameOf(state)).join(between);

/** @type {(search: Search, name: string) => number[]} The nodes of the state called `name`, oldest first. */
function nodesOf(search, name) {
  const names = Array.from(search.marks, (_, state) => search.nameOf(state));
  if (!names.includes(name)) throw unknown("state", name, names.length > 30 ? [] : names);
  return search.nodes.state.flatMap((state, node) => (names[state] === name ? [node] : []));
}

/** These are in a search's result, so they are right even if only its first steps were recorded. */
const IN_THE_RESULT = ["solved", "cost", "moves", "expanded", "generated", "reopened", "frontier", "estimate"];

/** @type {(facts: Facts, property: string) => Promise<boolean>} */
async function passesAudit(facts, property) {
  const audit = await facts.audit();
  if (audit.includes(`${property}: unknown`)) throw new Error(`the audit cannot tell whether this heuristic is ${property.toLowerCase()}; use a smaller puzzle`);
  return audit.includes(`${property}: yes`);
}

/** @type {Record<string, (search: Search, state: string) => Value>} */
const OF_A_SEARCH = {
  solved: ({ result }) => result.status === "solved",
  cost: ({ result }) => result.cost ?? Infinity,
  moves: ({ result }) => result.moves?.length ?? Infinity,
  path: (search) => namesOf(search, search.recording.path, " → "),
  order: (search) => namesOf(search, search.recording.removed.map((node) => search.nodes.state[node]), ", "),
  expanded: (search, state) => (state ? nodesOf(search, state).filter((node) => search.recording.removed.slice(0, search.result.expanded).includes(node)).length : search.result.expanded),
  generated: ({ result }) => result.generated,
  improved: ({ fate }) => fate.filter((letter) => letter === "i").length,
  reopened: ({ result }) => result.reopened,
  frontier: ({ result }) => result.peak_frontier,
  iterations: ({ roots }) => roots.length,
  bounds: ({ recording }) => recording.iterations.map(([, bound]) => number(bound ?? Infinity)).join(", "),
  estimate: ({ nodes }) => nodes.h[0] ?? Infinity,
  g: (search, state) => search.nodes.g[nodesOf(search, state).at(-1) ?? NONE] ?? Infinity,
  f: (search, state) => nodesOf(search, state).map((node) => search.f(node)).at(-1) ?? Infinity,
  ties: (search) => search.recording.removed.filter((_, step) => {
    search.seek(step);
    return search.frontier.length > 1 && search.f(search.frontier[0]) === search.f(search.frontier[1]);
  }).length,
};

/** @type {Record<string, (facts: Facts, names: string) => Value | Promise<Value>>} */
const OF_A_PUZZLE = {
  h: async (facts, name) => {
    if (facts.puzzle.picture.kind === "visit") throw new Error("a node has no h of its own, because h also depends on the places that are left");
    return (await facts.search("astar")).recording.estimates[facts.indexOf(name)] ?? Infinity;
  },
  distance: async (facts, name) => (await facts.searchFrom(name)).result.cost ?? Infinity,
  cost: (facts, ends) => {
    const [from, to] = facts.endsIn(ends);
    const costs = facts.edgesFrom(from).flatMap(({ name, cost }) => (name === to ? [cost] : []));
    if (costs.length === 0) throw new Error(`there is no edge from ${from} to ${to}`);
    return Math.min(...costs);
  },
  weight: async (facts) => (await facts.search("wastar")).result.weight ?? 1,
  admissible: (facts) => passesAudit(facts, "Admissible"),
  consistent: (facts) => passesAudit(facts, "Consistent"),
  audit: (facts) => facts.audit(),
};

/** @type {<T, R>(values: Record<string, (of: T, names: string) => R>, of: T, key: string, rest: string[]) => R} */
function apply(values, of, key, rest) {
  if (rest.length > 0 && values[key].length < 2) throw new Error(`nothing may follow "${key}", but here is ".${rest.join(".")}"`);
  return values[key](of, rest.join("."));
}

export class Facts {
  /** @param {Work} work It may have only one method. */
  static async of(work) {
    const { puzzle, mistake } = await quick.ask("read", { source: runnable(work) });
    if (!puzzle) throw new Error(`the puzzle cannot be read${mistake?.place ? `, at its line ${mistake.place.line}` : ""}: ${mistake?.message}`);
    const request = requestFor(work, puzzle);
    const { code, methods, ...question } = request;
    const replay = await quick.ask("replay", { ...question, methods: [methods[0], methods.at(-1)] }, code);
    return new Facts(work, puzzle, request, replay);
  }

  /**
   * @param {Work} work
   * @param {Puzzle} puzzle
   * @param {ReturnType<typeof requestFor>} request
   * @param {Replay} replay
   */
  constructor(work, puzzle, request, replay) {
    this.work = work;
    this.puzzle = puzzle;
    this.request = request;
    this.replay = replay;
    /** @type {Map<string, Promise<any>>} */
    this.answers = new Map();
  }

  /** The searches of its methods. They are new, so each caller has its own time. */
  searches() {
    return this.work.methods.map((_, side) => new Search(this.replay, this.replay.searches[side]));
  }

  /** @type {<T>(key: string, make: () => Promise<T>) => Promise<T>} */
  once(key, make) {
    if (!this.answers.has(key)) this.answers.set(key, make());
    return /** @type {Promise<any>} */ (this.answers.get(key));
  }

  /** @param {string} word One of its methods, or else any other. */
  search(word) {
    return this.once(word, async () => {
      const [wanted] = methodsIn(word);
      const side = this.request.methods.findIndex(({ algorithm, heuristic }) => algorithm === wanted.algorithm && ["", heuristic].includes(wanted.heuristic));
      return side >= 0 ? this.searches()[side] : (await strictFactsOf({ ...this.work, methods: [wanted] })).searches()[0];
    });
  }

  /** @param {string} name A cheapest path from that node of a graph. */
  searchFrom(name) {
    const options = { ...this.work.options, from: this.graph.names[this.indexOf(name)] };
    return this.once(`from ${name}`, async () => (await Facts.of({ ...this.work, options, methods: methodsIn("ucs"), rules: {} })).searches()[0]);
  }

  /** Whether the heuristic is admissible and consistent, in the audit's words. */
  audit() {
    const { source, methods } = this.request;
    const heuristic = methods.findLast((method) => method.heuristic)?.heuristic ?? this.puzzle.teaching;
    return this.once("the audit", async () => (await quick.ask("audit", { source, heuristic })).checks.filter((line) => /^(Admissible|Consistent)/.test(line)).join(". "));
  }

  get graph() {
    if (this.puzzle.scenery?.kind !== "graph") throw new Error("this needs a puzzle that is a graph");
    return this.puzzle.scenery;
  }

  /** @param {string} name */
  indexOf(name = "") {
    if (!this.graph.names.includes(name)) throw unknown("node", name, this.graph.names);
    return this.graph.names.indexOf(name);
  }

  /** @param {string} ends Two names with a dot between. A name may have dots too. */
  endsIn(ends) {
    const { names } = this.graph;
    const from = names.find((name) => ends.startsWith(`${name}.`) && names.includes(ends.slice(name.length + 1))) ?? ends.split(".")[0];
    return [from, ends.slice(from.length + 1)];
  }

  /** @param {string} name */
  edgesFrom(name) {
    const [{ edges, directed, names }, index] = [this.graph, this.indexOf(name)];
    return edges.flatMap(([from, to, cost]) => (from === index || (!directed && to === index) ? [{ name: names[from + to - index], cost }] : []));
  }

  /** @param {string} path Such as `astar.expanded` or `h.A`. */
  async value(path) {
    const [first, ...rest] = path.split(".");
    if (Object.hasOwn(OF_A_PUZZLE, first)) return apply(OF_A_PUZZLE, this, first, rest);
    if (rest.length === 0) throw unknown("value", first, [...Object.keys(OF_A_PUZZLE), "METHOD.VALUE"]);
    if (!Object.hasOwn(OF_A_SEARCH, rest[0])) throw unknown("value", rest[0], Object.keys(OF_A_SEARCH));
    const search = await this.search(first);
    if (search.recording.cut && !IN_THE_RESULT.includes(rest.join("."))) throw new Error(`${path} needs every step, but only the first ${number(search.steps)} are recorded; use a smaller puzzle`);
    return apply(OF_A_SEARCH, search, rest[0], rest.slice(1));
  }
}

/** @param {Work} work Its facts. A method that the workbench would replace with another is an error. */
export async function strictFactsOf(work) {
  const facts = await Facts.of(work);
  work.methods.forEach(({ algorithm, heuristic }, side) => {
    const used = facts.request.methods[side];
    if (used.algorithm !== algorithm) throw unknown("algorithm for this puzzle called", algorithm, algorithmsFor(facts.puzzle).map(({ name }) => name));
    if (heuristic && used.heuristic !== heuristic) throw unknown(`heuristic for ${algorithm} called`, heuristic, used.heuristic ? heuristicsFor(facts.puzzle, algorithm).map(({ name }) => name) : []);
  });
  return facts;
}
