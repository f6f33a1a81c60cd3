// A game that is one Python file, in the playground.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root, texts, tray } from "./support.js";
import { address, becomes, drop, fault, linkTo, paste, says, served, settled, tab, textIn, type, visit } from "./visitor.js";

const example = (name) => readFileSync(join(root, "examples", name), "utf8");
const [PANCAKES, ICE] = ["pancakes.py", "ice.py"].map(example);
/** From 1, it takes 4 moves to reach 10: 2, 4, 5, 10. */
const DOUBLING = `import puzzle_search as ps
class Doubling(ps.Problem):
    @classmethod
    def read(cls, text): return cls(int(text))
    def successors(self, n): return [("double", 2 * n), ("add", n + 1)] if n < 10 else []
    def is_goal(self, n): return n == 10
`;

test("the gallery's game can be searched, played, audited and predicted", () =>
  visit(async (page) => {
    await page.click("#open-gallery");
    await page.locator("#cards button").filter({ hasText: "Your own game" }).click();
    await says(page, "#aim", "Sort a stack");
    // The hardest stack of four pancakes takes 4 flips.
    await type(page, "#puzzle-editor", "2 4 1 3");
    await says(page, "#summary", /Both solve it in 4 moves.*gap/);

    await tab(page, "Play");
    await becomes(() => tray(page, "#play-board", 4), ["2 2 - -", "4 4 4 4", "1 - - -", "3 3 3 -"]);
    for (let left = 4; left > 0; left--) {
      await page.click("#hint");
      await says(page, "#play-news", `with ${left} move`);
      await page.click("#choices .primary");
      await says(page, "#play-news", left > 1 ? /so far\.$/ : "No solution is cheaper");
    }

    await tab(page, "Heuristic");
    await type(page, "#python-editor", "from pancakes import gap\ndef heuristic(stack): return gap(stack) + (stack == (2, 1, 3, 4))");
    await page.click("#audit");
    await says(page, "#findings", "does not pass");
    assert.deepEqual(await tray(page, "#findings figure:first-child .board >> nth=0 >>", 4), ["2 2 - -", "1 - - -", "3 3 3 -", "4 4 4 4"]);
    await page.click("#run");
    await says(page, "#summary", "mine.py");

    await tab(page, "Predict");
    await page.click("#show-me");
    await page.locator("#candidates button").nth(2).waitFor();
  }));

test("a dropped game opens with its example, and then reads dropped and pasted puzzles", () =>
  visit(async (page) => {
    await drop(page, { "ice.py": ICE });
    await says(page, "#aim", "Slide on ice");
    await says(page, "#summary", "Both solve it in 6 moves");
    await drop(page, { "mine.txt": "S..\n..G\n" });
    await says(page, "#summary", "Both solve it in 2 moves");
    await tab(page, "Play");
    await says(page, "#play-news", "0 moves");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowDown");
    await says(page, "#play-news", "Solved in 2 moves");

    await paste(page, "S.G");
    await says(page, "#summary", "Both solve it in 1 move");
    await page.reload();
    await says(page, "#summary", "Both solve it in 1 move");
    await tab(page, "Edit");
    await type(page, "#puzzle-editor", "S..\n..G\n\nS.G");
    await says(page, "#summary", "Both solve it in 2 moves");
    await page.goBack();
    await becomes(() => textIn(page, "#puzzle-editor"), "S.G");
    await drop(page, { "h.py": "class Table:\n    @classmethod\n    def read(cls): pass\ndef heuristic(cell): return 0\n" });
    await becomes(() => textIn(page, "#python-editor"), /class Table/);
    await tab(page, "Edit");
    await drop(page, { "two.txt": "S.S\n" });
    await says(page, "#mistake", "one S and one G");
    await drop(page, { "tiles.txt": "1 2\n0 3\n" });
    await says(page, "#aim", /tile/i);
  }));

test("a link carries a game, which does not run until Run is pressed", async () => {
  let link = "";
  await visit(async (page) => {
    await drop(page, { "doubling.py": DOUBLING, "one.txt": "1\n" });
    await says(page, "#summary", "Both solve it in 4 moves");
    await tab(page, "Play");
    await page.click("#share");
    await page.locator("#sharing[open]").waitFor();
    link = await page.inputValue("#link");
  });
  await visit(async (page) => {
    served.clear();
    // No field of a link can say that its code has run.
    const forged = linkTo({ text: "2", game: "doubling.py", files: { "doubling.py": DOUBLING }, gameRan: DOUBLING });
    for (const one of [address + forged, link]) {
      await page.goto(one);
      await says(page, "#game-not-run", "has not run");
      if (one !== link) await page.reload();
      await says(page, "#summary", "has not run");
    }
    assert.equal(await textIn(page, "#game-editor"), DOUBLING);
    assert.deepEqual([...served.keys()].filter((name) => name.includes("pyodide")), []);
    await page.click("#run-game");
    await says(page, "#summary", "Both solve it in 4 moves");
    await says(page, "#play-news", "0 moves");
  });
});

