// A board on which to drag, with a pointer or with the keyboard.

import { Board } from "#page/board.js";
import { element, shape } from "#page/dom.js";

/** @typedef {[number, number]} Cell A row and a column. */

/** @type {Record<string, Cell | undefined>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {Tray} tray
 * @param {Cell} cell
 */
export function pieceAt({ pieces }, [row, col]) {
  return pieces.find((one) => row >= one.row && row < one.row + one.rows && col >= one.col && col < one.col + one.cols);
}

export class Pad {
  /**
   * @param {HTMLElement} holder
   * @param {string} label
   * @param {(trail: Cell[], isDone: boolean) => void} onDrag Called with the cells of the drag so far. Each is next to the previous one.
   */
  constructor(holder, label, onDrag) {
    this.holder = holder;
    this.onDrag = onDrag;
    this.board = new Board(holder, label);
    this.spoken = holder.appendChild(Object.assign(element("span", "spoken"), { ariaLive: "polite" }));
    this.ring = shape("rect", { class: "cursor", width: 1, height: 1, rx: 0.15 });
    /** @type {Tray | null} */
    this.tray = null;
    /** @type {Cell} */
    this.cursor = [0, 0];
    /** @type {Cell[]} */
    this.trail = [];
    /** @type {((step: Cell) => void) | null} If it is set, the arrows go to it, and there is no cursor. */
    this.onArrow = null;

    Object.assign(holder, { tabIndex: 0, role: "application", ariaLabel: `${label}. Arrows move the cursor; space picks up and puts down.` });
    holder.dataset.ownKeys = "";
    holder.onkeydown = (press) => this.obeyKey(press);
    holder.onblur = () => this.cancel();
    holder.onpointercancel = () => this.cancel();
    holder.onpointerdown = (press) => {
      if (press.button !== 0 || this.tray === null) return;
      holder.setPointerCapture(press.pointerId);
      this.trail = [(this.cursor = this.cellAt(press))];
    };
    holder.onpointermove = (move) => holder.hasPointerCapture(move.pointerId) && this.moveTo(this.cellAt(move));
    holder.onpointerup = () => this.finish();
  }

  /** @param {Tray} tray */
  show(tray) {
    this.tray = tray;
    this.holder.style.setProperty("--shape", String(tray.cols / tray.rows));
    this.holder.classList.toggle("wide", tray.cols > 18);
    this.board.show(tray);
    this.moveTo(this.cursor);
  }

  /**
   * @param {PointerEvent} event
   * @returns {Cell}
   */
  cellAt({ clientX, clientY }) {
    const matrix = /** @type {SVGSVGElement} */ (this.board.svg).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    return this.within([Math.floor(y), Math.floor(x)]);
  }

  /**
   * @param {Cell} cell
   * @returns {Cell}
   */
  within([row, col]) {
    const { rows = 1, cols = 1 } = this.tray ?? {};
    return [Math.max(0, Math.min(row, rows - 1)), Math.max(0, Math.min(col, cols - 1))];
  }

  /** @param {Cell} wanted */
  moveTo(wanted) {
    const [row, col] = (this.cursor = this.within(wanted));
    const { length } = this.trail;
    for (let last = this.trail.at(-1); last && (last[0] !== row || last[1] !== col); last = this.trail.at(-1)) {
      const [down, right] = [row - last[0], col - last[1]];
      this.trail.push(Math.abs(down) > Math.abs(right) ? [last[0] + Math.sign(down), last[1]] : [last[0], last[1] + Math.sign(right)]);
    }
    if (this.trail.length > length) this.onDrag(this.trail, false);
    this.ring.classList.toggle("holding", this.trail.length > 0);
    this.ring.setAttribute("transform", `translate(${col} ${row})`);
    if (this.onArrow) this.ring.remove();
    else this.board.svg.append(this.ring);
  }

  finish() {
    const trail = this.trail.splice(0);
    this.moveTo(this.cursor);
    if (trail.length > 0) this.onDrag(trail, true);
  }

  /** Ends the drag, and says whether there was one. */
  cancel() {
    const wasHeld = this.trail.splice(0).length > 0;
    if (wasHeld) this.onDrag([], false);
    return wasHeld;
  }

  /** @param {KeyboardEvent} press */
  obeyKey(press) {
    const step = ARROWS[press.key];
    if (this.tray === null || press.altKey || press.ctrlKey || press.metaKey) return;
    if (step && this.onArrow) this.onArrow(step);
    else if (step) this.moveTo([this.cursor[0] + step[0], this.cursor[1] + step[1]]);
    else if (press.key === "Escape" && this.trail.length > 0) this.cancel();
    else if (![" ", "Enter"].includes(press.key)) return;
    else if (this.trail.length > 0) this.finish();
    else if (!this.onArrow) this.trail = [this.cursor];
    press.preventDefault();
    this.moveTo(this.cursor);
    const piece = pieceAt(this.tray, this.cursor);
    const content = piece?.role === "wall" || piece?.role === "water" ? piece.role : (piece?.label ?? "empty");
    this.spoken.textContent = `Row ${this.cursor[0] + 1}, column ${this.cursor[1] + 1}: ${content}${this.trail.length > 0 ? ", held" : ""}`;
  }
}
