// Visiting several places, in the playground.

import assert from "node:assert/strict";
import { test } from "node:test";

import { becomes, drag, linkTo, sample, says, showsCountsOf, tab, textIn, usualPair, visit } from "./visitor.js";

const dots = (page, board) => page.locator(`${board} .goal`).count();
const link = (name, part) => ({ link: linkTo({ name, text: sample(name), ...part }) });

test("the gallery's maze has the program's counts, and Play eats its dots", () =>
  visit(async (page) => {
    await page.click("#open-gallery");
    await page.getByRole("button", { name: "Eat all the dots" }).click();
    await showsCountsOf(page, ...["remaining", "mst"].map((name) => ["puzzles/dots00.lay", "--heuristic", name]));
    assert.deepEqual([await dots(page, "#film-board"), await dots(page, "#picked-board")], [4, 0]);
    await tab(page, "Play");
    await becomes(() => dots(page, "#play-board"), 4);
    for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
    await says(page, "#play-news", "2 moves so far");
    await drag(page, "#play-board", [5, 4]);
    await becomes(() => dots(page, "#play-board"), 3);
    await page.click("#hint");
    await says(page, "#play-news", "with 23 moves left");
  }));

test("dots and the goal are edited by hand", () =>
  visit(async (page) => {
    await tab(page, "Edit");
    const text = () => textIn(page, "#puzzle-editor").then((all) => all.trim());
    await page.locator("#as-text").evaluate((details) => (details.open = true));
    await page.getByRole("radio", { name: "Dots" }).check();
    await drag(page, "#edit-board", [0, 1], [0, 2]);
    await becomes(text, "Soo.\n.#.G");
    await drag(page, "#edit-board", [0, 1]);
    await becomes(text, "S.o.\n.#.G");
    await page.getByRole("radio", { name: "Goal" }).check();
    await drag(page, "#edit-board", [1, 3]);
    await becomes(text, "S.o.\n.#..");
    await says(page, "#summary", "2 moves");
  }, { link: linkTo({ text: "S...\n.#.G\n" }) }));

test("an audit draws its counterexample with the dots that are left", () =>
  visit(async (page) => {
    await tab(page, "Heuristic");
    await page.getByRole("button", { name: "Audit" }).click();
    await says(page, "#findings", "It does not pass the audit.");
    assert.equal(await page.locator("#findings figure").first().locator(".goal").count(), 1);
  }, link("dots00.lay", { code: 'def heuristic(board):\n    return 9 * len(board["left"])\n' })));

test("a graph's places are edited in its form, and Play names those that are left", () =>
  visit(async (page) => {
    await showsCountsOf(page, ...usualPair(["puzzles/errands.json"], "mst"));
    await tab(page, "Edit");
    await page.getByLabel("Library must be visited").uncheck();
    await showsCountsOf(page, ...usualPair(["puzzles/errands.json", "--visit", "Baker,Market"], "mst"));
    await tab(page, "Play");
    await page.getByRole("button", { name: "Baker (cost 3)" }).click();
    await says(page, "#play-news", "You are at Baker. Left to visit: Market.");
    await page.locator("#play-figure").waitFor();
  }, link("errands.json")));
