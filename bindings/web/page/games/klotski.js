import klotski02 from "../../../../puzzles/klotski02.txt";
import { blockEditor, BOARD, quotedTarget, RULES } from "./sliding-blocks.js";

/** @type {Game} */
export const klotski = {
  gallery: [{ title: "Klotski", about: "Here the heuristic helps very little.", methods: "bfs astar", name: "klotski02.txt", text: klotski02 }],
  example: (puzzle) => [
    BOARD,
    `low = max(r for r, row in enumerate(board) if ${quotedTarget(puzzle)} in row)`,
    "# The rows that the big block must move down. Can you add the columns?",
    "return len(board) - 1 - low",
  ],
  editor: (puzzle) => blockEditor(puzzle, false),
  rules: RULES,
};
