// What a drag does to a board, and the text of the board that it makes. The engine judges the rest.

import { pieceAt } from "./pad.js";

/**
 * @typedef {import("#page/data.js").Tray} Tray
 * @typedef {import("#page/data.js").Piece} Piece
 * @typedef {import("./pad.js").Cell} Cell
 * @typedef {(tray: Tray, trail: Cell[]) => Piece[]} Tool It returns the pieces after the drag.
 * @typedef {{tray: Tray, tools: Record<string, [Tool, string]>, write: (tray: Tray) => string,
 *   options?: (tray: Tray) => Record<string, string>}} Sketch Each tool has a name and a line of help. `options` say what the text cannot.
 */

/** The cells of a larger board are too small to point at. */
const LARGEST_SIDE = 64;
/** Without those that mean something else in some form of file. */
const LETTERS = [..."ABCDEFGHIJLMNPQRSTUVWYZabcdefghijlmnpqrstuwyz"];

/**
 * How `puzzle` is edited by dragging, if it is.
 * @param {import("./engine.js").Puzzle} puzzle
 * @param {string[]} texts All that it was read from.
 * @returns {Sketch | null}
 */
export function sketchOf({ game, picture: tray, scenery, file }, texts) {
  if (scenery?.kind === "map") {
    if (Math.max(scenery.rows.length, scenery.rows[0].length) > LARGEST_SIDE) return null;
    const ground = texts.map((text) => groundOf(text, scenery.rows)).find(Boolean);
    return ground?.some((row) => row.includes("W")) ? withWater(mapSketch(file), ground) : mapSketch(file);
  }
  if (tray.kind !== "tray") return null;
  if (game === "sokoban") return sokobanSketch(tray);
  if (game === "fifteen") {
    return { tray, tools: { Swap: [swap, "Drag a tile onto another to swap the two. One swap makes a board unsolvable, and a second mends it."] }, write: (made) => textOf(made, "0") };
  }
  const [isLot, labels] = [game !== "klotski", game === "traffic" ? Array.from({ length: 2048 }, (_, at) => String(at + 1)) : LETTERS];
  /** @type {Tool} */
  const moveOrAdd = (before, trail) => (pieceAt(before, trail[0]) ? move(before, trail, isLot) : add(before, trail, isLot, labels));
  const help = isLot ? "Drag a car to move it, or click to turn it. Drag over empty cells to add one." : "Drag a block to move it, or over empty cells to add one.";
  return {
    tray,
    tools: { [isLot ? "Cars" : "Blocks"]: [moveOrAdd, help], Wall: [wall, "Drag over empty cells to build walls."], Erase: [erase, "Click what should go. The red one stays."] },
    write: (made) => textOf(made, "-"),
  };
}

/** @type {(label: string, role: string, cell: Cell) => Piece} */
const single = (label, role, [row, col]) => ({ label, role, row, col, rows: 1, cols: 1 });

/** @type {(tray: Tray, piece: Piece, others: Piece[]) => boolean} */
function fits({ rows, cols }, { row, col, ...size }, others) {
  /** @param {Piece} other */
  const meets = (other) => row < other.row + other.rows && other.row < row + size.rows && col < other.col + other.cols && other.col < col + size.cols;
  return row >= 0 && col >= 0 && row + size.rows <= rows && col + size.cols <= cols && !others.some(meets);
}

/** @type {(tray: Tray, trail: Cell[], isLot: boolean) => Piece[]} */
function move(tray, trail, isLot) {
  const held = /** @type {Piece} */ (pieceAt(tray, trail[0]));
  const others = tray.pieces.filter((piece) => piece !== held);
  const [firstRow, firstCol] = trail[0];
  const turns = isLot && trail.length === 1 && held.role === "block";
  // It turns about the cell that was clicked, and slides along if that makes room.
  const turned = Array.from({ length: held.rows * held.cols }, (_, back) => {
    const [row, col] = held.rows === 1 ? [firstRow - back, firstCol] : [firstRow, firstCol - back];
    return { ...held, row, col, rows: held.cols, cols: held.rows };
  });
  const moved = trail.map(([row, col]) => ({ ...held, row: held.row + row - firstRow, col: held.col + col - firstCol })).reverse();
  return [...others, (turns ? turned : moved).find((piece) => fits(tray, piece, others)) ?? held];
}

