// Small graphs for exercises. The same seed gives the same graphs in every browser.

/** Two columns of three nodes lie between S and G. */
const POSITIONS = [[0, 1], [1, 2], [1, 1], [1, 0], [2, 2], [2, 1], [2, 0], [3, 1]];
const [START, GOAL] = [0, 7];
/** A graph has at most one edge of each group, so no two edges cross. */
const EDGES = [[[0, 1]], [[0, 2]], [[0, 3]], [[1, 4]], [[2, 5]], [[3, 6]], [[4, 7]], [[5, 7]], [[6, 7]], [[1, 2]], [[2, 3]], [[4, 5]], [[5, 6]], [[1, 5], [2, 4]], [[2, 6], [3, 5]]];
const SHARE_OF_EDGES = 0.7;
const SPACING = [100, 75];

/**
 * @typedef {(least: number, most: number) => number} Random It returns a whole number.
 * @typedef {"consistent" | "inconsistent" | "overestimate"} Estimates The last two are consistent except at one node.
 */

/** @type {(seed: number) => Random} Mulberry32. */
export function randomFrom(seed) {
  let state = seed;
  return (least, most) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return least + (((mixed ^ (mixed >>> 14)) >>> 0) % (most - least + 1));
  };
}

/** @param {number[][]} edges Each node's distance to the goal. */
function distancesOver(edges) {
  const distances = POSITIONS.map((_, node) => (node === GOAL ? 0 : Infinity));
  for (const [from, to, cost] of POSITIONS.flatMap(() => edges)) {
    distances[from] = Math.min(distances[from], distances[to] + cost);
    distances[to] = Math.min(distances[to], distances[from] + cost);
  }
  return distances;
}

/**
 * The file of a connected graph. The children of each node are in alphabetical order.
 * @param {Random} random
 * @param {number} highestCost
 * @param {Estimates} kind
 * @returns {string}
 */
export function randomGraph(random, highestCost, kind) {
  const edges = EDGES.filter(() => random(1, 100) <= 100 * SHARE_OF_EDGES).map((group) => [...group[random(0, group.length - 1)], random(1, highestCost)]);
  const distances = distancesOver(edges);
  if (distances.includes(Infinity)) return randomGraph(random, highestCost, kind);
  // The distances in a relaxed problem are consistent.
  const estimates = distancesOver(edges.map(([from, to, cost]) => [from, to, random(1, cost)]));
  const odd = random(START + 1, GOAL - 1);
  if (kind !== "consistent") estimates[odd] = distances[odd] + (kind === "overestimate" ? random(1, 4) : 0);

  const letters = [..."ABCDEF"];
  const names = POSITIONS.map((_, node) => (node === START ? "S" : node === GOAL ? "G" : letters.splice(random(0, letters.length - 1), 1)[0]));
  const named = edges.map(([from, to, cost]) => [...[names[from], names[to]].sort(), cost]).sort();
  /** @param {unknown[]} values */
  const byName = (values) => Object.fromEntries(names.map((name, node) => [name, values[node]]));
  const positions = byName(POSITIONS.map(([x, y]) => [x * SPACING[0], y * SPACING[1]]));
  return JSON.stringify({ start: "S", goals: ["G"], directed: false, edges: named, estimates: byName(estimates), positions });
}
