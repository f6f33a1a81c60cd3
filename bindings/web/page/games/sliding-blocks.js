// What the games with cars or blocks share.

import { cellPiece } from "#page/board.js";
import { erase, targetOf, textOf, wall } from "../board-editor.js";
import { pieceAt } from "../pad.js";

export const BOARD = 'A list of rows, each a list of cells; "-" is empty.';
export const RULES = { metric: "A move is" };
/** Letters that have another meaning in some file format are left out. */
const LETTERS = [..."ABCDEFGHIJLMNPQRSTUVWYZabcdefghijlmnpqrstuwyz"];

/** @type {(puzzle: Puzzle) => string} A JSON string is a Python string too, so a label cannot become code. */
export const quotedTarget = ({ picture }) => JSON.stringify(targetOf(picture));

/** @type {(puzzle: Puzzle, hasCars: boolean, labels?: string[]) => BoardEditor | null} */
export function blockEditor({ picture: tray, options }, hasCars, labels = LETTERS) {
  if (tray.kind !== "tray") return null;
  const help = hasCars ? "Drag a car to move it, or click to turn it. Drag over empty cells to add one." : "Drag a block to move it, or over empty cells to add one.";
  return {
    tray,
    tools: {
      [hasCars ? "Cars" : "Blocks"]: [(before, trail) => (pieceAt(before, trail[0]) ? move(before, trail, hasCars) : add(before, trail, hasCars, labels)), help],
      Wall: [wall, "Drag over empty cells to build walls."],
      Erase: [erase, "Click a piece or a wall to erase it. The red piece cannot be erased."],
    },
    write: (made) => textOf(made, "-"),
    options: () => ({ ...(options.target && { target: options.target }) }),
    explicitOptions: { target: targetOf(tray) ?? "", size: `${tray.rows}x${tray.cols}` },
  };
}

/** @type {(tray: Tray, piece: Piece, others: Piece[]) => boolean} */
function fits({ rows, cols }, { row, col, ...size }, others) {
  /** @param {Piece} other */
  const overlaps = (other) => row < other.row + other.rows && other.row < row + size.rows && col < other.col + other.cols && other.col < col + size.cols;
  return row >= 0 && col >= 0 && row + size.rows <= rows && col + size.cols <= cols && !others.some(overlaps);
}

/** @type {(tray: Tray, trail: Cell[], hasCars: boolean) => Piece[]} */
function move(tray, trail, hasCars) {
  const held = /** @type {Piece} */ (pieceAt(tray, trail[0]));
  const others = tray.pieces.filter((piece) => piece !== held);
  const [firstRow, firstCol] = trail[0];
  const turns = hasCars && trail.length === 1 && held.role === "block";
  // It turns around the clicked cell, and shifts if it does not fit there.
  const turned = Array.from({ length: held.rows * held.cols }, (_, back) => {
    const [row, col] = held.rows === 1 ? [firstRow - back, firstCol] : [firstRow, firstCol - back];
    return { ...held, row, col, rows: held.cols, cols: held.rows };
  });
  const moved = trail.map(([row, col]) => ({ ...held, row: held.row + row - firstRow, col: held.col + col - firstCol })).reverse();
  return [...others, (turns ? turned : moved).find((piece) => fits(tray, piece, others)) ?? held];
}

/** @type {(tray: Tray, trail: Cell[], hasCars: boolean, labels: string[]) => Piece[]} */
function add(tray, trail, hasCars, labels) {
  const label = labels.find((one) => tray.pieces.every((piece) => piece.label !== one));
  const [firstRow, firstCol] = trail[0];
  // A click makes the shortest car that fits.
  const ends = hasCars && trail.length === 1 ? [[0, 1], [1, 0], [0, -1], [-1, 0]] : trail.map(([row, col]) => [row - firstRow, col - firstCol]).reverse();
  const spans = ends.map(([down, right]) => (!hasCars ? [down, right] : Math.abs(down) > Math.abs(right) ? [down, 0] : [0, right]));
  const made = spans.map(([down, right]) => ({
    ...cellPiece(label ?? "", "block", [firstRow + Math.min(down, 0), firstCol + Math.min(right, 0)]),
    rows: Math.abs(down) + 1,
    cols: Math.abs(right) + 1,
  }));
  const piece = made.find((one) => (!hasCars || one.rows * one.cols > 1) && fits(tray, one, tray.pieces));
  return piece && label ? [...tray.pieces, piece] : tray.pieces;
}
