// A live diagram: one search or two, in the viewer's panes, with a timeline.

import { Board } from "#page/board.js";
import { NONE } from "#page/data.js";
import { element, find, write } from "#page/dom.js";
import { showBoard } from "#page/inspector.js";
import { Pane } from "#page/pane.js";
import { fillLegend, Stages } from "#page/stages.js";
import { themes } from "#page/theme.js";
import { Timeline } from "#page/timeline.js";
import { factsOf, number } from "#page/words.js";
import { button } from "../controls.js";
import { embeddingOf, fieldsForEmbedding } from "../embedding.js";
import { linkTo, methodsIn } from "../formats.js";
import { messageOf } from "../status.js";
import { Facts } from "./facts.js";
import { priorityOf } from "./moments.js";
import { hasPseudocode, Stepper } from "./stepper.js";

/**
 * @typedef {object} DiagramOptions
 * @property {string} caption
 * @property {string[]} [shows] Any of `code` and `frontier`.
 * @property {number} [step] Where the timeline begins.
 * @property {string} [address] The one that embeds it. Without it, the address holds the whole puzzle.
 */

/** @param {Search} search How many more characters its frontier needs than one with short names and two digits. */
function extraWidthOf(search) {
  const longest = (/** @type {string[]} */ texts) => texts.reduce((most, text) => Math.max(most, text.length), 0);
  const [name, digits] = [longest(search.nodes.state.map((state) => search.nameOf(state))), longest(search.fate.map((_, node) => number(search.f(node))))];
  return Math.max(0, Math.min(name, 16) - 6) + 3 * Math.max(0, digits - 2);
}

/** It fires `change` when it has new facts, and `layout` when it has a new stage. */
export class Diagram extends EventTarget {
  /**
   * @param {Facts} facts
   * @param {DiagramOptions} looks
   */
  constructor(facts, { caption, shows = [], step, address }) {
    super();
    this.facts = facts;
    /** What was last asked for. Its facts may not be here yet. */
    this.work = facts.work;
    this.isSearching = false;
    /** @type {Pane[]} */
    this.panes = [];
    /** @type {{pane: Pane, board: Board}[]} For a puzzle whose picture has only a dot for each state. */
    this.boards = [];
    /** @type {Stages | null} */
    this.stages = null;
    this.picked = NONE;
    /** How many events of the next step are shown, if there is no pseudocode. */
    this.within = 0;
    /** @type {(name: string) => void} Called for each click on a search whose next node is secret. */
    this.onGuess = () => {};

    const controls = Object.assign(element("div", "controls"), { role: "group", ariaLabel: "Timeline" });
    this.timeline = new Timeline(controls, Math.max(...facts.replay.searches.map(({ removed }) => removed.length)), () => {
      [this.picked, this.within] = [NONE, 0];
      this.stepper?.sync();
      this.render();
    });
    this.stepper = shows.includes("code") && hasPseudocode(facts.work) ? new Stepper(this.timeline) : null;
    if (this.timeline.end > 30) this.timeline.changeSpeed(1);
    this.view = element("div", "view", ...(this.stepper ? [this.stepper.buttons, this.stepper.list] : []));
    /** For the controls that change the puzzle. */
    this.inputs = element("div", "inputs");
    this.problem = Object.assign(element("p", "fault"), { role: "alert" });
    this.legend = element("ul", "legend");
    this.link = Object.assign(element("a", "", "Open in the workbench"), { target: top === self ? "" : "_blank" });
    const embed = button("Embed", () => this.offerEmbedding(address ?? embeddingOf(this.link.href), caption));
    const foot = element("div", "foot", this.legend, element("span", "links", this.link, Object.assign(embed, { className: "plain" })));
    this.root = element("figure", "card diagram", element("figcaption", "", caption), this.view, this.problem, controls, this.inputs, foot);
    this.root.classList.toggle("has-code", this.stepper !== null);
    this.root.classList.toggle("has-frontier", shows.includes("frontier"));
    this.root.classList.toggle("is-pair", facts.work.methods.length === 2);
    this.root.dataset.stage = facts.replay.boards.scenery?.kind ?? "space";

    this.sizes = new ResizeObserver(() => this.layOut());
    themes.addEventListener("change", () => this.layOut());
    this.show(facts, step ?? (this.stepper ? 0 : Infinity));
  }

