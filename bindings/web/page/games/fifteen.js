import { cellPiece } from "#page/board.js";
import fifteen01 from "../../../../puzzles/fifteen01.txt";
import fifteen02 from "../../../../puzzles/fifteen02.txt";
import fifteen04 from "../../../../puzzles/fifteen04.txt";
import { textOf } from "../board-editor.js";
import { pieceAt } from "../pad.js";

const HELP = "Drag a tile onto another to swap them. One swap makes a board unsolvable, and a second swap makes it solvable again.";

/** @type {Game} */
export const fifteen = {
  gallery: [
    { title: "The Eight Puzzle", about: "It is small, so you can follow each step.", methods: "bfs astar", name: "fifteen01.txt", text: fifteen01 },
    { title: "Two heuristics for tiles", about: "Compare misplaced tiles with Manhattan distance.", methods: "astar:displaced astar:manhattan", name: "fifteen02.txt", text: fifteen02 },
    { title: "The Fifteen Puzzle", about: "IDA* uses less memory than A*, but repeats work.", methods: "astar:manhattan idastar:manhattan", name: "fifteen04.txt", text: fifteen04 },
    { title: "Bidirectional search", about: "Two shallow searches explore fewer states than one deep search.", methods: "bfs bidirectional:zero", name: "fifteen02.txt", text: fifteen02 },
  ],
  example: () => [
    "A list of rows of numbers; 0 is the blank.",
    "tiles = [tile for row in board for tile in row]",
    "# The number of misplaced tiles. How far is each from its goal cell?",
    "return sum(tile not in (0, at) for at, tile in enumerate(tiles, 1))",
  ],
  editor: ({ picture: tray }) => (tray.kind === "tray" ? { tray, tools: { Swap: [swap, HELP] }, write: (made) => textOf(made, "0") } : null),
  // A goal that is given as a board has only one size.
  shuffleSides: ({ options }) => (/\d/.test(options.goal ?? "") ? [] : [2, 3, 4, 5]),
  playHelp: "Click a tile to slide it. The arrow keys and the buttons below move the blank.",
  rules: { goal: "Goal" },
};

/** @type {Tool} */
function swap(tray, trail) {
  const ends = [trail[0], trail[trail.length - 1]];
  const held = ends.map((cell) => pieceAt(tray, cell));
  return tray.pieces.map((tile) => (held.includes(tile) ? cellPiece(tile.label, "tile", ends[1 - held.indexOf(tile)]) : tile));
}