test("a game's mistakes come with their tracebacks, and changed code waits for Run", () =>
  visit(async (page) => {
    await drop(page, { "doubling.py": DOUBLING, "one.txt": "1\n" });
    await says(page, "#summary", "Both solve it in 4 moves");
    const cases = [
      ["n == 10", "1 / (n - 5) == 7", /doubling\.py", line 6[^]*ZeroDivisionError[^]*The state was 5/],
      ["class Doubling(ps.Problem):", "class Doubling(ps.Problem)", /line 2[^]*SyntaxError/],
      ["n + 1)", "[n + 1])", /must be hashable/],
      ["def read", "def parse", /needs a class method/],
    ];
    for (const [right, wrong, message] of cases) {
      await type(page, "#game-editor", DOUBLING.replace(right, wrong));
      await says(page, "#game-not-run", "changed the code");
      await page.click("#run-game");
      await says(page, "#game-traceback", message);
      await page.locator("#view.stale").waitFor({ state: "attached" });
    }
    await type(page, "#game-editor", DOUBLING.replace("cls(int(text))", "[0 for _ in iter(int, 1) if 0]"));
    await page.click("#run-game");
    await says(page, "#progress", "Running your code");
    await type(page, "#game-editor", DOUBLING.replace("n == 10", "n == 8"));
    await page.click("#run-game");
    await says(page, "#summary", "Both solve it in 3 moves");
    await settled(page);
    assert.deepEqual(await texts(page, "#game-traceback"), [""]);
  }));

test("a course's gallery has its own games", async (t) => {
  t.after(() => (fault.names = null));
  const files = { "games/pancakes.py": PANCAKES, "ice.py": ICE, "week1.txt": "3 1 2\n" };
  const serve = (gallery) => {
    const all = { ...files, "gallery.json": JSON.stringify(gallery) };
    Object.assign(fault, { names: /^(gallery\.json|.*\.py|week1\.txt)$/, answer: (response) => response.end(all[response.req.url.split("/course/")[1]]) });
  };
  await visit(async (page) => {
    serve({ cards: [{ game: "ice.py", titel: "Ice" }] });
    await page.click("#open-gallery");
    await says(page, "#gallery .fault", /card 1 of gallery\.json has "titel"/i);
    await page.keyboard.press("Escape");

    serve({ "built-in": false, cards: [{ title: "Week 1", game: "games/pancakes.py", puzzle: "week1.txt", methods: "ucs greedy:gap" }, { game: "ice.py" }] });
    await page.click("#open-gallery");
    await becomes(() => texts(page, "#cards b"), ["Week 1", "ice"]);
    await page.click("#cards button:first-child");
    await says(page, "#summary", /2 moves.*Uniform cost.*Greedy.* gap/i);
    await page.click("#open-gallery");
    await page.click("#cards button:last-child");
    await says(page, "#summary", "Both solve it in 6 moves");
  });
});

test("a game of rules is searched with its own heuristic, in Python and in PSVN", () =>
  visit(async (page) => {
    await page.click("#open-gallery");
    await page.locator("#cards button").filter({ hasText: "Only the rules" }).click();
    await says(page, "#summary", /Both solve it in 4 moves.*auto/);
    await tab(page, "Heuristic");
    await type(page, "#python-editor", "def heuristic(rows): return 9 * any('O' in row for row in rows)");
    await page.click("#audit");
    await says(page, "#findings", "does not pass");

    await tab(page, "Edit");
    await drop(page, { "tiles.psvn": example("rules/tiles.psvn") });
    await says(page, "#game-file", "tiles.psvn");
    await type(page, "#puzzle-editor", "4 5 _ 1 2 3");
    await says(page, "#summary", /Both solve it in 21 moves.*auto/);
    await type(page, "#game-editor", "2 2 2\n0 => 1 1\nGOAL 1 1");
    await says(page, "#mistake", /tiles\.psvn, line 2.*expected 2 tests/);
  }));

test("a link to rules in PSVN needs no Run", () =>
  visit(async (page) => {
    await page.goto(address + linkTo({ name: "Two", text: "0 0", game: "two.psvn", files: { "two.psvn": "2 2 2 0 - => 1 - 1 0 => - 1 GOAL 1 1" } }));
    await says(page, "#summary", /Both solve it in 2 moves/);
  }));
