// What every way of drawing a search shares: its colours, and how states and paths are marked.

import { NONE } from "./data.js";
import { element } from "./dom.js";
import { BACK_EXPANDED, BACK_FRONTIER, CUT_OFF, DROPPED, EARLIER, EXPANDED, FRONTIER, UNSEEN } from "./search.js";

/**
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {ReturnType<typeof readTheme>} Theme
 * @typedef {{width: number, height: number, theme: Theme}} Frame
 * @typedef {{x: Float32Array, y: Float32Array, states: number[]}} Spots
 *
 * @typedef {object} Stage One layout, on which both searches are drawn.
 * @property {(pen: Pen, search: Search, ringed: number) => void} draw
 * @property {Spots} spots Where each state is.
 * @property {number} reach How near a click must be to pick a state.
 * @property {{left: number, top: number, cell: number}} [cells] Of a map: its corner, and the side of a cell.
 * @property {boolean} [isSmall] Whether it is too small to read.
 * @property {number[]} [size] Its width and height, if it needs more room than the frame has.
 */

/** The stylesheet's colours and font, as they are now. */
export function readTheme() {
  const probe = document.body.appendChild(element("span"));
  /** @param {string} name */
  const colour = (name) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const { fontFamily, fontSize } = getComputedStyle(document.body);
  const theme = {
    marks: ["unseen", "unseen", "earlier", "cut-off", "expanded", "frontier", "back-expanded", "back-frontier"].map(colour),
    card: colour("card"),
    ink: colour("ink"),
    soft: colour("soft"),
    edge: colour("edge"),
    wall: colour("wall"),
    ring: colour("ring"),
    tray: colour("tray"),
    font: fontFamily,
    rem: parseFloat(fontSize),
  };
  probe.remove();
  return theme;
}

/** An image with one pixel a cell. Filling it is far quicker than drawing a shape for each state. */
export class Raster {
  /**
   * @param {number} cols
   * @param {number} rows
   * @param {Theme} theme
   */
  constructor(cols, rows, theme) {
    this.pen = penOf(Object.assign(element("canvas"), { width: cols, height: rows }));
    this.image = this.pen.createImageData(cols, rows);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.colours = theme.marks.map(pixelOf);
  }

  /**
   * Colours each state's cell by its mark.
   * @param {number[]} states
   * @param {Int32Array} cellOf
   * @param {Uint8Array} marks
   */
  mark(states, cellOf, marks) {
    for (const state of states) this.pixels[cellOf[state]] = this.colours[marks[state]];
  }

  /**
   * @param {Pen} pen
   * @param {number} left
   * @param {number} top
   * @param {number} cell
   */
  draw(pen, left, top, cell) {
    this.pen.putImageData(this.image, 0, 0);
    pen.imageSmoothingEnabled = cell * devicePixelRatio < 0.99;
    pen.drawImage(this.pen.canvas, left, top, this.image.width * cell, this.image.height * cell);
  }
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (pen === null) throw new Error("this browser cannot draw");
  return pen;
}

/** @param {string} colour As `rgb(1, 2, 3)`. */
export function pixelOf(colour) {
  const [red, green, blue] = (colour.match(/\d+/g) ?? []).map(Number);
  return new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0];
}

/**
 * A dot for each state: small if it is unseen, hollow if it is cut off, and a diamond if it is on the frontier.
 * @param {Pen} pen
 * @param {Spots} spots
 * @param {Uint8Array} marks
 * @param {number} radius
 * @param {Theme} theme
 */
export function drawDots(pen, { x, y, states }, marks, radius, theme) {
  for (const mark of [UNSEEN, DROPPED, EARLIER, CUT_OFF, EXPANDED, BACK_EXPANDED, FRONTIER, BACK_FRONTIER]) {
    const size = radius * [0.75, 1, 1, 1, 1, 1.3, 1, 1.3][mark];
    pen.fillStyle = theme.marks[mark];
    for (const state of states) {
      if (marks[state] !== mark) continue;
      pen.beginPath();
      if (mark === FRONTIER || mark === BACK_FRONTIER) {
        for (const [right, down] of [[0, -size], [size, 0], [0, size], [-size, 0]]) {
          pen.lineTo(x[state] + right, y[state] + down);
        }
      } else {
        pen.arc(x[state], y[state], size, 0, 2 * Math.PI);
        if (mark === CUT_OFF) pen.arc(x[state], y[state], size / 2, 2 * Math.PI, 0, true);
      }
      pen.fill();
    }
  }
}

/**
 * The solution in a bold line, or until then the path to the next node in a thin one.
 * @param {Pen} pen
 * @param {Spots} spots
 * @param {Search} search
 * @param {number} bead The radius of a state.
 * @param {Theme} theme
 */
export function drawRoute(pen, { x, y }, search, bead, theme) {
  const route = search.showsSolution ? search.recording.path : search.route(search.focus);
  // A path of thousands of moves would hide the picture, and take long to draw.
  const isLong = route.length > 2000;
  if (isLong && !search.showsSolution) return;
  const width = theme.rem * (search.showsSolution && !isLong ? 0.2 : 0.09);
  pen.beginPath();
  for (const state of route) pen.lineTo(x[state], y[state]);
  strokeWithHalo(pen, theme.ink, width, theme);
  if (!search.showsSolution || bead < width || isLong) return;
  pen.fillStyle = theme.ink;
  for (const state of route) {
    pen.beginPath();
    pen.arc(x[state], y[state], bead + 0.5, 0, 2 * Math.PI);
    pen.fill();
  }
}

/**
 * @param {Pen} pen
 * @param {Spots} spots
 * @param {number} state
 * @param {number} radius
 * @param {Theme} theme
 */
export function drawRing(pen, { x, y }, state, radius, theme) {
  if (state === NONE) return;
  pen.beginPath();
  pen.arc(x[state], y[state], Math.max(radius, theme.rem * 0.45), 0, 2 * Math.PI);
  strokeWithHalo(pen, theme.ring, theme.rem * 0.16, theme);
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} width
 * @param {Theme} theme
 */
function strokeWithHalo(pen, colour, width, theme) {
  Object.assign(pen, { strokeStyle: theme.card, lineWidth: width * 1.9 }).stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
}
