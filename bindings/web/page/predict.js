// The Predict tab: the user names each next node, and the engine explains a wrong guess.

import { element, find, write } from "#page/dom.js";
import { counted, methodOf, number, outcomeOf, whyNext } from "#page/words.js";
import { button, onClick } from "./controls.js";
import { slow } from "./engine.js";
import { PYTHON } from "./formats.js";
import { refill } from "./refill.js";
import { rowOf } from "./request.js";
import { sentence, showError } from "./status.js";
import { isNarrow } from "./tabs.js";
import { keep, work } from "./work.js";

/** @typedef {{viewer: Viewer, request: import("./searches.js").Request}} Quiz */

/** `missed` is the last step at which the user was wrong. */
const NOT_BEGUN = { time: 0, right: 0, asked: 0, missed: -1 };

export class PredictTab {
  constructor() {
    /** @type {Quiz | null} */
    this.quiz = null;
    this.side = find("#predict-side", HTMLSelectElement);
    this.verdict = find("#verdict", HTMLElement);
    this.side.onchange = () => (keep({ predicted: this.side.selectedIndex }), this.resume());
    onClick("#predict-again", () => (this.note(NOT_BEGUN), this.resume()));
    onClick("#show-me", () => this.advance(false));
    for (const kind of ["pointerdown", "wheel"]) addEventListener(kind, () => this.verdict.classList.remove("floating"), { passive: true });
  }

  /** @param {Quiz} quiz */
  begin(quiz) {
    if (this.quiz === quiz) return;
    const { viewer } = (this.quiz = quiz);
    this.side.replaceChildren(...viewer.searches.map((search, at) => new Option(methodOf(search), String(at), false, at === work.predicted)));
    viewer.onGuess = (state, node) => this.guess(state, node).catch(showError);
    viewer.onRender = () => this.offer();
    find("#predict", HTMLElement).classList.remove("waiting");
    this.resume();
  }

  end() {
    const viewer = this.quiz?.viewer;
    this.quiz = null;
    find("#predict", HTMLElement).classList.add("waiting");
    for (const search of viewer?.searches ?? []) search.isSecret = false;
    if (viewer?.closing.signal.aborted !== false) return;
    viewer.timeline.numberOf = (time) => time;
    viewer.timeline.jump(Infinity);
  }

  /** Everything except the puzzle that decides the order of the predicted search. */
  get key() {
    const { methods = [], rules = {}, code } = this.quiz?.request ?? {};
    const method = methods[work.predicted];
    return JSON.stringify([method, { ...rules, "max-nodes": undefined }, method?.heuristic === PYTHON && code]);
  }

  get progress() {
    const kept = work.predictions[work.predicted];
    return kept?.of === this.key ? kept : NOT_BEGUN;
  }

  /** @param {Partial<typeof NOT_BEGUN>} part */
  note(part) {
    keep({ predictions: work.predictions.with(work.predicted, { ...this.progress, ...part, of: this.key }) });
  }

  resume() {
    if (this.quiz === null) return;
    const { viewer } = this.quiz;
    const search = viewer.searches[work.predicted];
    const isRandom = rowOf(search.result.algorithm)?.isRandom;
    for (const one of viewer.searches) one.isSecret = one === search && !isRandom;
    find("#show-me", HTMLButtonElement).disabled = !search.isSecret;
    write("#predict-rule", `${sentence(search.recording.nextNode)} ${search.recording.rules}`);
    viewer.timeline.numberOf = (time) => examinedBy(search, time);
    viewer.pick(null);
    viewer.timeline.jump(this.progress.time);
    this.tell("", isRandom ? `${search.recording.title} is random, so you cannot predict it. Choose another search.` : endingOf(search));
  }

  /** Lists the frontier here too, as on a phone it is far below. */
  offer() {
    const pane = this.quiz?.viewer.panes[work.predicted];
    if (!pane) return;
    const { search } = pane;
    const nodes = search.time === search.steps || !search.isSecret ? [] : pane.listed;
    const buttons = nodes.map((node) => {
      const { state, g, h } = search.nodes;
      const numbers = `g ${number(g[node])}${search.result.heuristic === null ? "" : `, h ${number(h[node])}`}${search.nodes.f ? `, f ${number(search.f(node))}` : ""}${search.tagOf(node) === "backed up" ? ", backed up" : ""}`;
      return button(`${search.nameOf(state[node])} (${numbers})`, () => this.guess(state[node], node, true).catch(showError));
    });
    refill(find("#candidates", HTMLElement), buttons, this.verdict);
  }

