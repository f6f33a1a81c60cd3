// Editing a board by dragging: the interface, and the tools that several games use. The engine checks the result.

import { cellPiece } from "#page/board.js";
import { pieceAt } from "./pad.js";

/**
 * @typedef {(tray: Tray, trail: Cell[]) => Piece[]} Tool It returns the pieces after the drag.
 *
 * @typedef {object} BoardEditor
 * @property {Tray} tray
 * @property {Record<string, [Tool, string]>} tools Each has a name and a line of help.
 * @property {(tray: Tray) => string} write
 * @property {(tray: Tray) => Record<string, string>} [options] What the written text cannot say.
 * @property {Record<string, string>} [explicitOptions] Added only if the text is read wrongly without them.
 */

/** @type {(picture: Picture) => string | undefined} The label of the piece that must reach the goal. */
export const targetOf = (picture) => (picture.kind === "tray" ? picture.pieces.find(({ role }) => role === "target")?.label : undefined);

/** @type {(trail: number[][], piece: Piece) => boolean} */
export const isGroundOn = (trail, piece) => piece.role === "ground" && trail.some(([row, col]) => piece.row === row && piece.col === col);

/** @type {Tool} */
export const wall = (tray, trail) => fill(tray, trail, "#", "wall");

/** @type {(tray: Tray, trail: Cell[], label: string, role: string) => Piece[]} Puts a piece on each free cell of the trail. */
export function fill(tray, trail, label, role) {
  const pieces = tray.pieces.filter((piece) => !isGroundOn(trail, piece));
  for (const cell of trail) if (!pieceAt({ ...tray, pieces }, cell)) pieces.push(cellPiece(label, role, cell));
  return pieces;
}

/** @type {Tool} */
export function erase(tray, trail) {
  const touched = trail.map((cell) => pieceAt(tray, cell));
  return tray.pieces.filter((piece) => !touched.includes(piece) || !["wall", "block"].includes(piece.role));
}

/** @type {(tray: Tray, empty: string) => string} */
export function textOf({ rows, cols, pieces }, empty) {
  const width = Math.max(...pieces.map(({ label }) => label.length));
  const cells = Array.from({ length: rows }, () => Array(cols).fill(empty.padStart(width)));
  for (const { label, row, col, ...size } of pieces) {
    for (const line of cells.slice(row, row + size.rows)) line.fill(label.padStart(width), col, col + size.cols);
  }
  return cells.map((line) => `${line.join(" ")}\n`).join("");
}