/** @type {(tray: Tray, trail: Cell[], isLot: boolean, labels: string[]) => Piece[]} */
function add(tray, trail, isLot, labels) {
  const label = labels.find((one) => tray.pieces.every((piece) => piece.label !== one));
  const [firstRow, firstCol] = trail[0];
  // A click makes the shortest car that has room.
  const ends = isLot && trail.length === 1 ? [[0, 1], [1, 0], [0, -1], [-1, 0]] : trail.map(([row, col]) => [row - firstRow, col - firstCol]).reverse();
  const spans = ends.map(([down, right]) => (!isLot ? [down, right] : Math.abs(down) > Math.abs(right) ? [down, 0] : [0, right]));
  const made = spans.map(([down, right]) => ({
    ...single(label ?? "", "block", [firstRow + Math.min(down, 0), firstCol + Math.min(right, 0)]),
    rows: Math.abs(down) + 1,
    cols: Math.abs(right) + 1,
  }));
  const piece = made.find((one) => (!isLot || one.rows * one.cols > 1) && fits(tray, one, tray.pieces));
  return piece && label ? [...tray.pieces, piece] : tray.pieces;
}

/** @type {Tool} */
function swap(tray, trail) {
  const ends = [trail[0], trail[trail.length - 1]];
  const held = ends.map((cell) => pieceAt(tray, cell));
  return tray.pieces.map((tile) => (held.includes(tile) ? single(tile.label, "tile", ends[1 - held.indexOf(tile)]) : tile));
}

/** @type {Tool} */
function wall(tray, trail) {
  const pieces = tray.pieces.filter((piece) => piece.role !== "ground" || !trail.some(([row, col]) => piece.row === row && piece.col === col));
  for (const cell of trail) if (!pieceAt({ ...tray, pieces }, cell)) pieces.push(single("#", "wall", cell));
  return pieces;
}

/** @type {Tool} */
function erase(tray, trail) {
  const touched = trail.map((cell) => pieceAt(tray, cell));
  return tray.pieces.filter((piece) => !touched.includes(piece) || !["wall", "block"].includes(piece.role));
}

/** @type {(tray: Tray, empty: string) => string} */
function textOf({ rows, cols, pieces }, empty) {
  const width = Math.max(...pieces.map(({ label }) => label.length));
  const cells = Array.from({ length: rows }, () => Array(cols).fill(empty.padStart(width)));
  for (const { label, row, col, ...size } of pieces) {
    for (const line of cells.slice(row, row + size.rows)) line.fill(label.padStart(width), col, col + size.cols);
  }
  return cells.map((line) => `${line.join(" ")}\n`).join("");
}

/**
 * A level needs as many boxes as goals, so they come and go in pairs.
 * @param {Tray} level
 * @returns {Sketch}
 */
