// An exercise: questions on a graph that is made from the seed in the address. Each answer is marked at once.

import { element } from "#page/dom.js";
import { button } from "../controls.js";
import { FIRST, methodsIn } from "../formats.js";
import { Diagram } from "./diagram.js";
import { strictFactsOf } from "./facts.js";
import { blocksIn, render } from "./markdown.js";
import { holds, Placeholders } from "./placeholders.js";
import { KINDS } from "./questions.js";
import { randomFrom, randomGraph } from "./random-graph.js";
import { Settings } from "./settings.js";
import { errorAt, LessonError, noticeOf, rethrowAt } from "./errors.js";

/** @typedef {import("./facts.js").Facts} Facts */

const KEYS = ["ask", "method", "costs", "require"];
const MOST_TRIES = 2000;
/** What placeholders and requirements call the exercise's graph. */
const NAME = "exercise.";

/** @param {Facts} facts */
const lookupIn = (facts) => async (/** @type {string} */ path) => {
  if (!path.startsWith(NAME)) throw new Error(`in an exercise, "${path}" must begin with "${NAME}"`);
  return facts.value(path.slice(NAME.length));
};

/** @type {(block: string, place: Place) => Promise<HTMLElement>} */
export async function exerciseFrom(block, place) {
  const settings = new Settings(block, place, KEYS);
  const holder = element("div", "exercise");
  /** @param {number} seed */
  async function begin(seed) {
    const again = button("Another exercise", () => {
      history.replaceState(null, "", `?${new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), seed: String(seed + 1) })}`);
      begin(seed + 1).then(() => holder.querySelector("p")?.focus(), (error) => holder.replaceChildren(noticeOf(errorAt(place, error))));
    });
    const { facts, questions } = await generate(settings, seed);
    const ending = new Placeholders(lookupIn(facts));
    const explanation = blocksIn(settings.text, settings.textPlace).map((one) => render(one, ending));
    await ending.fill();
    holder.replaceChildren(new Quiz(new Diagram(facts, { caption: `Exercise, seed ${seed}` }), questions, explanation, again).root);
  }
  const first = new URLSearchParams(location.search).get("seed") ?? "1";
  if (!/^\d{1,15}$/.test(first)) throw new Error(`the seed in the address must be a whole number of at most 15 digits, not "${first}"`);
  await begin(Number(first));
  return holder;
}

/**
 * The first graph from `seed` that has questions, and meets the requirements.
 * @param {Settings} settings
 * @param {number} seed
 */
async function generate(settings, seed) {
  const kind = KINDS[settings.words("ask", Object.keys(KINDS))[0]];
  if (!kind) throw new LessonError(settings.place, `an exercise needs "ask:" and one of: ${Object.keys(KINDS).join(", ")}`);
  const highestCost = settings.words("costs", ["equal", "different"]).includes("equal") ? 1 : 9;
  const [random, methods] = [randomFrom(seed), methodsIn(settings.get("method") || kind.method).slice(0, 1)];
  /** @param {Facts} facts */
  async function suits(facts) {
    for (const { value, place } of settings.all("require")) {
      if (!(await holds(value, lookupIn(facts)).catch(rethrowAt(place)))) return false;
    }
    return true;
  }
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const work = { ...FIRST, name: `Exercise ${seed}`, text: randomGraph(random, highestCost, kind.estimates), methods };
    const facts = await strictFactsOf(work).catch(rethrowAt(settings.placeOf("method")));
    const questions = await kind.questionsOn(facts);
    if (questions.length > 0 && (await suits(facts))) return { facts, questions };
  }
  throw new LessonError(settings.place, `none of ${MOST_TRIES} random graphs suits this exercise; check its method, or require less`);
}

class Quiz {
  /**
   * @param {Diagram} diagram
   * @param {import("./questions.js").Question[]} questions
   * @param {(Node | string)[]} explanation It is shown after the last answer.
   * @param {HTMLElement} again
   */
  constructor(diagram, questions, explanation, again) {
    this.diagram = diagram;
    this.questions = questions;
    this.index = 0;
    /** @type {Set<number>} The questions that had a wrong answer. */
    this.missed = new Set();
    this.text = Object.assign(element("p", "question"), { tabIndex: -1 });
    this.answers = element("form", "row answers");
    this.verdict = Object.assign(element("p", "verdict"), { role: "status" });
    this.explanation = element("div", "explanation", ...explanation);
    this.root = diagram.root;
    diagram.view.after(element("div", "quiz", this.text, this.answers, this.verdict, this.explanation, again));
    diagram.onGuess = (name) => this.questions[this.index].choices.length > 0 && this.answer(name);
    this.ask();
  }

  ask() {
    const { diagram, questions, index } = this;
    const [question, hadFocus] = [questions[index], this.answers.contains(document.activeElement)];
    this.root.classList.toggle("is-asking", question !== undefined);
    // A teacher sees a mistake without answering first.
    this.explanation.hidden = question !== undefined && !this.explanation.querySelector(".fault");
    diagram.panes[0].search.isSecret = question !== undefined;
    diagram.timeline.jump(question?.shownAt[0] ?? Infinity);
    diagram.within = question?.shownAt[1] ?? 0;
    diagram.render();
    this.text.textContent = question?.text ?? `Finished: ${index - this.missed.size} of ${index} right on the first try.`;
    const box = Object.assign(element("input"), { type: "number", required: true, step: "any", ariaLabel: "Your answer" });
    const controls = question?.choices.length === 0 ? [box, element("button", "primary", "Check")] : (question?.choices.map((name) => button(name, () => this.answer(name))) ?? []);
    this.answers.replaceChildren(...controls);
    this.answers.onsubmit = (submit) => (submit.preventDefault(), this.answer(box.value));
    if (hadFocus) (controls[0] === box ? box : this.text).focus({ preventScroll: true });
  }

  /** @param {string} given */
  async answer(given) {
    const { index } = this;
    const [isRight, why] = await this.questions[index].mark(given);
    if (index !== this.index) return;
    this.verdict.replaceChildren(element("span", isRight ? "good" : "bad", isRight ? "Right. " : `Not ${given}. `), why);
    if (!isRight) return void this.missed.add(index);
    this.index++;
    this.ask();
  }
}
