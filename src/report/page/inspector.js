// The two boards beside the panes: the selected state, and the solution move by move.

import { Board } from "./board.js";
import { NONE, pictureOf } from "./data.js";
import { element, find, write } from "./dom.js";
import { factsOf, lengthOf, methodOf, number } from "./words.js";

/** @typedef {{state: number, search: Search, picture: number, node?: number}} Pick A state, as one search has reached it. */

/** @type {(board: Board, search: Search, picture: number) => void} */
export const showBoard = (board, { replay: { boards } }, picture) => board.show(pictureOf(boards, picture), boards.scenery);

export class Inspector {
  /** @param {Search[]} searches */
  constructor(searches) {
    this.searches = searches;
    this.board = new Board(find("#picked-board", HTMLElement), "The board that is selected or next");
  }

  /**
   * Shows the picked state, or else the one that the right-hand search is at.
   * @param {Pick | null} picked
   */
  render(picked) {
    const leader = this.searches.find((one) => one.isSecret) ?? this.searches.findLast((one) => !one.isOver) ?? this.searches[1];
    const { focus } = leader;
    const { state, search, picture, node = NONE } = picked ?? { state: leader.nodes.state[focus] ?? 0, search: leader, picture: leader.pictureOf(focus) ?? 0, node: focus };
    const role = picked ? "Selected" : leader.isSolved ? (leader.isBidirectional ? "Meeting" : "Goal") : focus === NONE ? "Start" : "Next";
    write("#picked-name", `${role}: ${search.nameOf(state)}`);
    find("#unpick", HTMLElement).hidden = picked === null;
    showBoard(this.board, search, picture);
    const facts = this.searches.flatMap((one) => [
      element("dt", "", methodOf(one)),
      ...factsOf(one, state, picture, one === search ? node : NONE).map((line) => element("dd", "", line)),
    ]);
    find("#picked-facts", HTMLElement).replaceChildren(...facts);
  }
}

export class SolutionPlayer {
  /**
   * @param {Search[]} searches
   * @param {(pick: Pick) => void} onFrame Called with each state of the solution that the user moves to.
   */
  constructor(searches, onFrame) {
    this.solved = searches.filter((search) => search.recording.film.length > 0).reverse();
    this.onFrame = onFrame;
    this.board = new Board(find("#film-board", HTMLElement), "A board of the solution");
    this.choice = find("#film-of", HTMLSelectElement);
    this.slider = find("#film-frame", HTMLInputElement);
    this.button = find("#film-play", HTMLButtonElement);
    this.timer = 0;

    if (this.solved.length === 0) {
      this.choice.hidden = true;
      showBoard(this.board, searches[0], 0);
      const statuses = searches.map((search) => search.result.status);
      const why = statuses.includes("unsolvable") ? "There is no solution." : "Both searches were stopped before they found a solution.";
      write("#film-caption", statuses.includes("solved") ? "The solution is too long to play." : why);
      find("#solution .controls", HTMLElement).hidden = true;
      return;
    }
    const namesDiffer = searches[0].recording.title !== searches[1].recording.title;
    for (const search of this.solved) {
      this.choice.add(new Option(namesDiffer ? search.recording.title : (search.result.heuristic ?? methodOf(search))));
    }
    this.choice.addEventListener("change", () => this.rewind());
    this.button.addEventListener("click", () => this.toggle());
    this.slider.addEventListener("input", () => {
      this.pause();
      this.advanceTo(this.slider.valueAsNumber);
    });
    this.rewind();
  }

  get search() {
    return this.solved[this.choice.selectedIndex];
  }

  get lastFrame() {
    return this.search.recording.film.length - 1;
  }

  rewind() {
    this.pause();
    this.slider.max = String(this.lastFrame);
    this.show(0);
  }

  /** @param {number} frame */
  show(frame) {
    this.slider.valueAsNumber = frame;
    showBoard(this.board, this.search, this.search.recording.film[frame]);
    const move = `${number(frame)} of ${number(this.lastFrame)}: ${this.search.result.moves?.[frame - 1]}`;
    write("#film-caption", frame === 0 ? `${lengthOf(this.search)} left` : move);
  }

  /** @param {number} frame */
  advanceTo(frame) {
    this.show(frame);
    const { search } = this;
    this.onFrame({ state: search.recording.path[frame], search, picture: search.recording.film[frame] });
    if (frame === this.lastFrame) this.pause();
  }

  toggle() {
    if (this.solved.length === 0 || this.lastFrame === 0) return;
    if (this.timer !== 0) return this.pause();
    if (this.slider.valueAsNumber === this.lastFrame) this.advanceTo(0);
    const milliseconds = Math.min(700, Math.max(60, 30_000 / this.lastFrame));
    this.timer = setInterval(() => this.advanceTo(this.slider.valueAsNumber + 1), milliseconds);
    this.button.ariaPressed = "true";
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.button.ariaPressed = "false";
  }
}
