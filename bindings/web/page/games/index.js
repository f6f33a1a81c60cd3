// What the playground knows about each game, beyond what the engine tells it. No file outside this folder names a game.
//
// A game needs no file here. Without one, it is edited as text, played from the list of legal moves, and searched.

import { fileOfGame } from "../formats.js";
import { fifteen } from "./fifteen.js";
import { graph } from "./graph.js";
import { grid } from "./grid.js";
import { klotski } from "./klotski.js";
import { python } from "./python.js";
import { rushhour } from "./rushhour.js";
import { sokoban } from "./sokoban.js";
import { traffic } from "./traffic.js";

/**
 * @typedef {{title: string, about: string, methods: string, name: string, text: string, game?: string, files?: Record<string, string>, index?: number, picture?: string}} Card
 *   A puzzle in the gallery. `methods` has two words, each `algorithm` or `algorithm:heuristic`.
 *
 * @typedef {object} Game
 * @property {Card[]} [gallery]
 * @property {(puzzle: Puzzle) => string[]} [example] An example heuristic: what its `board` is, and then its lines of Python.
 * @property {(puzzle: Puzzle, texts: string[]) => BoardEditor | null} [editor] `texts` are the puzzle's files.
 * @property {(puzzle: Puzzle, onEdit: (text: string) => Promise<void>) => {controls: Node[], text: string} | null} [form] For a puzzle with no board. `text` is the unedited puzzle.
 * @property {(puzzle: Puzzle) => number[]} [shuffleSides] The sides of the square boards that Shuffle offers. It needs an `editor`.
 * @property {string} [playHelp]
 * @property {Record<string, string>} [rules] A label for each option that changes the game, and not how its text is read.
 * @property {string[]} [hiddenOptions]
 * @property {RegExp} [namedFile] Matches the name of a file that a puzzle's text can refer to.
 * @property {(file: {name: string, text: string}, puzzleText: string) => boolean} [isOptionFile] Whether `file` is for the game's option that takes a file.
 * @property {(reading: Reading) => boolean} [isInScript] Whether a Python script holds a puzzle.
 */

/** @type {Record<string, Game>} In the order of the gallery. */
export const GAMES = { traffic, rushhour, fifteen, klotski, sokoban, grid, graph, python };

/** @type {(name: string | null | undefined) => Game} */
export const gameOf = (name) => (fileOfGame(name ?? "") ? python : GAMES[name ?? ""]) ?? {};
