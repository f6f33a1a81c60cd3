// The pseudocode of each algorithm, as the engine runs it under the default rules.

/**
 * @typedef {object} Subject What a line is about. The numbers are those of `child`, or else of `node`.
 * @property {string} node
 * @property {string} children
 * @property {string} child
 * @property {string} g
 * @property {string} score What the frontier is sorted by, with its sum.
 * @property {string} earlier The g of the path to the child that was known before.
 * @property {string} bound
 * @property {string} nextBound
 *
 * @typedef {[at: string, text: string, says?: (subject: Subject) => string]} Line
 *   `at` is when the line is lit: a moment in `moments.js`, or the letter of a successor's fate. Without `says`, the viewer's own words are used.
 */

/** @type {Line} It is shown only if a search has a dead end. */
const DEAD_END = ["d", "if h(child) is infinite: skip it", ({ child }) => `The heuristic says that no goal can be reached from ${child}, so it is skipped.`];

/** @type {(lines: Line[]) => Line[]} */
const indented = (lines) => lines.map(([at, text, says]) => [at, `\t${text}`, says]);

/** @type {(first: string, forChild: Line[]) => Line[]} */
const loop = (first, forChild) => [
  ["loop", "while frontier is not empty:"],
  ...indented([
    ["remove", `node ← remove ${first}`, ({ node }) => `${node} is removed from the frontier.`],
    ["goal", "if node is a goal: return its path", ({ node }) => `${node} is not a goal, so the search goes on.`],
    ["expand", "for each child of node:", ({ node, children }) => (children ? `${node} is expanded. Each child is generated in turn: ${children}.` : `${node} has no children.`)],
    ...indented(forChild),
  ]),
];

/** @type {(frontier: string, first: string, forChild: Line[]) => Line[]} */
const withFrontier = (frontier, first, forChild) => [["start", `frontier ← ${frontier} with the start`], ...loop(first, forChild), ["failure", "return failure"]];

/** @type {Line[]} */
const FIRST_PATH = [
  ["a", "if child is new: add it to frontier", ({ child }) => `${child} is new, so it is added to the frontier.`],
  ["s", "else: skip it", ({ child }) => `${child} was reached before, so it is skipped.`],
];

/** @type {Line[]} */
const CHEAPEST_PATH = [
  DEAD_END,
  ["a", "if child is new: add it to frontier", ({ child, score }) => `${child} is new, so it is added to the frontier, with ${score}.`],
  ["s", "else if its g is not lower: skip it", ({ child, earlier }) => `${child} was reached before, with g = ${earlier}. This path is not cheaper, so it is skipped.`],
];

/** @type {Line[2]} */
const replaced = ({ child, g, earlier }) => `${child} is in the frontier with g = ${earlier}. This path is cheaper, with g = ${g}, so it replaces that one.`;

/** @param {string} priority */
const informed = (priority) => withFrontier("a priority queue", `the lowest ${priority}`, [
  ...CHEAPEST_PATH,
  ["i", "else if it is in frontier: replace it", replaced],
  ["r", "else: reopen it", ({ child, g, earlier }) => `${child} was expanded with g = ${earlier}. This path is cheaper, with g = ${g}, so ${child} goes back to the frontier.`],
]);

/** @type {(first: string, measure: string) => Line[]} */
const iterative = (first, measure) => [
  ["", `bound ← ${first}`],
  ["", "repeat:"],
  ...indented([
    ["start", "frontier ← a stack with the start"],
    ...loop("the deepest in frontier", [
      ["s", "if child is a repeat: skip it", ({ child }) => `${child} is on this path already, or has a path that is as good, so it is skipped.`],
      DEAD_END,
      ["c", `else if its ${measure} > bound: cut it off`, ({ child, score, bound }) => `${child} has ${score}. That is over the bound of ${bound}, so it is cut off.`],
      ["a", "else: add it to frontier", ({ child, score, bound }) => `${child} has ${score}. That is within the bound of ${bound}, so it is added.`],
    ]),
    ["failure", "if nothing was cut off: return failure"],
    ["bound", `bound ← the lowest ${measure} that was cut off`, ({ nextBound }) => `The frontier is empty. The lowest ${measure} that was cut off is ${nextBound}, so that is the next bound.`],
  ]),
];

/** @type {Record<string, Line[] | undefined>} */
export const PSEUDOCODE = {
  bfs: withFrontier("a queue", "the oldest in frontier", FIRST_PATH),
  dfs: withFrontier("a stack", "the newest in frontier", FIRST_PATH),
  ucs: withFrontier("a priority queue", "the lowest g", [...CHEAPEST_PATH, ["i", "else: replace it in frontier", replaced]]),
  greedy: informed("h"),
  astar: informed("f = g + h"),
  wastar: informed("f = g + weight × h"),
  iddfs: iterative("0", "depth"),
  idastar: iterative("h(start)", "f"),
};
