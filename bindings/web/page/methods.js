// The menus for the two methods and their rules.

import { element, find, write } from "#page/dom.js";
import { catalog } from "./catalog.js";
import { field, menu, withEntry } from "./controls.js";
import { gameFileOf, PYTHON } from "./formats.js";
import { refill } from "./refill.js";
import { algorithmsFor, heuristicsFor, MAX_NODES, requestFor, rowOf, takesPython } from "./request.js";
import { openTab } from "./tabs.js";
import { change, work } from "./work.js";

/** @param {Puzzle} puzzle */
export function showMethods(puzzle) {
  const { methods } = requestFor(work, puzzle);
  find("#remarks", HTMLElement).replaceChildren(...[...new Set(remarksOn(methods, puzzle))].map((remark) => element("p", "warning", remark)));
  methods.forEach(({ algorithm, heuristic }, side) => {
    const name = ["First", "Second"][side];
    /** @param {Partial<import("./formats.js").Method>} part */
    const choose = (part) => change({ methods: work.methods.with(side, { ...work.methods[side], algorithm, ...part }) });
    const algorithms = algorithmsFor(puzzle).map((one) => [one.name, one.title]);
    const heuristics = heuristicsFor(puzzle, algorithm).map((one) => [one.name, one.name, one.about]);
    if (takesPython(algorithm)) heuristics.push([PYTHON, `your own, ${PYTHON}`]);
    const heuristicMenu = menu(`${name} heuristic`, heuristics, heuristic ?? "", (value) => {
      choose({ heuristic: value });
      if (value === PYTHON && work.ran === null) openTab("python");
    });
    refill(find(`#method-${side}`, HTMLElement), [
      element("span", "soft", ["Compare", "and"][side]),
      menu(`${name} algorithm`, algorithms, algorithm, (value) => choose({ algorithm: value })),
      ...(heuristic === null ? [] : [element("span", "soft", "with"), heuristicMenu]),
    ]);
  });

  /** @type {(name: string, value: string) => void} */
  const set = (name, value) => change({ rules: withEntry(work.rules, name, value) });
  const offered = catalog.rules.filter((rule) => rule.name in work.rules || !belongsToOther(rule, methods));
  const menus = offered.filter(({ range }) => range === null).map(({ name, title, choices }) => {
    const unset = ["", name === "convention" ? "none" : work.rules.convention ? `as in ${work.rules.convention}` : "default"];
    const entries = [unset, ...choices.map(([choice, meaning]) => [choice, `${choice}: ${meaning}`])];
    return element("label", "", title, menu(title, entries, work.rules[name] ?? "", (value) => set(name, value)));
  });
  const numbers = [...offered, MAX_NODES].flatMap((rule) => {
    const { name, title, range } = rule;
    if (range === null) return [];
    const [min, max] = range.map(String);
    const properties = { type: "number", min, max, step: rule.isWhole ? "1" : "any", placeholder: rule === MAX_NODES && gameFileOf(work) ? "20000" : (rule.default ?? ""), value: work.rules[name] ?? "" };
    return [element("label", "", title, field(title, properties, ({ value }) => set(name, value)))];
  });
  refill(find("#rules .fields", HTMLElement), [...menus, ...numbers]);
  const chosen = Object.entries(work.rules).map(([name, value]) => (name === "convention" ? value : `${name} ${value}`));
  write("#rules summary", `Rules: ${chosen.join(", ") || "default"}`);
}

/**
 * Whether only one algorithm uses `rule`, and it is not among `methods`.
 * @param {typeof MAX_NODES} rule
 * @param {{algorithm: string}[]} methods
 */
function belongsToOther({ name, choices }, methods) {
  const users = catalog.algorithms.filter(({ ignores }) => ignores[name].length < Math.max(choices.length, 1));
  return users.length === 1 && methods.every(({ algorithm }) => algorithm !== users[0].name);
}

/**
 * Says where the searches differ from what the user chose.
 * @param {ReturnType<typeof requestFor>["methods"]} methods
 * @param {Puzzle} puzzle
 */
function* remarksOn(methods, puzzle) {
  const titleOf = (/** @type {string} */ name) => rowOf(name)?.title ?? name;
  for (const [side, { algorithm, heuristic }] of methods.entries()) {
    const wanted = work.methods[side];
    if (algorithm !== wanted.algorithm) yield `${titleOf(wanted.algorithm)} cannot search this puzzle, so ${titleOf(algorithm)} is shown.`;
    const known = [PYTHON, ...puzzle.heuristics.map(({ name }) => name)].includes(wanted.heuristic) ? wanted.heuristic : puzzle.teaching;
    if (gameFileOf(work) && heuristic !== null && wanted.heuristic !== "" && known !== wanted.heuristic) {
      yield `This game has no heuristic ${wanted.heuristic}, so ${heuristic} is used.`;
    } else if (rowOf(algorithm)?.needsConsistent && heuristic !== known) {
      yield `${titleOf(algorithm)} needs a heuristic that is known to be consistent, so it uses ${heuristic} and not ${known}.`;
    } else if (wanted.heuristic === PYTHON && heuristic !== null && heuristic !== PYTHON) {
      yield work.isFromLink
        ? `The Python code came in a link, and has not run. Read it under Heuristic, and press Run. Until then, ${heuristic} is used.`
        : `Press Run under Heuristic to search with your code. Until then, ${heuristic} is used.`;
    }
    const ignored = catalog.rules.filter(({ name }) => rowOf(algorithm)?.ignores[name].includes(work.rules[name]));
    if (ignored.length > 0) yield `${titleOf(algorithm)} ignores ${ignored.map(({ name, title }) => `${title} (${work.rules[name]})`).join(", ")}.`;
  }
  if (JSON.stringify(methods[0]) === JSON.stringify(methods[1])) yield "Both sides show the same search. Change one of them to compare.";
  for (const { name, title } of catalog.rules) {
    if (work.rules[name] && methods.every(({ algorithm }) => rowOf(algorithm)?.ignores[name].includes("*"))) yield `Both searches ignore ${title} (${work.rules[name]}).`;
  }
}

const panel = find("#rules", HTMLDetailsElement);
/** @param {KeyboardEvent} press */
function closeRules(press) {
  if (press.key !== "Escape" || !panel.open) return;
  press.preventDefault();
  if (panel.contains(document.activeElement)) find("summary", HTMLElement, panel).focus();
  panel.open = false;
}
addEventListener("keydown", closeRules, { capture: true });
addEventListener("pointerdown", ({ target }) => target instanceof Node && !panel.contains(target) && (panel.open = false));
