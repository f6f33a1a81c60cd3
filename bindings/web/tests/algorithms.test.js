// The workbench with depth-limited search, RBFS, branch and bound, beam search and local search.

import assert from "node:assert/strict";
import { test } from "node:test";

import { records } from "./support.js";
import { enter, linkTo, sample, says, showsCountsOf, tab, visit } from "./visitor.js";

const ROMANIA = "puzzles/romania.json";
const linkWith = (algorithms, rules = {}) => linkTo({ text: sample("romania.json"), methods: algorithms.map((algorithm) => ({ algorithm, heuristic: "" })), rules });

test("an algorithm's own option is offered with it, and changes its search", () =>
  visit(async (page) => {
    await showsCountsOf(page, [ROMANIA, "--algorithm", "dls"], [ROMANIA, "--algorithm", "beam"]);
    await page.click("#rules summary");
    assert.equal(await page.getByLabel("Cooling factor").count(), 0);
    await enter(page.getByLabel("Depth limit"), "2");
    await enter(page.getByLabel("Beam width"), "1");
    await page.keyboard.press("Enter");
    await showsCountsOf(page, [ROMANIA, "--depth", "2"], [ROMANIA, "--width", "1"]);
    await says(page, "#summary", "No solution is within the depth limit");
  }, { link: linkWith(["dls", "beam"]) }));

for (const [algorithm, wrong, reason] of [
  ["dls", "Sibiu", "Zerind comes first"],
  ["rbfs", "Zerind", "Sibiu has the lower f = 393"],
  ["dfbnb", "Zerind", "Sibiu has the lower f = 393"],
  ["beam", "Zerind", "Sibiu has the lower f = 253"],
  ["hill-climbing", "Zerind", "Sibiu has the lower f = 253"],
]) {
  test(`${algorithm} can be predicted to its end, and annealing cannot`, () =>
    visit(async (page) => {
      const guess = (node) => page.locator("#candidates button").filter({ hasText: new RegExp(`^${node} `) }).first().click();
      await tab(page, "Predict");
      const [{ order }] = records([ROMANIA, "--algorithm", algorithm, "--order"]);
      for (const [step, node] of order.entries()) {
        await says(page, ".clock", `step ${step} `);
        if (step === 1) await guess(wrong).then(() => says(page, "#verdict", reason));
        await page.locator("#candidates button").first().waitFor();
        // A state can be in the frontier twice, and its name alone does not say which node is meant.
        const isClear = (await page.locator("#candidates button").filter({ hasText: new RegExp(`^${node} `) }).count()) === 1;
        await (isClear ? guess(node) : page.click("#show-me"));
      }
      await says(page, "#verdict", "The search is over");
      await page.selectOption("#predict-side", "0");
      await says(page, "#verdict", "random, so you cannot predict it");
      assert.equal(await page.locator("#candidates button").count(), 0);
    }, { link: linkWith(["annealing", algorithm]) }));
}

test("the goal shows the solution's value, also if a dearer path to it still waits", () => {
  const graph = { start: "S", goals: ["G"], directed: true, edges: [["S", "G", 20], ["S", "A", 1], ["A", "G", 1]], estimates: { S: 0, A: 0, G: 0 } };
  const methods = ["rbfs", "iddfs"].map((algorithm) => ({ algorithm, heuristic: "" }));
  return visit(async (page) => {
    // One of the two solutions costs more than its moves, so both costs are given.
    await says(page, "#summary", /found 2 moves, cost 2\..*found 1 move, cost 20\./);
    await says(page, "#totals", "a path of 2");
    await page.locator("#summary").click();
    await page.keyboard.press("End");
    await says(page, "#panes .why", "G is a goal");
    assert.match(await page.locator("#picked-facts dd").first().textContent(), /^the goal: g\s2,/);
  }, { link: linkTo({ text: JSON.stringify(graph), methods }) });
});