  /** @param {Partial<Work>} part Changes that come during a search wait for it, and only the last is searched. */
  async change(part) {
    this.work = { ...this.work, ...part };
    if (this.isSearching) return;
    this.isSearching = true;
    for (let asked = null; asked !== this.work; ) {
      await Facts.of((asked = this.work)).then((facts) => this.show(facts), (error) => (this.problem.textContent = messageOf(error)));
    }
    this.isSearching = false;
  }

  /** @param {Facts} facts */
  show(facts, time = Infinity) {
    const searches = facts.searches();
    this.facts = facts;
    this.problem.textContent = "";
    this.stages = new Stages(searches);
    this.sizes.disconnect();
    for (const { root } of this.panes) root.remove();
    this.panes = searches.map((search, side) => {
      const pane = new Pane(this.view, search, (state) => this.click(search, state));
      // The lesson's headings are the outline of the page.
      find("h2", HTMLElement, pane.root).role = "none";
      if (facts.work.methods[side].heuristic === "") write("h2", search.recording.title, pane.root);
      if (this.stepper) find(".why", HTMLElement, pane.root).ariaLive = "polite";
      pane.root.dataset.sortsBy = priorityOf(search);
      if (this.root.classList.contains("has-frontier")) pane.root.style.setProperty("--wider", `${extraWidthOf(search)}ch`);
      return pane;
    });
    this.view.prepend(...this.panes.map(({ root }) => root));
    this.boards = this.stages.layers.length === 0 ? [] : this.panes.map((pane) => ({ pane, board: new Board(pane.root.appendChild(element("div", "board")), "The board that is selected or next") }));
    this.stepper?.follow(searches[0]);
    fillLegend(this.legend, searches);
    find(".ring", HTMLElement, this.legend).nextSibling?.replaceWith("current");
    this.timeline.end = Math.max(...searches.map(({ steps }) => steps));
    this.timeline.jump(time);
    this.layOut();
    for (const one of [this.view, this.panes[0].frame]) this.sizes.observe(one, { box: "border-box" });

    const { methods } = facts.work;
    const pair = methods.length === 2 ? methods : methods[0].algorithm === "astar" ? [...methodsIn("ucs"), ...methods] : [...methods, ...methodsIn("astar")];
    linkTo({ ...facts.work, methods: pair }).then((link) => link !== null && facts === this.facts && (this.link.href = link));
    this.dispatchEvent(new Event("change"));
  }

  layOut() {
    const stage = this.stages?.fit(this.panes[0].frame);
    if (!stage) return;
    for (const pane of this.panes) pane.setStage(stage);
    this.render();
    this.dispatchEvent(new Event("layout"));
  }

  render() {
    this.root.classList.toggle("has-pick", this.picked !== NONE);
    for (const pane of this.panes) {
      const { search } = pane;
      const { state = NONE, why = undefined } = this.stepper?.show(search) ?? search.seek(this.timeline.time, this.within) ?? {};
      if (this.picked === NONE) pane.render(state, why);
      else pane.render(this.picked, `${search.replay.boards.named ? `${search.nameOf(this.picked)}: ` : ""}${factsOf(search, this.picked, this.picked, NONE).filter((line) => line.trim()).join(", ")}.`);
      const shown = [this.picked, state, search.pictureOf(search.focus) ?? 0].find((one) => one !== NONE) ?? 0;
      for (const one of this.boards) if (one.pane === pane) showBoard(one.board, search, shown);
    }
  }

  /** @type {(search: Search, state: number) => void} */
  click(search, state) {
    if (search.isSecret && state !== NONE) return this.onGuess(search.nameOf(state));
    this.picked = state === this.picked ? NONE : state;
    this.render();
  }

  /** @type {(address: string, title: string) => void} */
  offerEmbedding(address, title) {
    const heading = Object.assign(element("form", "row spread", element("h2", "", "Embed this diagram"), element("button", "", "Close")), { method: "dialog" });
    const dialog = document.body.appendChild(element("dialog", "", heading, element("div", "embedding", ...fieldsForEmbedding(address, title))));
    Object.assign(dialog, { ariaLabel: "Embed this diagram", onclose: () => dialog.remove() }).showModal();
  }
}
