// Sorts the states that either search saw into layers, by their moves from the start.

import { NONE } from "./data.js";

/** @typedef {{depth: number, states: number[]}} Layer */

/** Beyond this, as after a depth-first search, the deeper layers take several depths each. */
const MOST_LAYERS = 160;

/**
 * The layers, each in order from top to bottom.
 *
 * That order means nothing to a search, so it is chosen to make a clear picture. The smaller search's solution
 * is in the middle, and what that search reached lies around it. Apart from that, states follow
 * their parents, which keeps edges from crossing.
 * @param {Search[]} searches
 * @returns {Layer[]}
 */
export function layersOf(searches) {
  const { depth, parent } = shallowestPaths(searches);
  const deepest = depth.reduce((a, b) => Math.max(a, b));
  const exact = deepest < MOST_LAYERS ? deepest : MOST_LAYERS / 2;
  const stride = Math.ceil((deepest - exact) / (MOST_LAYERS - exact));
  /** @type {Layer[]} */
  const sparse = [];
  depth.forEach((moves, state) => {
    if (moves === NONE) return;
    const index = moves <= exact ? moves : exact + Math.ceil((moves - exact) / stride);
    sparse[index] ??= { depth: moves, states: [] };
    sparse[index].depth = Math.min(sparse[index].depth, moves);
    sparse[index].states.push(state);
  });

  const layers = sparse.flat();
  const closeness = closenessTo(searches.reduce((one, other) => (one.steps < other.steps ? one : other)));
  const height = new Float32Array(depth.length);
  for (const layer of layers) {
    layer.states.sort((a, b) => height[parent[a]] - height[parent[b]] || a - b);
    /** @type {number[]} */
    let ordered = [];
    for (const wanted of [3, 2, 1, 0]) {
      const shell = layer.states.filter((state) => closeness[state] === wanted);
      // If the count is odd, the middle state goes to the side that its parent is on.
      const isAbove = height[parent[shell[shell.length >> 1]]] < height[parent[ordered[ordered.length >> 1]]];
      const half = (shell.length + Number(isAbove)) >> 1;
      ordered = shell.slice(0, half).concat(ordered, shell.slice(half));
    }
    layer.states = ordered;
    ordered.forEach((state, index) => (height[state] = (index + 0.5) / ordered.length - 0.5));
  }
  return layers;
}

/**
 * For each state, the fewest moves in which either search reached it, and from where.
 * @param {Search[]} searches
 */
function shallowestPaths(searches) {
  const stateCount = searches[0].marks.length;
  const depth = new Int32Array(stateCount).fill(NONE);
  const parent = new Int32Array(stateCount);
  depth[0] = 0;
  for (const search of searches) {
    search.nodes.state.forEach((state, node) => {
      if (search.isBackward[node]) return;
      if (depth[state] !== NONE && depth[state] <= search.depth[node]) return;
      depth[state] = search.depth[node];
      parent[state] = search.nodes.state[search.parent[node]];
    });
    // A solution may lie beyond the end of the recording.
    search.recording.path.forEach((state, moves, path) => {
      if (depth[state] === NONE) [depth[state], parent[state]] = [moves, path[moves - 1]];
    });
  }
  // What only a search from the goals saw lies as far from the solution's end as it is from a goal.
  for (const search of searches.filter(({ isBidirectional }) => isBidirectional)) {
    const deepest = search.depth.reduce((most, moves) => Math.max(most, moves), 0);
    const end = search.recording.path.length > 0 ? search.recording.path.length - 1 : 2 * deepest + 2;
    search.nodes.state.forEach((state, node) => {
      if (depth[state] === NONE) depth[state] = Math.max(1, end - search.depth[node]);
    });
  }
  return { depth, parent };
}

/**
 * For each state: 3 on the solution of `search`, 2 if it was removed, 1 if it was queued, else 0.
 * @param {Search} search
 */
function closenessTo({ nodes, recording, marks }) {
  const closeness = new Uint8Array(marks.length);
  for (const state of nodes.state) closeness[state] = 1;
  for (const node of recording.removed) closeness[nodes.state[node]] = 2;
  for (const state of recording.path) closeness[state] = 3;
  return closeness;
}
