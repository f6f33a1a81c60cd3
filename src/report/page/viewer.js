// Two searches, side by side. All that it shows follows from the time and the pick.

import { load, NONE } from "./data.js";
import { find, write } from "./dom.js";
import { GraphStage } from "./graph.js";
import { SolutionPlayer, Inspector } from "./inspector.js";
import { layersOf } from "./layers.js";
import { mapStage } from "./map.js";
import { readTheme } from "./marks.js";
import { Pane } from "./pane.js";
import { Chart, fillTotals } from "./results.js";
import { Search } from "./search.js";
import { spaceStage } from "./space.js";
import { themes } from "./theme.js";
import { Timeline } from "./timeline.js";
import { methodOf } from "./words.js";

/** @typedef {import("./inspector.js").Pick} Pick */

/** A page has one at a time: close it before making the next. */
export class Viewer {
  /**
   * @param {Replay} replay
   * @param {HTMLElement} holder
   */
  constructor(replay, holder) {
    load(replay);
    holder.replaceChildren(document.importNode(find("#viewer", HTMLTemplateElement).content, true));
    const searches = replay.searches.map((recording) => new Search(recording));
    this.replay = replay;
    this.holder = holder;
    this.searches = searches;
    this.layers = replay.boards.scenery === null ? layersOf(searches) : [];
    this.panes = searches.map((search) => new Pane(search, (state, node) => this.click(search, state, node)));
    this.inspector = new Inspector(searches);
    this.solution = new SolutionPlayer(searches, (frame) => this.pick(frame, false));
    this.chart = new Chart(searches);
    this.timeline = new Timeline(Math.max(...searches.map((search) => search.steps)), () => this.render());
    /** @type {Pick | null} */
    this.picked = null;
    /** @type {(state: number, node: number) => void} Called for each click on a search whose next node the user must predict. */
    this.onGuess = () => {};
    this.onRender = () => {};

    const { source, game } = searches[0].result;
    write("#title", searches.map(methodOf).join(" and "));
    write("#source", source.startsWith("-") ? game : `${game} · ${source.split(/[/\\]/).pop()}`);
    const isIterative = searches.some((search) => (search.recording.iterations[0]?.[1] ?? null) !== null);
    for (const key of holder.querySelectorAll(".iterative")) key.toggleAttribute("hidden", !isIterative);
    find(".bidirectional", HTMLElement).hidden = !searches.some((search) => search.isBidirectional);
    holder.classList.toggle("has-graph", replay.plans !== null);
    fillTotals(searches);
    const { commentary } = searches[0].recording;
    Object.assign(find("#finding", HTMLElement), { hidden: !commentary, textContent: commentary?.verdict ?? "" });
    this.timeline.set(commentary?.wrongAt ?? this.timeline.end);

    this.closing = new AbortController();
    const { signal } = this.closing;
    find("#unpick", HTMLElement).addEventListener("click", () => this.pick(null));
    find("#enlarge", HTMLElement).addEventListener("change", () => this.layOut());
    document.addEventListener("keydown", (press) => this.obeyKey(press), { signal });
    document.addEventListener("click", releaseControl, { signal });
    for (const menu of holder.querySelectorAll("select")) releaseMenu(menu);
    themes.addEventListener("change", () => this.layOut(), { signal });
    this.sizes = new ResizeObserver(() => this.layOut());
    this.sizes.observe(this.panes[0].frame, { box: "border-box" });
  }

  close() {
    this.closing.abort();
    this.sizes.disconnect();
    this.pause();
  }

  pause() {
    this.timeline.pause();
    this.solution.pause();
  }

  render() {
    for (const search of this.searches) search.seek(this.timeline.time);
    for (const pane of this.panes) pane.render(this.picked?.state ?? NONE);
    this.inspector.render(this.picked);
    this.chart.render();
    this.onRender();
  }

  /**
   * @param {Search} search
   * @param {number} state
   * @param {number} node
   */
  click(search, state, node = search.nodeOf[state]) {
    if (state === NONE) this.pick(null);
    else if (search.isSecret && !search.isOver) this.onGuess(state, node);
    else this.pick({ state, search, node, picture: search.pictureOf(node) ?? state });
  }

  /**
   * @param {Pick | null} picked
   * @param {boolean} byHand On a phone, a board that was asked for pops up over the page.
   */
  pick(picked, byHand = true) {
    this.picked = picked;
    this.holder.classList.toggle("picking", byHand && picked !== null);
    this.render();
  }

  /** Makes the one stage that both panes draw on, for their size and colours now. */
  layOut() {
    const { offsetWidth: width, offsetHeight: height } = this.panes[0].frame;
    if (width === 0 || height === 0) return;
    const frame = { width, height, theme: readTheme() };
    const { boards: { scenery }, plans } = this.replay;
    let stage;
    if (scenery?.kind === "graph" && plans) stage = new GraphStage(scenery, plans, frame, find("#enlarge input", HTMLInputElement).checked);
    else if (scenery?.kind === "map") stage = mapStage(scenery, frame);
    else stage = spaceStage(this.layers, frame);
    find("#enlarge", HTMLElement).hidden = !stage.isSmall;
    for (const pane of this.panes) pane.setStage(stage);
    this.render();
  }

  /** @param {KeyboardEvent} press */
  obeyKey(press) {
    const { key, target } = press;
    const keepers = `select, input:not(#time, #film-frame, [type=checkbox]), body:has(dialog[open]), [data-own-keys], ${key === " " ? "button, summary, [type=checkbox]" : "#film-frame"}`;
    const isForControl = target instanceof Element && target.closest(keepers) !== null;
    if (press.ctrlKey || press.metaKey || press.altKey || press.defaultPrevented || isForControl || this.holder.inert) return;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = { ...this.timeline.keys(press.shiftKey ? 10 : 1), s: () => this.solution.toggle(), Escape: () => this.pick(null) };
    if (keys[key] === undefined) return;
    press.preventDefault();
    keys[key]();
  }
}

/**
 * After a click, the keys should work the timeline, and not that button or slider again.
 * @param {MouseEvent} click
 */
function releaseControl(click) {
  const control = click.target instanceof Element && click.target.closest("button, summary, [type=range], [type=checkbox]");
  if (click.detail > 0 && control instanceof HTMLElement) control.blur();
}

/**
 * The same for a menu, after a choice that was made with the pointer.
 * @param {HTMLSelectElement} menu
 */
function releaseMenu(menu) {
  let isByPointer = false;
  menu.addEventListener("pointerdown", () => (isByPointer = true));
  menu.addEventListener("keydown", () => (isByPointer = false));
  menu.addEventListener("change", () => isByPointer && menu.blur());
}
