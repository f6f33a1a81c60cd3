import { cellPiece } from "#page/board.js";
import sokoban02 from "../../../../puzzles/sokoban02.xsb";
import { pieceAt } from "../pad.js";

/** @type {Game} */
export const sokoban = {
  gallery: [{ title: "Sokoban", about: "A heuristic that detects dead ends explores fewer states.", methods: "astar:manhattan astar:deadlocks", name: "sokoban02.xsb", text: sokoban02 }],
  example: () => [
    '{"player": [x, y], "boxes": [...], "goals": [...], "rows": [...]}',
    "# The number of boxes that are not on a goal. How far is each from a goal?",
    'return sum(box not in board["goals"] for box in board["boxes"])',
  ],
  editor: ({ picture }) => (picture.kind === "tray" ? levelEditor(picture) : null),
  rules: { metric: "A move is" },
};

/**
 * A level needs as many boxes as goals, so they are added and removed in pairs.
 * @param {Tray} level
 * @returns {BoardEditor}
 */
function levelEditor(level) {
  /** @type {Record<string, string>} */
  const roles = { "#": "wall", ".": "goal", $: "tile", "*": "placed_tile", "@": "player", "+": "player" };
  /** @param {Tray} tray */
  const marksOf = (tray) => Array.from({ length: tray.rows }, (_, row) => Array.from({ length: tray.cols }, (__, col) => pieceAt(tray, [row, col])?.label ?? " "));
  /** @type {(edit: (marks: string[][], trail: Cell[]) => void) => Tool} */
  const tool = (edit) => (tray, trail) => {
    const marks = marksOf(tray);
    edit(marks, trail);
    return marks.flatMap((line, row) => line.flatMap((mark, col) => (mark === " " ? [] : [cellPiece(mark, roles[mark], [row, col])])));
  };
  // What each mark becomes when it gains a box, the player or a goal. Read backwards, it loses one.
  const [BOX, PLAYER, GOAL] = [[" .", "$*"], [" .", "@+"], [" $@", ".*+"]];
  /** @type {(marks: string[][], cell: Cell, from: string, to: string) => boolean} */
  const turn = (marks, [row, col], from, to) => from.includes(marks[row][col]) && Boolean((marks[row][col] = to[from.indexOf(marks[row][col])]));
  const carry = tool((marks, trail) => {
    const [without, within] = [BOX, PLAYER, GOAL].find(([, kinds]) => kinds.includes(marks[trail[0][0]][trail[0][1]])) ?? ["", ""];
    if (turn(marks, trail[0], within, without)) trail.findLast((cell) => turn(marks, cell, without, within));
  });
  const build = tool((marks, trail) => {
    const [from, to] = marks[trail[0][0]][trail[0][1]] === "#" ? "# " : " #";
    for (const cell of trail) turn(marks, cell, from, to);
  });
  const pair = tool((marks, trail) => {
    const [first, last] = [trail[0], trail[trail.length - 1]];
    const [[boxFrom, boxTo], [goalFrom, goalTo]] = BOX[1].includes(marks[first[0]][first[1]]) ? [BOX.toReversed(), GOAL.toReversed()] : [BOX, GOAL];
    if (turn(marks, first, boxFrom, boxTo) && !turn(marks, last, goalFrom, goalTo)) turn(marks, first, boxTo, boxFrom);
  });
  return {
    tray: level,
    tools: {
      Move: [carry, "Drag a box, a goal or the player."],
      Wall: [build, "Drag to paint walls, or from a wall to erase."],
      Box: [pair, "Drag from the floor to add a box and its goal, or from a box to a goal to remove both."],
    },
    write: (tray) => marksOf(tray).map((line) => `${line.join("").trimEnd()}\n`).join(""),
  };
}
