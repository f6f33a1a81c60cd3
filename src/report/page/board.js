// One board, as a picture: pieces in a tray, a part of a map, or text.

import { shape } from "./dom.js";

/** None is dark or red, as the target is. */
const BLOCK_COLOURS = [
  "#8ec5f4", "#f7d35e", "#8fd6b4", "#c7b1f2", "#f9b479", "#7fd5de",
  "#e9b3d6", "#c3d977", "#d8c3a0", "#a9b8f0", "#b9c4d0", "#fbe9a2",
];
/** How much of a map is shown each way. */
const MAP_WINDOW = 15;

export class Board {
  /**
   * @param {HTMLElement} holder
   * @param {string} label
   */
  constructor(holder, label) {
    this.svg = holder.appendChild(shape("svg", { role: "img", "aria-label": label }));
    /** @type {Map<string, SVGElement>} Pieces are kept from board to board, so that they slide. */
    this.pieces = new Map();
    /** The size and exit of the tray that is drawn. */
    this.frame = "";
    /** It only grows, so that the font size does not change at every move. */
    this.textWidth = 7;
  }

  /**
   * @param {Picture} picture
   * @param {Scenery | null} scenery
   */
  show(picture, scenery = null) {
    if (picture.kind === "tray") this.showTray(picture);
    else if (picture.kind === "text") this.showText(picture.text.split("\n"));
    else if (picture.kind === "cell" && scenery?.kind === "map") this.showTray(windowOn(scenery, [picture.row, picture.col]));
    else if (picture.kind === "node" && scenery?.kind === "graph") this.showText(scenery.names[picture.index].match(/.{1,18}/gsu) ?? []);
    else if (picture.kind === "visit" && scenery?.kind === "graph") this.showText(`At ${scenery.names[picture.index]}. ${leftIn(picture, scenery)}`.match(/\S.{0,23}(?= |$)|\S{24}/gsu) ?? []);
  }

  /** @param {string[]} lines */
  showText(lines) {
    this.frame = "";
    const longest = lines.reduce((most, line) => Math.max(most, [...line].length), 0);
    this.textWidth = Math.max(this.textWidth, longest * 0.6 + 1.6);
    const [width, height] = [this.textWidth, lines.length * 1.4 + 1.4];
    const x = lines.length === 1 ? (width - longest * 0.6) / 2 : 0.8;
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.replaceChildren(
      shape("rect", { class: "gap", width, height, rx: 0.4 }),
      ...lines.map((line, row) => shape("text", { class: "lines", x, y: 1.4 * (row + 1), "font-size": 1 }, line)),
    );
  }

  /** @param {Tray} tray */
  showTray(tray) {
    const frame = JSON.stringify([tray.rows, tray.cols, tray.exit]);
    if (frame !== this.frame) this.drawEmptyTray(tray);
    this.frame = frame;
    const left = this.pieces;
    this.pieces = new Map();
    for (const piece of tray.pieces) {
      let key = `${piece.rows} ${piece.cols} ${piece.label}`;
      if (piece.role === "wall" || piece.role === "goal" || this.pieces.has(key)) key += `\n${piece.row} ${piece.col}`;
      const drawn = left.get(key) ?? this.svg.appendChild(drawPiece(piece));
      left.delete(key);
      drawn.setAttribute("class", piece.role);
      drawn.style.transform = `translate(${piece.col}px, ${piece.row}px)`;
      this.pieces.set(key, drawn);
    }
    for (const drawn of left.values()) drawn.remove();
  }

  /** @param {Tray} tray */
  drawEmptyTray({ rows, cols, exit }) {
    const [up, down, left, right] = ["up", "down", "left", "right"].map((side) => (exit?.side === side ? 0.6 : 0.22));
    this.svg.setAttribute("viewBox", `${-left} ${-up} ${cols + left + right} ${rows + up + down}`);
    const across = Array.from({ length: rows - 1 }, (_, row) => `M0 ${row + 1}H${cols}`);
    const upright = Array.from({ length: cols - 1 }, (_, col) => `M${col + 1} 0V${rows}`);
    this.pieces.clear();
    this.svg.replaceChildren(
      shape("rect", { class: "floor", x: -0.11, y: -0.11, width: cols + 0.22, height: rows + 0.22, rx: 0.22 }),
      shape("path", { class: "cell-lines", d: [...across, ...upright].join("") }),
    );
    if (exit === null) return;
    const middle = exit.offset + exit.width / 2;
    const sides = { up: [middle, 0, -90], down: [middle, rows, 90], left: [0, middle, 180], right: [cols, middle, 0] };
    const [x, y, angle] = sides[exit.side];
    const gap = shape("rect", { class: "gap", y: -exit.width / 2, width: 0.2, height: exit.width });
    const arrow = shape("path", { class: "arrow", d: "M0.2 -0.28L0.56 0L0.2 0.28z" });
    this.svg.append(shape("g", { class: "exit", transform: `translate(${x} ${y}) rotate(${angle})` }, gap, arrow));
  }
}

/** @param {Piece} piece */
function drawPiece({ label, role, rows, cols }) {
  if (role === "wall") return shape("g", {}, shape("rect", { width: cols + 0.02, height: rows + 0.02 }));
  if (role === "goal") return shape("g", {}, shape("circle", { cx: 0.5, cy: 0.5, r: 0.18 }));
  const body = role === "player" ? shape("circle", { cx: 0.5, cy: 0.5, r: 0.42 }) : shape("rect", { x: 0.06, y: 0.06, width: cols - 0.12, height: rows - 0.12, rx: 0.17 });
  if (role === "block" || role === "cell") body.setAttribute("fill", colourOf(label));
  const size = Math.min(/^[SG]$/.test(label) ? 0.65 : 0.5, (1.3 * cols) / [...label].length);
  return shape("g", {}, body, shape("text", { x: cols / 2, y: rows / 2, "font-size": size }, label));
}

/**
 * A piece has the same colour on every board.
 * @param {string} label
 */
function colourOf(label) {
  const sum = [...label].reduce((total, letter) => (10 * total + (letter.codePointAt(0) ?? 0)) % BLOCK_COLOURS.length, 0);
  return BLOCK_COLOURS[sum];
}

/** @type {(picture: {left: number[]}, graph: {names: string[]}) => string} */
export const leftIn = ({ left }, { names }) => (left.length === 0 ? "No place is left to visit." : `Left to visit: ${left.map((node) => names[node]).join(", ")}.`);

/** @type {(label: string, role: string, cell: number[]) => Piece} */
export const cellPiece = (label, role, [row, col]) => ({ label, role, row, col, rows: 1, cols: 1 });

/**
 * The part of `map` around `place`, as a tray.
 * @param {MapScenery} map
 * @param {number[]} place
 * @returns {Tray}
 */
export function windowOn(map, place, side = MAP_WINDOW) {
  const whole = [map.rows.length, map.rows[0].length];
  const [rows, cols] = whole.map((size) => Math.min(size, side));
  const [top, left] = [rows, cols].map((size, axis) => Math.max(0, Math.min(place[axis] - (size >> 1), whole[axis] - size)));
  const pieces = [];
  for (let row = top; row < top + rows; row++) {
    for (let col = left; col < left + cols; col++) {
      const isGoal = row === map.goal[0] && col === map.goal[1];
      const role = row === place[0] && col === place[1] ? "target" : isGoal ? "tile" : map.rows[row][col] === "#" && "wall";
      if (role) pieces.push(cellPiece(isGoal ? "G" : "", role, [row - top, col - left]));
    }
  }
  return { kind: "tray", rows, cols, pieces, exit: null };
}
