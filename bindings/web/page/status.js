// The page's status messages: the summary of the two searches, progress, and errors.

import { element, find, write } from "#page/dom.js";
import { counted, methodOf, number, outcomeOf } from "#page/words.js";
import { checker, generator, quick, slow, Stopped } from "./engine.js";

/** Progress is not shown for work that ends sooner. */
const MILLISECONDS_BEFORE_PROGRESS = 300;

/**
 * @param {string} headline
 * @param {string} detail
 * @param {HTMLElement[]} buttons
 */
export function showSummary(headline, detail = "", ...buttons) {
  find("#summary", HTMLElement).replaceChildren(element("b", "", headline, ...buttons), element("span", "", detail));
}

/** @param {string} text An empty text hides the notice. */
export function notify(text) {
  write("#notice span", text);
  find("#notice", HTMLElement).hidden = text === "";
}

/** @param {unknown} error */
export function showError(error) {
  if (!(error instanceof Stopped)) notify(messageOf(error));
}

/** @param {unknown} error */
export function messageOf(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** @param {string} message */
export function sentence(message) {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}${/[.?]$/.test(message) ? "" : "."}`;
}

/**
 * @param {Search[]} searches
 * @param {Puzzle} puzzle
 */
export function summarize(searches, puzzle) {
  const outcomes = searches.map(outcomeOf);
  const work = searches.map((search) => `${methodOf(search)} explored ${counted(search.result.explored, "node")}`);
  const stopped = searches.findLast((search) => search.result.status === "limit");
  const mark = puzzle.scenery === null ? "Each dot below is a board. " : "";
  const help = `${mark}Press play below to watch them search, or click a state to see it.`;
  if (stopped) {
    const each = searches.map((search, side) => `${work[side]}, and ${search.result.status === "limit" ? "was stopped" : `found ${outcomes[side]}`}`);
    showSummary(`${each.join(". ")}.`, advice(stopped, puzzle));
  } else if (outcomes.includes("unsolvable")) {
    showSummary(`${outcomes[0] === outcomes[1] ? "There is no solution" : "One search finds no solution"}. ${work.join("; ")}.`, sentence(searches[1].result.message ?? help));
  } else if (outcomes[0] === outcomes[1] && searches[0].result.cost === searches[1].result.cost) {
    showSummary(`Both solve it in ${outcomes[0]}. ${work.join("; ")}.`, help);
  } else {
    showSummary(`${work.map((done, side) => `${done}, and found ${outcomes[side]}`).join(". ")}.`, help);
  }
}

/**
 * @param {Search} search
 * @param {Puzzle} puzzle
 */
function advice({ result, recording }, { best }) {
  if (result.limit !== "memory" && result.limit !== "nodes") return sentence(recording.cause ?? "the search stopped");
  const cause = result.limit === "memory" ? "Memory ran out" : "The search is too large";
  const ideas = [
    result.heuristic !== best && best !== "zero" && `A* with ${best}`,
    result.heuristic !== null && result.algorithm !== "greedy" && "greedy or weighted A*, for a solution that may not be optimal",
    "an easier puzzle",
    result.limit === "nodes" && "a higher limit under Rules",
  ];
  return `${cause}. Try ${ideas.filter(Boolean).join("; or ")}.`;
}

/**
 * Shows the progress of long work, with a button that ends it.
 * @param {(progress: Progress | null) => void} onStop Called with the last progress of the searches.
 */
export function watchProgress(onStop) {
  const busy = find("#busy", HTMLElement);
  const engines = [checker, generator, slow, quick];
  let timer = 0;
  const show = () => {
    const progress = engines.find((engine) => engine.progress)?.progress ?? null;
    if (progress === null) {
      clearTimeout(timer);
      [timer, busy.hidden] = [0, true];
      return;
    }
    timer ||= setTimeout(() => (busy.hidden = false), MILLISECONDS_BEFORE_PROGRESS);
    write("#progress", progress.doing || (progress.expanded > 0 ? `Searching: ${number(progress.expanded)} nodes expanded` : "Working"));
  };
  const stop = () => {
    const { progress } = slow;
    for (const engine of engines) engine.stop();
    onStop(progress);
  };
  for (const engine of engines) engine.addEventListener("change", show);
  find("#stop", HTMLElement).addEventListener("click", stop);
  document.addEventListener("keydown", ({ key, defaultPrevented, target }) => {
    const hasOtherUse = defaultPrevented || document.querySelector("dialog[open]") || (target instanceof Element && target.closest(".editor"));
    if (key === "Escape" && !hasOtherUse && !busy.hidden) stop();
  });
  find("#notice button", HTMLElement).addEventListener("click", () => notify(""));
}
