// The playground's Check tab, held to what `search check` prints.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";

import { records, root, texts } from "./support.js";
import { becomes, drop, PHONE, save, says, showsCountsOf, tab, textIn, type, usualPair, visit } from "./visitor.js";

const FILE = "examples/wrong_search.py";
const WRONG = readFileSync(join(root, FILE), "utf8");

test("a pasted search is checked, and its counterexample can be stepped through", () =>
  visit(async (page) => {
    const [{ message, evidence }] = records(["check", `${FILE}:cheapest`, "--algorithm", "ucs", "--timeout", "1m"])[0].faults;
    await tab(page, "Check");
    await type(page, "#search-editor", WRONG);
    await page.selectOption("#check [aria-label=Algorithm]", "ucs");
    await page.click("#run-check");
    await says(page, "#check-result", message);
    await says(page, ".is-wrong .why", evidence.replaceAll("->", "→"));
    assert.deepEqual(await texts(page, ".pane h2"), ["Your search", "Uniform cost"]);
    assert.deepEqual(await texts(page, ".queue .chosen button"), ["G"]);
    await page.click(".back");
    assert.equal((await texts(page, ".why"))[0], "Your search expands S next.");

    await tab(page, "Edit");
    await showsCountsOf(page, ...usualPair(["puzzles/traffic00.txt"], "blocking"));
    await tab(page, "Check");
    await says(page, "#finding", message);

    await type(page, "#search-editor", WRONG.replace("frontier.sort(key=lambda node: node[0])", "pass"));
    await says(page, "#check-outdated", "changed the code");
    await page.selectOption("#check [aria-label=Algorithm]", "bfs");
    await page.click("#run-check");
    await says(page, "#check-result .good", "Correct: this is BFS");

    const recursion = "def dfs(problem, state=None):\n    state = state or problem.start\n    if problem.is_goal(state): return []\n    for action, after, _ in problem.successors(state):\n        if (rest := dfs(problem, after)) is not None: return [action] + rest\n";
    await page.selectOption("#check [aria-label=Algorithm]", "dfs");
    for (const [code, words] of [[recursion, "round a cycle"], ["def f(problem):\n    while True: print(1)", "stopped at line 2"], ["def f(problem:", "SyntaxError"]]) {
      await type(page, "#search-editor", code);
      await page.click("#run-check");
      await says(page, "#check-result", words);
    }
  }));

test("a search is kept beside the heuristic, is downloaded, and is in no link", () =>
  visit(async (page) => {
    const code = "def mine(problem):\n    return 'kept'\n";
    await tab(page, "Heuristic");
    await type(page, "#python-editor", "def heuristic(board): return 1");
    await tab(page, "Check");
    await drop(page, { "search.py": code });
    await becomes(() => textIn(page, "#search-editor"), code);
    await page.reload();
    await becomes(() => textIn(page, "#search-editor"), code);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

    await page.click("#share");
    await page.locator("#sharing[open]").waitFor();
    const packed = (await page.inputValue("#link")).split("#1.")[1];
    assert.doesNotMatch(inflateSync(Buffer.from(packed, "base64url")).toString(), /kept/);
    await page.keyboard.press("Escape");
    await page.click("#open-my-work");
    const file = await save(page, page.getByRole("button", { name: "Download" }).first(), "traffic00.playground.json");
    const { search, code: heuristic } = JSON.parse(readFileSync(file, "utf8"));
    assert.deepEqual([search, heuristic], [code, "def heuristic(board): return 1"]);
  }, { viewport: PHONE }));
