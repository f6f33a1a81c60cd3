// The Play tab: solving the puzzle by hand.

import { leftIn, windowOn } from "#page/board.js";
import { element, find, write } from "#page/dom.js";
import { counted, number } from "#page/words.js";
import { targetOf } from "./board-editor.js";
import { button, onClick } from "./controls.js";
import { quick } from "./engine.js";
import { runnable } from "./formats.js";
import { gameOf } from "./games/index.js";
import { ARROWS, Pad, pieceAt } from "./pad.js";
import { refill } from "./refill.js";
import { showError } from "./status.js";
import { keep, work } from "./work.js";

/**
 * @typedef {import("./formats.js").Action} Action
 * @typedef {import("./engine.js").Position} Position
 * @typedef {{piece: string, path: Cell[], passed: number, before?: Action[][]}} Drag
 *   `path` has the cells that the held piece has moved through. `passed` is how many cells of the pointer's trail are handled.
 */

const MOST_CHOICES = 60;
const MAP_SIDE = 33;
/** @type {Record<string, string>} */
const KEYS = { up: "↑", down: "↓", left: "←", right: "→" };

/** @param {Cell} step */
const directionOf = ([down, right]) => (down === 0 ? (right < 0 ? "left" : "right") : down < 0 ? "up" : "down");
/** @type {(one: Cell, other: Cell) => boolean} */
const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];

export class PlayTab {
  constructor() {
    this.pad = new Pad(find("#play-board", HTMLElement), "The game", (trail, isDone) => this.drag(trail, isDone));
    /** The graph of a puzzle with places to visit. The pictures of its searches do not show it. */
    this.figure = Object.assign(element("img"), { alt: "The graph, and the places to visit", hidden: true, id: "play-figure" });
    this.pad.holder.after(this.figure);
    /** @type {Puzzle | undefined} */
    this.puzzle = undefined;
    /** @type {Drag | null} */
    this.held = null;
    /** The solution whose score is shown. */
    this.scored = "";
    /** @type {Action[][]} The game before the last Restart, which can be taken back. */
    this.restarted = [];
    /** Each action waits for the one before, which may have been illegal. */
    this.queue = Promise.resolve();
    onClick("#hint", () => this.enqueue(() => this.play(work.turns, "hint")));
    onClick("#take-back", () => this.takeBack());
    onClick("#restart", () => this.enqueue(() => ((this.restarted = work.turns.length > 0 ? [...work.turns] : this.restarted), this.play([]))));

    // In this tab the arrow keys play the game, also after a click on one of its buttons.
    const panel = find("#game", HTMLElement);
    panel.dataset.ownKeys = "";
    panel.onkeydown = (press) => ARROWS[press.key] && press.target !== this.pad.holder && this.pad.onArrow && this.pad.obeyKey(press);
    for (const part of [panel, find("[aria-controls=game]", HTMLElement)]) {
      part.addEventListener("click", ({ detail }) => detail > 0 && this.pad.holder.focus({ preventScroll: true }));
    }
  }

  /** @param {Puzzle | undefined} puzzle */
  begin(puzzle) {
    if (!puzzle) {
      write("#play-help", "The puzzle cannot be read yet.");
      this.pad.holder.hidden = this.figure.hidden = true;
    }
    if (!puzzle || this.puzzle === puzzle) return;
    this.puzzle = puzzle;
    const { kind } = puzzle.picture;
    const [hasCells, hasPieces] = [kind === "tray" || kind === "cell", targetOf(puzzle.picture) !== undefined];
    this.pad.onArrow = hasCells && !hasPieces ? (step) => this.walk([step]) : null;
    const help = hasPieces ? "Drag the pieces, or choose a move below." : "Click a cell in the same row or column as the red one, or use the arrow keys.";
    write("#play-help", kind === "visit" ? "Choose the next node." : gameOf(puzzle.game).playHelp ?? (hasCells ? help : "Choose a move below."));
    this.pad.tray = null;
    this.pad.holder.hidden = kind === "node" || kind === "visit";
    this.figure.hidden = true;
    /** @param {string} svg */
    const draw = (svg) => this.puzzle === puzzle && Object.assign(this.figure, { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, hidden: false });
    // A graph that is too large to draw is played without a picture.
    if (kind === "visit") quick.ask("figure", { source: runnable(work) }).then(draw, () => {});
    this.enqueue(() => this.play(work.turns));
  }

