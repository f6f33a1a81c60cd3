// The playground can be read on a phone, and worked with the keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";

import { texts } from "./support.js";
import { becomes, DESKTOP, linkTo, PHONE, sample, says, settled, tab, type, visit } from "./visitor.js";

/** Whether all of an element is in the window, with nothing over it. */
const isInView = (page, selector) =>
  page.locator(selector).first().evaluate((box) => {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    return [top + 3, bottom - 3].every((y) => box.contains(document.elementFromPoint((left + right) / 2, y)));
  });

const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.className || document.activeElement.localName);

test("on a phone, Predict's reason and a Python error come into view", () =>
  visit(async (page) => {
    await tab(page, "Predict");
    for (let steps = 0; steps < 12; steps++) await page.click("#show-me");
    for (const choice of ["#candidates button", ".is-secret tbody tr"]) {
      await page.locator(choice).last().click();
      await says(page, "#verdict", /Not that one|Right/);
      await becomes(() => isInView(page, "#verdict"), true);
    }
    await tab(page, "Heuristic");
    await type(page, "#python-editor", "def heuristic(board):\n    return 1 / 0\n");
    await page.keyboard.press("ControlOrMeta+Enter");
    await says(page, "#traceback", "ZeroDivisionError");
    await becomes(() => isInView(page, "#traceback"), true);
  }, { viewport: { width: 360, height: 600 } }));

test("on a phone, the timeline covers no menu, and is in reach at the panes", () =>
  visit(async (page) => {
    await tab(page, "Edit");
    const menus = await page.locator("#methods").evaluate((box) => box.getBoundingClientRect().bottom + scrollY);
    for (let top = 0; top < menus; top += 40) {
      const gap = await page.evaluate((y) => {
        scrollTo(0, y);
        return document.querySelector("nav").getBoundingClientRect().top - document.querySelector("#methods").getBoundingClientRect().bottom;
      }, top);
      assert.ok(gap >= 0, `at ${top}`);
    }
    await page.locator(".stage").first().scrollIntoViewIfNeeded();
    assert.ok(await isInView(page, "nav"));
    assert.equal(new Set(await page.locator("nav button").evaluateAll((all) => all.map(({ offsetTop }) => offsetTop))).size, 1);
  }, { viewport: PHONE }));

test("long counts, names and costs are whole and apart", async () => {
  const [one, other] = ["Rimnicu Vilcea", "International Airport North"];
  const graph = JSON.stringify({ start: "S", goals: [other], directed: false, edges: [["S", one, 1234567.125], [one, other, 2]], estimates: { S: 1000000.25, [one]: 1, [other]: 0 } });
  const methods = ["bfs", "idastar"].map((algorithm) => ({ algorithm, heuristic: "displaced" }));
  for (const viewport of [DESKTOP, { width: 1024, height: 768 }, PHONE]) {
    await visit(async (page) => {
      await page.getByLabel("Name of node 2").waitFor();
      await settled(page);
      const cut = await page.locator("html, #edit, #puzzle-form :is(input, select)").evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.ariaLabel ?? box.id));
      assert.deepEqual(cut, []);
      const columns = await page.locator(".nodes tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.offsetLeft).join()));
      assert.equal(new Set(columns).size, 1);
    }, { viewport, link: linkTo({ text: graph, methods: methods.with(0, { algorithm: "bidirectional", heuristic: "" }), tab: "edit" }) });
    await visit(async (page) => {
      await settled(page);
      const faults = await page.locator(".pane").evaluateAll((panes) =>
        panes.flatMap((pane) => {
          const boxes = [...pane.querySelectorAll(".counts :not([hidden]) > :is(dd, dt)")].map((count) => {
            const range = new Range();
            range.selectNodeContents(count);
            return Object.assign(range.getBoundingClientRect(), { text: count.textContent });
          });
          const meets = (box, next) => box !== next && Math.abs(box.top - next.top) < 3 && box.left <= next.left && box.right + 6 > next.left;
          return boxes.filter((box) => box.right > pane.getBoundingClientRect().right || boxes.some((next) => meets(box, next))).map(({ text }) => text);
        }),
      );
      assert.deepEqual(faults, []);
      assert.match((await texts(page, "dd.generated"))[1], /^\d\d+,\d{3}$/);
    }, { viewport, link: linkTo({ text: sample("fifteen05.txt"), methods, rules: { "max-nodes": "60000" } }) });
  }
});

test("a menu that has the focus keeps space, End and letters", () =>
  visit(async (page) => {
    await page.keyboard.press("Home");
    await page.focus(".speed");
    await page.keyboard.press("End");
    assert.equal(await page.inputValue(".speed"), "10,000 steps/s");
    await page.focus("[aria-label='Second heuristic']");
    for (const key of ["s", "Space"]) await page.keyboard.press(key);
    assert.deepEqual(await page.locator(".play").evaluateAll((all) => all.map(({ ariaPressed }) => ariaPressed)), ["false", "false"]);
    await says(page, ".clock", "step 0 ");
  }));

test("the focus stays after the last guess and the last move", () =>
  visit(async (page) => {
    for (const [list, words, holder] of [["#candidates button", "#verdict", "verdict"], [".is-secret tbody button", "#verdict", "why"], ["#choices button", "#play-news", "play-news"]]) {
      await tab(page, holder === "play-news" ? "Play" : "Predict");
      if (holder === "why") await page.click("#predict-again");
      for (const name of holder === "play-news" ? ["G"] : ["S", "G"]) await page.locator(list).filter({ hasText: name }).first().press("Enter");
      await says(page, words, /The search is over|Solved/);
      await becomes(() => focused(page), holder);
    }
  }, { link: linkTo({ text: JSON.stringify({ start: "S", goals: ["G"], directed: true, edges: [["S", "G", 1]] }) }) }));
