// What the program recorded. `lab/trace/recording.rs`, `observed.rs`, `boards.rs` and `plan.rs` describe each field.

/**
 * @typedef {{label: string, role: string, row: number, col: number, rows: number, cols: number}} Piece
 * @typedef {{side: "up" | "down" | "left" | "right", offset: number, width: number}} Exit
 * @typedef {{kind: "tray", rows: number, cols: number, pieces: Piece[], exit: Exit | null}} Tray
 * @typedef {[number, string]} TextLine
 * @typedef {{kind: "map", rows: string[], goal: [number, number]}} MapScenery
 * @typedef {{kind: "graph", names: string[], edges: [number, number, number][], directed: boolean,
 *   goals: number[]}} GraphScenery
 * @typedef {MapScenery | GraphScenery} Scenery
 * @typedef {Tray | {kind: "text", text: string} | {kind: "cell", row: number, col: number} |
 *   {kind: "node", index: number} | {kind: "visit", index: number, left: number[]}} Picture
 * @typedef {[number, number]} Point
 * @typedef {{isBrief: boolean, bounds: number[], nodes: number[][], edges: [Point[], Point][]}} Plan
 * @typedef {{names: string[][], labels: string[], hasPositions: boolean, ways: Plan[]}} Plans
 *
 * @typedef {object} Boards
 * @property {Scenery | null} scenery
 * @property {string | null} terrain
 * @property {Picture} start
 * @property {[number, number][]} places
 * @property {boolean} named
 * @property {(Piece | TextLine)[]} parts
 * @property {number[][]} changes
 *
 * @typedef {{source: string, game: string, algorithm: string, heuristic: string | null,
 *   weight?: number, width?: number, goal_test?: string, status: string, limit?: string, message?: string, optimal: boolean,
 *   cost: number | null, moves: string[] | null, notation?: string, explored: number, expanded: number,
 *   generated: number, reopened: number, peak_frontier: number}} Result
 *
 * @typedef {object} Recording
 * @property {Result} record
 * @property {"low-h" | "fifo" | "lifo" | "name" | "path" | "listed"} tieBreak
 * @property {boolean} lazy
 * @property {boolean} skipsCopies
 * @property {string} rules
 * @property {string} title
 * @property {string} nextNode
 * @property {string | null} cause
 * @property {boolean} cut
 * @property {Record<"state" | "action" | "g" | "h" | "order", number[]> & {relabelled: Point[], f: number[] | null}} nodes
 * @property {number} goals
 * @property {[number, number, number][]} meetings
 * @property {number[]} seen
 * @property {number[]} removed
 * @property {number[]} generated
 * @property {string} fates
 * @property {number[]} skipped
 * @property {number[]} copies
 * @property {number[]} solutions
 * @property {[number, number][]} dropped
 * @property {[number, number, boolean][]} returns
 * @property {boolean} twoFrontiers
 * @property {boolean} byEstimate
 * @property {[number, number | null][]} iterations
 * @property {number[]} path
 * @property {number[]} film
 * @property {(number | null)[]} estimates
 * @property {{verdict: string, outcome: string, notes: string[], wrongAt: number | null} | null} commentary For a student's search.
 *
 * @typedef {{boards: Boards, moves: string[], searches: Recording[], plans: Plans | null}} Replay
 */

/** @param {Boards} boards */
export const stateCountOf = ({ places, changes }) => Math.max(places.length, changes.length);

/** Means no state, or no node. */
export const NONE = -1;

/**
 * The pieces or lines of a board: the changes from the start to it, each of which toggles a part.
 * @param {Boards} boards
 * @param {number} state
 */
function partsOf({ changes, parts }, state) {
  /** @type {Set<number>} */
  const present = new Set();
  for (let at = state; ; at = changes[at][0]) {
    for (const part of changes[at].slice(1)) if (!present.delete(part)) present.add(part);
    if (at === 0) return [...present].map((part) => parts[part]);
  }
}

/**
 * @param {Boards} boards
 * @param {number} number That of a state, or of a node's own picture.
 * @returns {Picture}
 */
export function pictureOf(boards, number) {
  const { scenery, start, places } = boards;
  if (scenery?.kind === "graph") return { kind: "node", index: places[number][0] };
  if (scenery?.kind === "map") return { kind: "cell", row: places[number][0], col: places[number][1] };
  if (start.kind === "tray") {
    const pieces = /** @type {Piece[]} */ (partsOf(boards, number));
    // A board of labelled cells may be larger than the start.
    const rows = pieces.reduce((most, piece) => Math.max(most, piece.row + piece.rows), start.rows);
    const cols = pieces.reduce((most, piece) => Math.max(most, piece.col + piece.cols), start.cols);
    return { ...start, rows, cols, pieces };
  }
  const lines = /** @type {TextLine[]} */ (partsOf(boards, number));
  return { kind: "text", text: lines.sort((a, b) => a[0] - b[0]).map((line) => line[1]).join("\n") };
}

/**
 * Whether two pictures are the same, labels and all.
 * @param {Boards} boards
 * @param {number} one
 * @param {number} other
 */
export function lookAlike(boards, one, other) {
  if (one === other) return true;
  const parts = new Set(partsOf(boards, one));
  return partsOf(boards, other).every((part) => parts.has(part));
}

/**
 * The name of a state that has one of its own.
 * @param {Boards} boards
 * @param {number} state
 */
export function ownName(boards, state) {
  const { scenery, places, named } = boards;
  if (scenery?.kind === "graph") return scenery.names[places[state][0]];
  if (scenery?.kind === "map") return `r${places[state][0]}c${places[state][1]}`;
  return named ? /** @type {TextLine} */ (partsOf(boards, state)[0])[1] : null;
}
