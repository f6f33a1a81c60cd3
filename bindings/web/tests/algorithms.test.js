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