function sokobanSketch(level) {
  /** @type {Record<string, string>} */
  const roles = { "#": "wall", ".": "goal", $: "tile", "*": "placed_tile", "@": "player", "+": "player" };
  /** @param {Tray} tray */
  const marksOf = (tray) => Array.from({ length: tray.rows }, (_, row) => Array.from({ length: tray.cols }, (__, col) => pieceAt(tray, [row, col])?.label ?? " "));
  /** @type {(edit: (marks: string[][], trail: Cell[]) => void) => Tool} */
  const tool = (edit) => (tray, trail) => {
    const marks = marksOf(tray);
    edit(marks, trail);
    return marks.flatMap((line, row) => line.flatMap((mark, col) => (mark === " " ? [] : [single(mark, roles[mark], [row, col])])));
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

/**
 * A maze, or terrain: there each cell has a cost, which is kept under whatever stands on it.
 * @param {string} drawing
 * @returns {Sketch}
 */
function mapSketch(drawing) {
  const isTerrain = /\d/.test(drawing);
  const cells = drawing.split("\n").map((line) => (isTerrain ? line.trim().split(/ +/) : [...line]));
  /** @type {Record<string, string | undefined>} */
  const roles = { "#": "wall", S: "target", "@": "target", G: "tile" };
  const pieces = cells.flatMap((line, row) =>
    line.flatMap((cell, col) => (cell === "." ? [] : [single(roles[cell[0]] ? cell[0] : cell, roles[cell[0]] ?? "ground", [row, col])])),
  );
  /** @type {(letter: string) => Tool} */
  const place = (letter) => (tray, trail) => {
    const cell = trail[trail.length - 1];
    const under = pieceAt(tray, cell);
    if (under && "SG@".includes(under.label)) return tray.pieces;
    const rest = tray.pieces.filter((piece) => piece !== under && piece.label !== letter);
    const other = letter === "S" ? "G" : "S";
    return [...rest.map((piece) => (piece.label === "@" ? { ...piece, label: other } : piece)), single(letter, roles[letter] ?? "", cell)];
  };
  /** @type {Tool} */
  const paint = (tray, trail) => {
    const first = pieceAt(tray, trail[0]);
    if (first?.role === "target" || first?.role === "tile") return place(first.label === "G" ? "G" : "S")(tray, trail);
    return (first?.role === "wall" ? erase : wall)(tray, trail);
  };
  /** @param {Tray} tray */
  const write = (tray) => {
    const costs = cells.map((line) => line.map((cell) => (isTerrain ? cell.replace(/\D/g, "") || "1" : "")));
    const made = costs.map((line) => line.map((cost) => cost || "."));
    for (const { label, role, row, col } of tray.pieces) {
      made[row][col] = role === "wall" || role === "ground" ? label : label + costs[row][col];
    }
    return made.map((line) => `${line.join(isTerrain ? " " : "")}\n`).join("");
  };
  const help = "Drag to paint walls, or from a wall to erase. Drag S or G to move it.";
  /** @type {(more: number) => Tool} */
  const price = (more) => (tray, trail) =>
    tray.pieces.map((piece) => {
      const isTouched = piece.role === "ground" && trail.some(([row, col]) => piece.row === row && piece.col === col);
      return isTouched ? { ...piece, label: String(Math.max(1, Number(piece.label) + more)) } : piece;
    });
  /** @type {Sketch["tools"]} */
  const brushes = isTerrain ? { Costlier: [price(1), "Drag over cells to add 1 to their cost."], Cheaper: [price(-1), "Drag over cells to take 1 off."] } : {};
  return { tray: { kind: "tray", rows: cells.length, cols: cells[0].length, pieces, exit: null }, tools: { Paint: [paint, help], ...brushes }, write };
}

/**
 * The cells of the Moving AI map in `text`, if that is the map whose walls `rows` show. A scenario may have scaled it.
 * @param {string} text
 * @param {string[]} rows
 */
function groundOf(text, rows) {
  const lines = text.split(/^\W*map\W*?$/m)[1]?.split(/[\r\n]+/).map((line) => line.trim()).filter((line) => /^[.GS@OTW#]+$/.test(line));
  if (!lines?.length) return undefined;
  const cells = rows.map((row, y) => [...row].map((_, x) => lines[Math.floor((y * lines.length) / rows.length)][Math.floor((x * lines[0].length) / row.length)]));
  const isShown = (/** @type {string} */ open) => cells.every((line, y) => line.every((cell, x) => open.includes(cell) === (rows[y][x] === ".")));
  return isShown(".GS") || isShown("W") ? cells : undefined;
}

/**
 * Only a Moving AI map can hold water, so it is written as one, and its start and goal as options.
 * @param {Sketch} sketch Of the part of the map that the start is in: the ground, or the water.
 * @param {string[][]} ground
 * @returns {Sketch}
 */
function withWater(sketch, ground) {
  const ends = sketch.tray.pieces.filter(({ role }) => role !== "wall");
  const rest = ground.flatMap((line, row) =>
    line.flatMap((cell, col) => (".GS".includes(cell) || pieceAt({ ...sketch.tray, pieces: ends }, [row, col]) ? [] : [cell === "W" ? single("~", "water", [row, col]) : single("#", "wall", [row, col])])),
  );
  /** @param {Tray} tray */
  const write = (tray) => {
    const walls = new Set(tray.pieces.filter(({ role }) => role === "wall").map(({ row, col }) => `${row} ${col}`));
    /** @type {(cell: string, isWall: boolean) => string} A cell that was not edited keeps its letter. */
    const letter = (cell, isWall) => (cell === "W" || "@OT#".includes(cell) === isWall ? cell : isWall ? "@" : ".");
    const lines = ground.map((line, row) => line.map((cell, col) => letter(cell, walls.has(`${row} ${col}`))).join(""));
    return `type octile\nheight ${tray.rows}\nwidth ${tray.cols}\nmap\n${lines.join("\n")}\n`;
  };
  /** @type {(tray: Tray, letter: string) => string} */
  const placeOf = ({ pieces }, letter) => pieces.filter(({ label }) => label === letter || label === "@").map(({ row, col }) => `${col},${row}`)[0];
  return { ...sketch, tray: { ...sketch.tray, pieces: [...rest, ...ends] }, write, options: (tray) => ({ from: placeOf(tray, "S"), to: placeOf(tray, "G") }) };
}