  /** The puzzle has changed. */
  end() {
    [this.puzzle, this.held, this.scored, this.restarted] = [undefined, null, "", []];
    write("#play-news", "");
    find("#choices", HTMLElement).replaceChildren();
  }

  takeBack() {
    this.enqueue(() => this.play(work.turns.length > 0 ? work.turns.slice(0, -1) : this.restarted.splice(0)));
  }

  /**
   * @param {Cell[]} trail It is empty if the drag was cancelled.
   * @param {boolean} isDone
   */
  drag(trail, isDone) {
    const { tray, onArrow } = this.pad;
    if (tray === null) return;
    if (onArrow) return isDone ? this.goTowards(tray, trail[0]) : undefined;
    if (trail.length > 0) this.held ??= { piece: pieceAt(tray, trail[0])?.label ?? "", path: [trail[0]], passed: 1 };
    const { held } = this;
    if (held === null) return;
    const isUndone = trail.length === 0 || (isDone && isSame(trail[0], trail[trail.length - 1]));
    for (const cell of trail.slice(held.passed)) this.enqueue(() => this.follow(held, cell));
    if (isUndone) this.enqueue(async () => held.before && this.play(held.before));
    held.passed = trail.length;
    if (isDone || isUndone) this.held = null;
  }

  /**
   * Moves the held piece towards the pointer, as far as it can go. Moving back along its path undoes those moves.
   * @param {Drag} held
   * @param {Cell} pointer
   */
  async follow(held, pointer) {
    const [before, [row, col], { puzzle }] = [(held.before ??= work.turns), held.path[held.path.length - 1], this];
    /** @type {Cell[]} */
    const nearer = [[row + Math.sign(pointer[0] - row), col], [row, col + Math.sign(pointer[1] - col)]];
    for (const next of nearer.filter((cell) => !isSame(cell, [row, col]))) {
      const visited = held.path.findIndex((cell) => isSame(cell, next));
      const path = visited < 0 ? [...held.path, next] : held.path.slice(0, visited + 1);
      const turn = path.slice(1).map((cell, at) => ({ piece: held.piece, direction: directionOf([cell[0] - path[at][0], cell[1] - path[at][1]]) }));
      const isLegal = await this.play([...before, turn]);
      if (puzzle !== this.puzzle) return;
      if (!isLegal) continue;
      held.path = path;
      return void (await this.follow(held, pointer));
    }
  }

  /**
   * Moves the player, or the blank, in a straight line to a cell.
   * @param {Tray} tray
   * @param {Cell} cell
   */
  goTowards(tray, [row, col]) {
    const cells = Array.from({ length: tray.rows * tray.cols }, (_, at) => /** @type {Cell} */ ([Math.floor(at / tray.cols), at % tray.cols]));
    const player = tray.pieces.find(({ role }) => role === "target" || role === "player");
    const [fromRow, fromCol] = player ? [player.row, player.col] : (cells.find((one) => !pieceAt(tray, one)) ?? [row, col]);
    const [down, right] = [row - fromRow, col - fromCol];
    if ((down === 0) !== (right === 0)) this.walk(Array(Math.abs(down + right)).fill([down, right]));
  }

  /** @param {Cell[]} steps */
  walk(steps) {
    this.enqueue(() => this.play([...work.turns, steps.map((step) => ({ piece: null, direction: directionOf(step) }))]));
  }

  /** @param {() => Promise<unknown>} action It is dropped if the puzzle changes first. */
  enqueue(action) {
    const { puzzle } = this;
    this.queue = this.queue.then(async () => void (puzzle && puzzle === this.puzzle && (await action()))).catch(showError);
  }

