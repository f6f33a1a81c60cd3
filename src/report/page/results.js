// The chart of expansions, and the final table.

import { element, find } from "./dom.js";
import { methodOf, number, walkOf } from "./words.js";

const SIDES = ["left", "right"];
const MOST_BINS = 60;
const MOST_BIN_LABELS = 10;

/** Each bar's height is all that was recorded, and it fills as the timeline advances. */
export class Chart {
  /** @param {Search[]} searches */
  constructor(searches) {
    this.searches = searches;
    this.choice = find("#chart-by", HTMLSelectElement);
    /** @type {{binOf: number[], totals: number[], fills: HTMLElement[]}[]} */
    this.series = [];
    const keys = searches.map((search, side) => {
      const part = search.recording.cut ? `, first ${number(search.steps)} steps` : "";
      return element("li", "", element("i", SIDES[side]), methodOf(search) + part);
    });
    find("#chart-legend", HTMLElement).append(...keys);
    this.choice.addEventListener("change", () => this.build());
    this.build();
  }

  build() {
    const values = this.searches.map((search) => {
      const { removed, skipsCopies } = search.recording;
      const expanded = removed.filter((_, step) => !(skipsCopies && search.copies.has(step)) && !search.solutions.has(step)).slice(0, search.result.expanded);
      return expanded.map((node) => (this.choice.value === "f" ? search.f(node) : search.depth[node]));
    });
    const all = values.flat();
    const high = all.reduce((a, b) => Math.max(a, b), 0);
    const low = all.reduce((a, b) => Math.min(a, b), high);
    const size = Math.max(roundStep((high - low) / MOST_BINS), all.every(Number.isInteger) ? 1 : 0) || 1;
    /** @param {number} value */
    const binFromZero = (value) => Math.floor(value / size + 1e-9);
    const first = binFromZero(low);
    const count = binFromZero(high) - first + 1;

    this.series = values.map((list, side) => {
      const binOf = list.map((value) => binFromZero(value) - first);
      const fills = Array.from({ length: count }, () => element("i", SIDES[side]));
      return { binOf, totals: tally(binOf, binOf.length, count), fills };
    });
    const tallest = Math.max(1, ...this.series.flatMap(({ totals }) => totals));
    const tick = Math.max(1, roundStep(tallest / 5));
    const top = Math.ceil(tallest / tick) * tick;

    const rules = Array.from({ length: top / tick + 1 }, (_, index) => {
      const rule = element("div", "rule", element("span", "", number(index * tick)));
      rule.style.bottom = `${(100 * index * tick) / top}%`;
      return rule;
    });
    const every = Math.max(1, roundStep(count / MOST_BIN_LABELS));
    const bins = Array.from({ length: count }, (_, index) => {
      const label = number((first + index) * size);
      const bars = this.series.map(({ totals, fills }) => {
        const bar = element("div", "bar", fills[index]);
        bar.style.height = totals[index] === 0 ? "0" : `max(2px, ${(100 * totals[index]) / top}%)`;
        return bar;
      });
      const bin = element("div", "bin", ...bars, element("span", "", (first + index) % every === 0 ? label : ""));
      bin.title = `${this.choice.value} ${label}: ${this.series.map(({ totals }) => number(totals[index])).join(" and ")}`;
      return bin;
    });
    find("#chart", HTMLElement).replaceChildren(...rules, ...bins);
    this.render();
  }

  render() {
    this.series.forEach(({ binOf, totals, fills }, side) => {
      tally(binOf, this.searches[side].expanded, totals.length).forEach((soFar, bin) => {
        fills[bin].style.height = `${(100 * soFar) / (totals[bin] || 1)}%`;
      });
    });
  }
}

/**
 * How many of the first `steps` expansions fall in each bin.
 * @param {number[]} binOf
 * @param {number} steps
 * @param {number} bins
 */
function tally(binOf, steps, bins) {
  const counts = Array(bins).fill(0);
  for (let step = Math.min(steps, binOf.length) - 1; step >= 0; step--) counts[binOf[step]]++;
  return counts;
}

/**
 * The least of 1, 2, 5, 10, 20... (or their tenths, and so on) that is at least `size`.
 * @param {number} size
 */
function roundStep(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((factor) => factor * power >= size) ?? 10);
}

/**
 * The program's own totals, which include whatever was not recorded.
 * @param {Search[]} searches
 */
export function fillTotals(searches) {
  /** @typedef {[string, (result: Result, search: Search) => string | number | null | undefined]} Row */
  /** @type {Row[]} */
  const lengths = searches.some(walkOf)
    ? [["Steps", (_, search) => walkOf(search)?.steps], ["Pushes", (_, search) => walkOf(search)?.pushes]]
    : [["Moves", (result) => result.moves?.length]];
  /** @type {Row[]} */
  const lines = [
    ["Result", ({ status, limit }) => (status === "limit" ? `stopped (${limit})` : status)],
    ...lengths,
    ["Cost", (result) => result.cost],
    ["Proven optimal", (result) => result.moves && (result.optimal ? "yes" : "no")],
    ["Explored", (result) => result.explored],
    ["Expanded", (result) => result.expanded],
    ["Generated", (result) => result.generated],
    ["Reopened", (result) => result.reopened],
    ["Peak frontier", ({ algorithm, peak_frontier: peak }) => (["iddfs", "idastar"].includes(algorithm) ? `a path of ${number(peak)}` : peak)],
  ];
  const heads = ["Search", ...searches.map(methodOf)].map((text) => element("th", "", text));
  const rows = lines.map(([name, read]) => {
    const values = searches.map((search) => (name === "Result" && search.recording.commentary?.outcome) || (read(search.result, search) ?? "–"));
    const cells = values.map((value) => element("td", "", typeof value === "number" ? number(value) : value));
    return element("tr", "", element("th", "", name), ...cells);
  });
  find("#totals", HTMLElement).append(element("tr", "", ...heads), ...rows);
}
