import rushhour01 from "../../../../puzzles/rushhour01.txt";
import { blockEditor, BOARD, quotedTarget, RULES } from "./sliding-blocks.js";

/** @type {Game} */
export const rushhour = {
  gallery: [{ title: "Rush Hour", about: "With a better heuristic, A* explores fewer states.", methods: "astar:blocking astar:better", name: "rushhour01.txt", text: rushhour01 }],
  example: (puzzle) => [
    BOARD,
    `row = next(row for row in board if ${quotedTarget(puzzle)} in row)`,
    "# 1 until the red car is at the exit. Can you add the cars that block it?",
    `return int(row[-1] != ${quotedTarget(puzzle)})`,
  ],
  editor: (puzzle) => blockEditor(puzzle, true),
  shuffleSides: () => [5, 6],
  rules: RULES,
};