  /**
   * Plays `turns` from the start, and keeps those that are legal. Returns whether all were.
   * @param {Action[][]} turns
   * @param {"hint" | null} extra
   */
  async play(turns, extra = null) {
    const { puzzle } = this;
    const question = { source: runnable(work), actions: turns.flat() };
    const position = await quick.ask("play", { ...question, extra });
    if (!puzzle || puzzle !== this.puzzle) return false;
    let legal = position.done;
    keep({ turns: turns.map((turn) => turn.slice(0, Math.max(0, (legal -= turn.length) + turn.length))).filter((turn) => turn.length > 0) });
    const solution = position.isSolved ? JSON.stringify(work.turns) : "";
    if (solution === "" || solution !== this.scored) {
      this.scored = solution;
      this.show(position, puzzle);
      // The score needs a search, so "Solved" is shown first.
      const scored = position.isSolved && (await quick.ask("play", { ...question, extra: "score" }));
      if (scored && puzzle === this.puzzle) write("#play-news", progressOf(scored));
    }
    return position.done === question.actions.length;
  }

  /**
   * @param {Position} position
   * @param {Puzzle} puzzle
   */
  show(position, { scenery }) {
    const { picture, choices, isSolved, hint } = position;
    if (picture.kind === "tray") this.pad.show(picture);
    if (picture.kind === "text") this.pad.board.show(picture);
    if (picture.kind === "cell" && scenery?.kind === "map") this.pad.show(windowOn(scenery, [picture.row, picture.col], MAP_SIDE));
    const left = picture.kind === "visit" && scenery?.kind === "graph" ? `${leftIn(picture, scenery)} ` : "";
    const place = "index" in picture && scenery?.kind === "graph" && !isSolved ? `You are at ${scenery.names[picture.index]}. ${left}` : "";
    const status = Object.assign(find("#play-news", HTMLElement), { className: isSolved ? "good" : "" });
    write("#play-news", place + progressOf(position));
    const offered = (isSolved ? [] : choices).filter(({ key }, at) => at < MOST_CHOICES || key === hint?.next).map(({ key, name, cost }) => {
      const made = button(cost === 1 ? name : `${name} (cost ${number(cost)})`, () => this.enqueue(() => this.play([...work.turns, [{ key }]])));
      return Object.assign(made, { className: key === hint?.next ? "primary" : "" });
    });
    refill(find("#choices", HTMLElement), offered, status);
  }
}

/** @param {Position} position */
function progressOf({ moves, isSolved, choices, score, pushes, hint }) {
  const made = pushes ? `${counted(moves, "step")} and ${counted(pushes.count, "push", "pushes")}` : counted(moves, "move");
  if (isSolved) {
    const cost = score && score.cost !== moves ? `, at a cost of ${number(score.cost)}` : "";
    const verdicts = pushes
      ? [verdictOf(score, "step", "steps"), verdictOf(pushes.score, "push", "pushes")]
      : [score?.optimal ? " No solution is cheaper." : typeof score?.optimum === "number" ? ` The cheapest solution costs ${number(score.optimum)}.` : ""];
    return `Solved in ${made}${cost}!${verdicts.join("")}`;
  }
  const next = choices.find(({ key }) => key === hint?.next);
  if (!hint || !next) return `${made} so far.${!hint ? "" : hint.unsolvable ? " No goal can be reached from here." : " No hint was found within the time limit."}`;
  const [one, many] = !pushes ? ["move", "moves"] : pushes.isMetric ? ["push", "pushes"] : ["step", "steps"];
  const reason = !hint.optimal ? "leads to a goal" : pushes ? `is on a path with the fewest ${many}` : "is on a cheapest path";
  const key = next.direction ? ` (the ${KEYS[next.direction]} key)` : "";
  return `${made} so far. Try ${next.name}${key}: it ${reason}, with ${counted(hint.moves ?? 0, one, many)} left.`;
}

/** @type {(score: import("./engine.js").Score | null, one: string, many: string) => string} */
function verdictOf(score, one, many) {
  return score?.optimal ? ` No solution has fewer ${many}.` : typeof score?.optimum === "number" ? ` Another solution has only ${counted(score.optimum, one, many)}.` : "";
}
