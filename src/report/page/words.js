// What the page says about a search.

import { lookAlike, NONE } from "./data.js";
import { BACK_EXPANDED, CUT_OFF, DROPPED, EARLIER, EXPANDED } from "./search.js";

/** Each letter of a recording's `fates`, as a trace calls it. */
const FATES = { a: "added", i: "improved", r: "reopened", c: "cut off", x: "rejected", s: "skipped", d: "dead end", t: "cost overflow" };
const MOST_NAMES = 30;

/** Costs are recorded to six places, so equal sums can differ by this much. */
const ROUNDING = 3e-6;

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const SMALL_NUMBERS = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });

/** @param {number} value */
export function number(value) {
  return (value < 1 ? SMALL_NUMBERS : NUMBERS).format(value);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${number(count)} ${count === 1 ? noun : plural}`;
}

/**
 * The steps and the pushes of a solution, in a game whose player walks and pushes. A push is a capital letter.
 * @param {Search} search
 */
export function walkOf({ result: { notation }, replay }) {
  const { start } = replay.boards;
  if (notation === undefined || start.kind !== "tray" || !start.pieces.some(({ role }) => role === "player")) return null;
  return { steps: notation.length, pushes: notation.replace(/[a-z]/g, "").length };
}

/**
 * The length of a solution, in what its search counts.
 * @param {Search} search
 */
export function lengthOf(search) {
  const { result } = search;
  const moves = result.moves ?? [];
  if (walkOf(search) === null) return counted(moves.length, "move");
  return moves.join("") === result.notation ? counted(moves.length, "step") : counted(moves.length, "push", "pushes");
}

/** @param {Search} search */
export function methodOf(search) {
  const { result } = search;
  if (search.replay.searches[0].commentary) return search.recording.title;
  const weight = result.weight === undefined ? "" : ` (×${result.weight})`;
  const width = result.width === undefined ? "" : ` (width ${number(result.width)})`;
  const heuristic = result.heuristic === null || (search.isBidirectional && result.heuristic === "zero") ? "" : ` with ${result.heuristic}`;
  return `${search.recording.title}${weight}${width}${heuristic}`;
}

/** @param {Search} search */
export function outcomeOf(search) {
  const { result, recording } = search;
  if (recording.commentary) return recording.commentary.outcome;
  if (result.moves === null) return result.status === "unsolvable" ? "unsolvable" : "stopped";
  const moves = lengthOf(search);
  const costsAreLengths = search.replay.searches.every(({ record }) => record.moves === null || record.cost === record.moves.length);
  return costsAreLengths ? moves : `${moves}, cost ${number(result.cost ?? 0)}`;
}

/** @param {Search} search */
export function statusOf(search) {
  if (search.isOver) return outcomeOf(search);
  if (search.time === search.steps) return "recording ends here";
  const bound = search.recording.iterations[search.iteration][1];
  if (search.result.algorithm === "dls") return `depth limit ${number(bound ?? 0)}`;
  return bound === null ? "searching" : `iteration ${search.iteration + 1}, bound ${number(bound)}`;
}

/**
 * Why the next node is next, or why none is.
 * @param {Search} search
 */
export function whyNext(search) {
  const { result, focus } = search;
  if (search.recording.commentary) return search.recording.commentary.notes[search.time];
  if (search.isOver && result.status === "unsolvable") {
    return `There is no solution: ${result.message ?? "the frontier is empty"}.`;
  }
  if (search.isOver && !search.isSolved) return `Stopped: ${search.recording.cause ?? result.message}.`;
  if (search.isSecret && !search.isOver) return "Which node is next? Click it, in the picture or the frontier.";
  if (focus === NONE) return "The frontier is empty.";
  const name = search.nameOf(search.nodes.state[focus]);
  if (search.isSolved) {
    const proof = result.optimal ? "No solution is cheaper." : "A cheaper solution may exist.";
    if (search.isBidirectional) return `The two searches met at ${name}, which gives a solution of ${outcomeOf(search)}. ${proof}`;
    if (result.algorithm === "dfbnb") return `The search ends with its best solution: ${outcomeOf(search)}. ${proof}`;
    return `${name} is a goal, so the search ends with a solution of ${outcomeOf(search)}. ${proof}`;
  }
  const remarks = { copy: " It is a copy of a state that was expanded, so it will be dropped.", reopened: " It was reopened, so it will be expanded again.", "backed up": " This f is a backed-up value, so its successors will be generated again.", improved: "", "": "" };
  return `${name} is next: ${reasonFor(search, focus)}${remarks[search.tagOf(focus)]}`;
}

/**
 * @param {Search} search
 * @param {number} node
 */
function reasonFor(search, node) {
  const [g, h, f] = [search.nodes.g[node], search.nodes.h[node], search.f(node)].map(number);
  const bound = number(search.recording.iterations[search.iteration][1] ?? 0);
  if (search.isBidirectional) {
    const unsure = search.meeting ? ` The two searches have met, but a solution cheaper than ${number(search.meeting[2])} may exist.` : "";
    return `it is the turn of the ${search.turn ? "backward" : "forward"} search, where its f = ${f} is the lowest.${tieOf(search)}${unsure}`;
  }
  if (search.roots.includes(node)) {
    if (search.iteration === 0) return "it is the start, and the only node in the frontier.";
    if (search.result.algorithm === "annealing") return "the search has found no goal, so it starts again.";
    return `no goal was within the previous bound, so the search starts again with bound ${bound}.`;
  }
  if (search.endsEarly) return "it is a goal, and goals are tested as they are generated.";
  switch (search.result.algorithm) {
    case "bfs":
      return `it entered the frontier first. BFS expands all nodes at depth ${search.depth[node]} before any deeper node.`;
    case "dfs":
      if (["name", "path"].includes(search.recording.tieBreak)) return "it is the first by name of the deepest nodes.";
      if (search.recording.tieBreak === "listed") return "it is listed first of the deepest nodes.";
      return "it was added last. DFS always expands the newest node.";
    case "iddfs":
    case "dls":
      return `it is on top of the stack, and its depth, ${g}, is within the bound of ${bound}.`;
    case "idastar":
      return `it is on top of the stack, and f = ${g} + ${h} = ${f} is within the bound of ${bound}.`;
    case "ucs":
      return `its path, with g = ${g}, is the cheapest in the frontier.${tieOf(search)}`;
    case "greedy":
      return `its h = ${h} is the lowest in the frontier.${tieOf(search)}`;
    case "astar":
    case "wastar": {
      const weighted = search.result.weight === undefined ? h : `${search.result.weight} × ${h}`;
      return `its f = ${g} + ${weighted} = ${f} is the lowest in the frontier.${tieOf(search)}`;
    }
    case "rbfs":
      return `its f = ${f} is the lowest of all the nodes that RBFS remembers.`;
    case "dfbnb":
      return `of the deepest nodes, its f = ${g} + ${h} = ${f} is the lowest.`;
    case "beam":
      return `of the nodes that are left at depth ${search.depth[node]}, its h = ${h} is the lowest.`;
    case "hill-climbing":
      return `of the successors of ${search.nameOf(search.nodes.state[search.parent[node]])} that are left, its h = ${h} is the lowest.`;
    case "annealing":
      if (search.fate[node] === "b") return "the search did not move, so it tries another random successor.";
      return `it was picked at random, and ${search.nodes.h[node] > search.nodes.h[search.recording.removed[search.time - 1]] ? "was accepted by chance, although its h is higher" : "its h is not higher"}.`;
    default:
      return `${search.recording.nextNode}.`;
  }
}

/**
 * Why the first node of the frontier comes before the second, if their priorities are equal.
 * @param {Search} search
 */
function tieOf(search) {
  const [first, second] = search.frontier;
  if (second === undefined || search.f(second) > search.f(first) + ROUNDING * Math.min(1, search.f(first))) return "";
  const { tieBreak } = search.recording;
  const tie = ` It ties with ${search.nameOf(search.nodes.state[second])}, but`;
  if (tieBreak === "low-h" && search.nodes.h[first] < search.nodes.h[second]) {
    return `${tie} has the lower h.`;
  }
  if (tieBreak === "path") return `${tie} its path comes first by name.`;
  if (tieBreak === "name" && search.nodes.state[first] !== search.nodes.state[second]) return `${tie} comes first by name.`;
  return `${tie} ${tieBreak === "lifo" ? "entered the frontier later" : "entered the frontier earlier"}.`;
}

/**
 * What the previous step did, as its row of a trace says.
 * @param {Search} search
 */
export function lastStep(search) {
  const step = search.time - 1;
  if (step < 0 || (search.isSolved && search.solutions.has(step))) return "";
  const node = search.recording.removed[step];
  const name = search.nameOf(search.nodes.state[node]);
  if (search.copies.has(step)) return `Last step: dropped a copy of ${name}, which was expanded already.`;
  const [successors, backedUp] = [search.successorsOf(step), search.backedUpIn(step)];
  /** @type {(node: number, f?: number) => string} */
  const scored = (one, f = search.f(one)) => `${search.nameOf(search.nodes.state[one])}(${number(f)})`;
  const groups = [
    ...Object.entries(FATES).flatMap(([letter, word]) => {
      return groupOf(word, successors.filter(({ fate }) => fate === letter), (one) => (one.node === NONE ? search.nameOf(one.state) : scored(one.node)));
    }),
    // RBFS drops all the successors of each node that it backs up, so naming those nodes is enough.
    ...groupOf("dropped", backedUp.length > 0 ? [] : (search.droppedIn.get(step) ?? []), ([, one]) => scored(one)),
    ...groupOf("backed up", backedUp, (one) => scored(one.node, one.f)),
  ];
  const [when, state = 0, cost = 0] = search.meeting ?? [];
  if (when === step) groups.push(`the two searches meet at ${search.nameOf(state)}: cost ${number(cost)}`);
  if (search.solutions.has(step)) return `${[`Last step: ${name} is a goal, with cost ${number(search.nodes.g[node])}`, ...groups].join("; ")}.`;
  return `Last step: expanded ${name}; ${groups.join("; ") || "it has no successors"}.`;
}

/** @type {<T>(word: string, items: T[], nameOf: (item: T) => string) => string[]} It is empty if there are no items. */
function groupOf(word, items, nameOf) {
  const more = items.length > MOST_NAMES ? ` and ${number(items.length - MOST_NAMES)} more` : "";
  return items.length === 0 ? [] : [`${word} ${items.slice(0, MOST_NAMES).map(nameOf).join(", ")}${more}`];
}

/** @param {Search} search */
export function cutNotice({ recording, result, steps }) {
  if (!recording.cut) return "";
  return `Only the first ${number(steps)}${recording.skipsCopies ? "" : ` of ${number(result.explored)}`} steps are shown.`;
}

/**
 * What `search` knows of `state` now, in two lines.
 * @param {Search} search
 * @param {number} state
 * @param {number} shown The picture of it that is shown. A move that has other labels is not named.
 * @param {number} meant Which of its nodes, as the frontier may have several. It is used only while it is in the frontier.
 */
export function factsOf(search, state, shown, meant) {
  const isInFrontier = search.isInFrontier(meant);
  const node = isInFrontier ? meant : search.nodeOf[state];
  if (node === NONE) return ["not reached", "\u00a0"];
  const { g, h, action } = search.nodes;
  const { boards, moves } = search.replay;
  const isGoal = search.isSolved && !search.isBidirectional && node === search.focus;
  const marks = { [DROPPED]: "dropped", [EARLIER]: "reached in an earlier iteration", [CUT_OFF]: search.lossOf(node), [EXPANDED]: "expanded", [BACK_EXPANDED]: "expanded by the backward search" };
  const status = isGoal ? "the goal" : (!isInFrontier && marks[search.marks[state]]) || ["in the frontier", search.tagOf(node)].filter(Boolean).join(", ");
  const estimate = search.result.heuristic === null ? "" : `,\u00a0h\u00a0${number(h[node])},\u00a0f\u00a0${number(search.f(node))}`;
  const parent = search.parent[node];
  const move = !boards.named && !search.isBackward[node] && lookAlike(boards, search.pictureOf(node), shown) ? ` by ${moves[action[node]]}` : "";
  const origin = parent === NONE ? (search.isBackward[node] ? "a goal" : "the start") : `from ${search.nameOf(search.nodes.state[parent])}${move}`;
  const name = boards.named ? "" : `${search.nameOf(state)}, `;
  return [`${name}${status}: g\u00a0${number(g[node])}${estimate}`, origin];
}
