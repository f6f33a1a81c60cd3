// One search: its picture, its counts and its frontier.

import { NONE } from "./data.js";
import { element, find, write } from "./dom.js";
import { penOf } from "./marks.js";
import { cutNotice, lastStep, methodOf, number, statusOf, whyNext } from "./words.js";

export class Pane {
  /**
   * @param {HTMLElement} holder
   * @param {Search} search
   * @param {(state: number, node?: number) => void} onPick
   */
  constructor(holder, search, onPick) {
    const copy = document.importNode(find("#pane", HTMLTemplateElement).content, true);
    this.root = holder.appendChild(find(".pane", HTMLElement, copy));
    this.search = search;
    this.onPick = onPick;
    this.canvas = find("canvas", HTMLCanvasElement, this.root);
    this.frame = find(".stage", HTMLElement, this.root);
    this.queue = find("tbody", HTMLTableSectionElement, this.root);
    /** @type {Stage | null} */
    this.stage = null;
    /** What is shown, so that a search which is over is not drawn again. */
    this.shown = "";

    write("h2", methodOf(search), this.root);
    find("h2", HTMLElement, this.root).title = methodOf(search);
    this.rare = /** @type {const} */ (["reopened", "cutOff"]).find((name) => search.before[name][search.steps] > 0);
    find(".rare", HTMLElement, this.root).hidden = this.rare === undefined;
    write(".rare dt", this.rare === "cutOff" ? "cut off" : "reopened", this.root);
    const { steps, before, result } = search;
    const largest = { explored: steps, expanded: steps, "frontier-size": Math.min(result.peak_frontier, before.nodes[steps]), generated: before.generated[steps] };
    for (const [name, count] of Object.entries(largest)) {
      find(`dd.${name}`, HTMLElement, this.root).style.minWidth = `${number(count).replaceAll(",", "").length * 1.1}ch`;
    }
    write(".rules", search.recording.rules, this.root);
    write(".cut", cutNotice(search), this.root);
    this.canvas.setAttribute("aria-label", `The states that ${methodOf(search)} has reached`);
    this.canvas.addEventListener("click", (click) => onPick(this.stateAt(click.offsetX, click.offsetY)));
  }

  /** @param {Stage} stage */
  setStage(stage) {
    this.stage = stage;
    this.shown = "";
    [this.canvas.style.width, this.canvas.style.height] = stage.size?.map((length) => `${length}px`) ?? ["", ""];
    this.canvas.width = Math.round(this.canvas.clientWidth * devicePixelRatio);
    this.canvas.height = Math.round(this.canvas.clientHeight * devicePixelRatio);
  }

  /**
   * @param {number} picked
   * @param {string} [why] What to say, in place of why the next node is next.
   */
  render(picked, why) {
    const { search, root } = this;
    const showing = `${search.event} ${picked} ${search.isSecret} ${why}`;
    if (this.stage === null || showing === this.shown) return;
    this.shown = showing;

    const pen = penOf(this.canvas);
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineCap: "round" });
    const ringed = picked === NONE ? (search.nodes.state[search.focus] ?? NONE) : picked;
    this.stage.draw(pen, search, ringed);
    if (this.stage.size && ringed !== NONE) this.scrollTo(this.stage.spots.x[ringed], this.stage.spots.y[ringed]);

    root.classList.toggle("is-secret", search.isSecret);
    root.classList.toggle("has-next", search.within === 0 && !search.isOver && !search.isSecret && !search.endsEarly && !search.recording.commentary);
    root.classList.toggle("is-wrong", search.time === search.recording.commentary?.wrongAt);
    write(".status", statusOf(search), root);
    find(".status", HTMLElement, root).classList.toggle("solved", search.isSolved);
    write(".explored", number(search.explored), root);
    write(".expanded", number(search.expanded), root);
    write(".frontier-size", number(search.frontierSize), root);
    write(".generated", number(search.countOf("generated")), root);
    if (this.rare) write(".rare dd", number(search.countOf(this.rare)), root);
    write(".why", why ?? whyNext(search), root);
    write(".last", lastStep(search), root);
    this.listFrontier();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  scrollTo(x, y) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.frame;
    /** @type {(at: number, from: number, length: number) => number} */
    const nearest = (at, from, length) => Math.min(Math.max(from, at - 0.8 * length), at - 0.2 * length);
    this.frame.scrollTo(nearest(x, scrollLeft, clientWidth), nearest(y, scrollTop, clientHeight));
  }

  /** The frontier in its order, or sorted by name if the user must predict the next node. */
  get listed() {
    const { search } = this;
    /** @param {number} node */
    const name = (node) => search.nameOf(search.nodes.state[node]);
    const goal = search.endsEarly ? [search.recording.removed[search.time]] : [];
    const guessable = () => [...new Set([...search.frontier, ...goal])];
    return search.isSecret ? guessable().sort((a, b) => name(a).localeCompare(name(b), "en", { numeric: true })) : search.frontier;
  }

  listFrontier() {
    const { search, queue, listed } = this;
    const { state, g, h } = search.nodes;
    const hadFocus = queue.contains(document.activeElement);
    while (queue.rows.length > listed.length) queue.deleteRow(-1);
    if (hadFocus && !queue.contains(document.activeElement)) (queue.querySelector("button") ?? find(".why", HTMLElement, this.root)).focus();
    listed.forEach((node, index) => {
      const { cells } = queue.rows[index] ?? this.addRow(index);
      queue.rows[index].classList.toggle("chosen", Boolean(search.recording.commentary) && !search.isOver && node === search.focus);
      write("button", search.nameOf(state[node]), cells[0]);
      write("small", search.tagOf(node), cells[0]);
      cells[1].textContent = number(g[node]);
      cells[2].textContent = search.result.heuristic === null ? "–" : number(h[node]);
      cells[3].textContent = number(search.f(node));
    });
    const more = search.turnFrontierSize - listed.length;
    write("th", !search.isBidirectional ? "Frontier" : search.turn ? "Backward" : "Forward", this.root);
    write(".more", more > 0 ? `and ${number(more)} more` : listed.length === 0 ? "empty" : "", this.root);
  }

  /** @param {number} index */
  addRow(index) {
    // The list is one stop for the tab key, and up and down go along it.
    const button = Object.assign(element("button"), { tabIndex: index === 0 ? 0 : -1 });
    button.addEventListener("keydown", (press) => {
      const next = this.queue.rows[index + ({ ArrowUp: -1, ArrowDown: 1 }[press.key] ?? NaN)];
      if (next) press.preventDefault();
      next?.querySelector("button")?.focus();
    });
    const name = element("td", "", button, element("small"));
    const row = element("tr", "", name, element("td"), element("td"), element("td"));
    row.addEventListener("click", () => this.onPick(this.search.nodes.state[this.listed[index]], this.listed[index]));
    return this.queue.appendChild(row);
  }

  /**
   * The state nearest to a point, if any is within reach.
   * @param {number} x
   * @param {number} y
   */
  stateAt(x, y) {
    if (this.stage === null) return NONE;
    const { spots, reach } = this.stage;
    let [nearest, least] = [NONE, reach];
    for (const state of spots.states) {
      const distance = Math.hypot(spots.x[state] - x, spots.y[state] - y);
      if (distance < least) [nearest, least] = [state, distance];
    }
    return nearest;
  }
}