  /** @type {(state: number, node: number, isInPanel?: boolean) => Promise<void>} */
  async guess(state, node, isInPanel = false) {
    const { quiz } = this;
    if (quiz === null) return;
    const { viewer, request: { source, methods, rules, code } } = quiz;
    const search = viewer.searches[work.predicted];
    const { time, recording, nodes, copies } = search;
    const states = recording.removed.map((one) => nodes.state[one]);
    const due = nextStep(search);
    if (due === search.steps || !search.isSecret) return;
    const g = nodes.g[recording.removed[due]];
    if (state === states[due] && (nodes.g[node] ?? g) === g) return this.advance(true, isInPanel);
    this.note({ missed: due });
    if (state === states[due]) return this.tell("The right state, but the wrong path.", `Another path to ${search.nameOf(state)} is in the frontier too, and it is removed first.`, "bad", isInPanel);
    const order = [...states.slice(0, due).filter((_, step) => !copies.has(step)), state].map((one) => search.nameOf(one));
    const method = methods[work.predicted];
    const { reason, rightWith } = await slow.ask("predict", { source, method, rules, order }, method.heuristic === PYTHON ? code : null);
    if (this.quiz !== quiz || !search.isSecret || search.time !== time) return;
    const otherwise = rightWith ? ` It would be right with ${rightWith}.` : "";
    this.tell("Not that one.", `${sentence(`At step ${order.length}, ${reason}`)}${otherwise}`, "bad", isInPanel);
  }

  /** @param {boolean} wasGuessed */
  advance(wasGuessed, isInPanel = true) {
    if (this.quiz === null) return;
    const { viewer } = this.quiz;
    const search = viewer.searches[work.predicted];
    const due = nextStep(search);
    if (due === search.steps) return;
    const dropped = search.recording.removed.slice(search.time, due).map((node) => search.nameOf(search.nodes.state[node]));
    const copies = dropped.length === 0 ? "" : ` Before it, ${counted(dropped.length, "copy", "copies")} (${dropped.join(", ")}) ${dropped.length === 1 ? "was" : "were"} dropped. That does not count as a step.`;
    search.isSecret = false;
    search.seek(due);
    const why = `At step ${examinedBy(search, due + 1)}, ${whyNext(search)}${copies}`;
    search.isSecret = true;
    // Copies that are left at the end need no guess.
    search.seek(due + 1);
    const time = nextStep(search) === search.steps ? search.steps : due + 1;
    const { right, asked, missed } = this.progress;
    this.note({ time, asked: asked + 1, right: right + Number(wasGuessed && missed !== due) });
    viewer.timeline.jump(time);
    this.tell(wasGuessed ? "Right." : "", `${why} ${endingOf(search)}`, "good", isInPanel);
  }

  /** @type {(verdict: string, why: string, style?: string, isInPanel?: boolean) => void} */
  tell(verdict, why, style = "", isInPanel = undefined) {
    const { right, asked } = this.progress;
    this.verdict.replaceChildren(...(verdict + why === "" ? [] : [element("span", style, verdict), ` ${why}`]));
    write("#tally", asked > 0 ? `${right} of ${asked} right on the first try` : "");
    // On a phone the pane is far from this tab, so the verdict floats above the page.
    this.verdict.classList.toggle("floating", isInPanel === false && isNarrow());
    // The list of nodes above it is filled a moment later.
    if (isInPanel) setTimeout(() => requestAnimationFrame(() => this.verdict.scrollIntoView({ block: "nearest" })));
  }
}

/**
 * The next step that examines a node.
 * @param {Search} search
 */
function nextStep({ time, copies }) {
  let step = time;
  while (copies.has(step)) step++;
  return step;
}

/** @type {(search: Search, time: number) => number} As in `verify --order`, dropping a copy is not a step. */
const examinedBy = ({ recording }, time) => time - recording.copies.filter((step) => step < time).length;

/** @param {Search} search */
function endingOf(search) {
  if (search.time < search.steps) return "";
  const { isOver, result, recording } = search;
  if (!isOver || ["nodes", "time", "memory"].includes(result.limit ?? "")) return "The recording ends here.";
  return `The search is over: ${result.status === "limit" ? recording.cause : outcomeOf(search)}.`;
}
