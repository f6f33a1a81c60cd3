// Two searches, side by side. All that it shows follows from the time and the pick.

import { NONE } from "./data.js";
import { find, write } from "./dom.js";
import { SolutionPlayer, Inspector } from "./inspector.js";
import { Pane } from "./pane.js";
import { Chart, fillTotals } from "./results.js";
import { Search } from "./search.js";
import { fillLegend, Stages } from "./stages.js";
import { themes } from "./theme.js";
import { Timeline } from "./timeline.js";
import { methodOf } from "./words.js";

/** @typedef {import("./inspector.js").Pick} Pick */

/** It takes the page's keys, so close it before making the next. Its panes, stages and timeline can be used any number of times. */
export class Viewer {
  /**
   * @param {Replay} replay
   * @param {HTMLElement} holder
   */
  constructor(replay, holder) {
    holder.replaceChildren(document.importNode(find("#viewer", HTMLTemplateElement).content, true));
    const searches = replay.searches.map((recording) => new Search(replay, recording));
    this.replay = replay;
    this.holder = holder;
    this.searches = searches;
    this.stages = new Stages(searches);
    this.panes = searches.map((search) => new Pane(find("#panes", HTMLElement), search, (state, node) => this.click(search, state, node)));
    this.inspector = new Inspector(searches);
    this.solution = new SolutionPlayer(searches, (frame) => this.pick(frame, false));
    this.chart = new Chart(searches);
    this.timeline = new Timeline(find("nav", HTMLElement, holder), Math.max(...searches.map((search) => search.steps)), () => this.render());
    /** @type {Pick | null} */
    this.picked = null;
    /** @type {(state: number, node: number) => void} Called for each click on a search whose next node the user must predict. */
    this.onGuess = () => {};
    this.onRender = () => {};

    const { source, game } = searches[0].result;
    write("#title", searches.map(methodOf).join(" and "));
    write("#source", source.startsWith("-") ? game : `${game} · ${source.split(/[/\\]/).pop()}`);
    fillLegend(find("header .legend", HTMLElement, holder), searches);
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
    const stage = this.stages.fit(this.panes[0].frame, find("#enlarge input", HTMLInputElement).checked);
    if (stage === null) return;
    find("#enlarge", HTMLElement).hidden = !stage.isSmall;
    for (const pane of this.panes) pane.setStage(stage);
    this.render();
  }

  /** @param {KeyboardEvent} press */
  obeyKey(press) {
    const { key, target } = press;
    const keepers = `select, input:not(.time, #film-frame, [type=checkbox]), body:has(dialog[open]), [data-own-keys], ${key === " " ? "button, summary, [type=checkbox]" : "#film-frame"}`;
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
