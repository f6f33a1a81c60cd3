import { FIRST_PUZZLE } from "./first.js";
import { blockEditor, BOARD, RULES } from "./sliding-blocks.js";

/** @type {Game} */
export const traffic = {
  gallery: [{ title: "Traffic Jam", about: "A* explores about a quarter as many states as BFS.", methods: "bfs astar", ...FIRST_PUZZLE }],
  example: () => [
    BOARD,
    'top = next(r for r, row in enumerate(board) if "0" in row)',
    "# Car 0 needs this many moves. Can you add the cars that block it?",
    "return top",
  ],
  editor: (puzzle) => blockEditor(puzzle, true, Array.from({ length: 2048 }, (_, at) => String(at + 1))),
  shuffleSides: () => [5, 6],
  rules: RULES,
};
