// The playground says only what is true, and each of its jobs can be finished.

import assert from "node:assert/strict";
import { test } from "node:test";

import { numbers, records, texts, tray } from "./support.js";
import { becomes, drag, drop, enter, fault, linkTo, paste, sample, says, settled, showsCountsOf, tab, type, visit } from "./visitor.js";

const ZERO = "def heuristic(board):\n    return 0\n";
const KEYS = { "↑": "ArrowUp", "↓": "ArrowDown", "←": "ArrowLeft", "→": "ArrowRight" };
const pair = (first, second) => [first, second].map((algorithm) => ({ algorithm, heuristic: "" }));
const news = (page) => page.locator("#play-news").textContent();
const run = async (page, code, button = "#run") => (await type(page, "#python-editor", code), page.click(button));

/** Presses the key that each hint names, until the puzzle is solved. */
async function followHints(page) {
  for (let made = 0; ; made++) {
    await says(page, "#play-news", new RegExp(`^(Solved in )?${made} `));
    if ((await news(page)).startsWith("Solved")) return;
    await page.click("#hint");
    await says(page, "#play-news", "Try");
    await page.keyboard.press(KEYS[(await news(page)).match(/the (.) key/)[1]]);
  }
}

test("Sokoban is told in steps and pushes, and is played by keys and clicks under either", async () => {
  // The fewest steps take more than the fewest pushes.
  const level = "#######\n#     #\n# #.# #\n#@$   #\n#   $.#\n##   ##\n#######";
  const [pushes, steps] = ["pushes", "steps"].map((metric) => records(["--board", level, "--metric", metric])[0].cost);
  for (const metric of [undefined, "pushes", "steps"]) {
    await visit(async (page) => {
      const [unit, least] = metric === "steps" ? ["steps", steps] : ["pushes", pushes];
      await says(page, "#summary", `Both solve it in ${least} ${unit}.`);
      await drag(page, "#play-board", [3, 2]);
      await says(page, "#play-news", "1 step and 1 push so far");
      await page.click("#restart");
      await followHints(page);
      await says(page, "#play-news", `No solution has fewer ${unit}.`);
      assert.match(await news(page), new RegExp(`^Solved in .*\\b${least} ${unit}.*!`));
      assert.doesNotMatch(await page.locator("#news, #play-news, .status, .why, #totals").allTextContents().then(String), /\d moves/);
    }, { link: linkTo({ text: level, options: metric ? { metric } : {}, tab: "game" }) });
  }
});

test("among tiles, a hint's letter, its key and the command's solution agree", () =>
  visit(async (page) => {
    await page.click("#hint");
    await says(page, "#play-news", `Try ${records(["--board", "1 0 3\n4 2 6\n7 5 8"])[0].moves[0]} (the ↓ key)`);
    await followHints(page);
    await says(page, "#play-news", "Solved in 3 moves!");
  }, { link: linkTo({ text: "1 0 3\n4 2 6\n7 5 8", tab: "game" }) }));

test("a drag that returns to its start is no move, and a piece waits for the pointer", () =>
  visit(async (page) => {
    await says(page, "#play-news", "0 moves");
    const start = await tray(page, "#play-board", 6);
    await drag(page, "#play-board", [0, 2], [0, 3], [0, 2]);
    await drag(page, "#play-board", [2, 0], [1, 0], [2, 0]);
    await drag(page, "#play-board", [3, 2], [1, 2], [3, 2]);
    await drag(page, "#play-board", [2, 0], [1, 0], [0, 0], [1, 0]);
    await page.click("#hint");
    await says(page, "#play-news", "Try");
    assert.match(await news(page), /^0 moves so far/);
    assert.deepEqual(await tray(page, "#play-board", 6), start);
    await drag(page, "#play-board", [3, 2], [3, 3], [2, 3]);
    await says(page, "#play-news", "1 move so far");
  }, { link: linkTo({ tab: "game" }) }));

test("results, errors and a pass are marked or hidden once the code changes", () =>
  visit(async (page) => {
    await run(page, ZERO);
    await says(page, "#summary", "A* with mine.py explored 102");
    await page.click("#audit");
    await says(page, "#findings", "Passed");
    await type(page, "#python-editor", ZERO.replace("0", "1 / 0"));
    const shown = () => Promise.all(["#findings", "#summary", "#outdated", "#code-changed"].map((id) => page.isVisible(id)));
    assert.deepEqual(await shown(), [false, false, true, true]);
    await page.keyboard.press("ControlOrMeta+z");
    assert.deepEqual(await shown(), [true, true, false, false]);

    await run(page, ZERO.replace("0", "1 / 0"), "#run-changed");
    await says(page, "#traceback", "ZeroDivisionError");
    await type(page, "#python-editor", ZERO.replace("0", "2"));
    assert.deepEqual(await shown(), [false, false, true, true]);
    assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
    await page.reload();
    await says(page, "#output.outdated", "ZeroDivisionError");
    assert.ok(await page.isVisible("#code-changed"));
  }, { link: linkTo({ tab: "python" }) }));

test("under lazy, Predict explains a copy and numbers its steps as verify --order does", () => {
  const text = JSON.stringify({ start: "S", goals: ["G"], directed: true, edges: [["S", "A", 1], ["S", "B", 5], ["A", "B", 1], ["B", "C", 9], ["C", "G", 1]] });
  return visit(async (page) => {
    const choose = (name) => page.locator("#candidates button").filter({ hasText: name }).click();
    for (const [step, name] of ["S (g 0)", "A (g 1)", "B (g 2)"].entries()) await choose(name).then(() => says(page, "#verdict", `Right. At step ${step + 1},`));
    await choose("B (g 5)");
    const [marking] = records(["verify", "--board", text, "--algorithm", "ucs", "--duplicates", "lazy", "--order", "S A B B"]);
    await says(page, "#verdict", `At step ${marking.first_wrong}, ${marking.reason}`);
    assert.match(marking.reason, /its copy is dropped/);
    await choose("C (g 11)");
    await says(page, "#verdict", "At step 4, C is next");
    await says(page, ".clock", "step 4 ");
  }, { link: linkTo({ text, methods: pair("bfs", "ucs"), rules: { duplicates: "lazy" }, tab: "predict" }) });
});

test("a name that is taken, and a cost that is none, are refused and put back", () =>
  visit(async (page) => {
    for (const [label, typed, words] of [["Name of node 2", "S", "There is a node called S already"], [/^Cost of S . A$/, "-1", "was not changed"]]) {
      const field = page.getByLabel(label);
      const before = await field.inputValue();
      await enter(field, typed);
      await page.keyboard.press("Enter");
      await says(page, "#notice", words);
      assert.equal(await field.inputValue(), before);
    }
  }, { link: linkTo({ text: sample("graph00.json") }) }));

test("a rule that the command refuses for an algorithm is said to be ignored", () =>
  visit(async (page) => {
    await says(page, "#remarks", "IDA* ignores Duplicates (lazy).");
    await says(page, "#remarks", "Both searches ignore Weight of weighted A* (3).");
    const args = ["puzzles/graph01.json", "--tie-break", "name", "--algorithm"];
    await showsCountsOf(page, [...args, "astar", "--duplicates", "lazy"], [...args, "idastar"]);
    await page.selectOption("[aria-label='Second algorithm']", "wastar");
    await becomes(() => texts(page, "#remarks p"), []);
    await page.selectOption("[aria-label='First algorithm']", "bfs");
    await page.click("#rules summary");
    await page.getByLabel("Ties").selectOption("lifo");
    await says(page, "#remarks", "BFS ignores Ties (lifo).");
  }, { link: linkTo({ text: sample("graph01.json"), methods: pair("astar", "idastar"), rules: { duplicates: "lazy", "tie-break": "name", weight: "3" } }) }));

test("two heuristics of one game do not become the same search in another", () =>
  visit(async (page) => {
    await says(page, "#remarks", "Both sides show the same search");
    await drop(page, { "maze.txt": "S..\n..G" });
    await says(page, "#summary", /BFS explored.*A\* with manhattan/);
  }, { link: linkTo({ methods: ["displaced", "manhattan"].map((heuristic) => ({ algorithm: "astar", heuristic })) }) }));

test("every method in the menus can search the puzzle", () =>
  visit(async (page) => {
    await says(page, "#remarks", "Bidirectional cannot search this puzzle, so A* is shown");
    const values = (label) => page.locator(`[aria-label='${label}'] option`).evaluateAll((all) => all.map(({ value }) => value));
    const big = Array.from({ length: 81 }, (_, at) => `${(at + 1) % 81}${at % 9 === 8 ? "\n" : " "}`).join("");
    const puzzles = [
      [{ "klotski.txt": sample("klotski02.txt") }, false, ["pdb"]],
      [{ "graph.json": JSON.stringify({ start: "S", goals: ["G"], directed: true, edges: [["S", "G", 1]] }) }, true, ["table"]],
      [{ "field.map.scen": sample("field.map.scen"), "field.map": sample("field.map") }, true, ["manhattan"]],
      [{ "big.txt": big }, true, ["pdb"]],
    ];
    for (const [files, listsGoals, unfit] of puzzles) {
      await drop(page, files);
      await page.locator("#view:not(.stale) #source").filter({ hasText: Object.keys(files)[0] }).waitFor({ state: "attached" });
      assert.equal((await values("Second algorithm")).includes("bidirectional"), listsGoals);
      assert.deepEqual((await values("Second heuristic")).filter((name) => unfit.includes(name)), []);
    }
  }, { link: linkTo({ methods: pair("bfs", "bidirectional") }) }));

test("bidirectional search is offered only the heuristics that it takes, and Run gives Python to A*", () =>
  visit(async (page) => {
    const menu = "[aria-label='Second heuristic']";
    const puzzles = [["graph01.json", ["zero"]], ["fifteen01.txt", ["zero", "displaced", "manhattan", "linear-conflict"]]];
    await says(page, "#remarks", "known to be consistent, so it uses zero and not table");
    for (const [name, heuristics] of puzzles) {
      await drop(page, { [name]: sample(name) });
      await becomes(() => texts(page, `${menu} option`), heuristics);
      for (const heuristic of heuristics) await page.selectOption(menu, heuristic).then(() => says(page, "#summary", `Bidirectional ${heuristic === "zero" ? "" : `with ${heuristic} `}explored`));
    }
    await run(page, ZERO);
    await says(page, "#summary", "A* with mine.py explored");
    await page.selectOption("[aria-label='Second algorithm']", "bidirectional");
    await says(page, "#summary", "Bidirectional with manhattan explored");
    await says(page, "#remarks", "so it uses manhattan and not mine.py");
    await tab(page, "Predict");
    await says(page, "#predict-rule", "f = g + h + (g - h')");
    await says(page, "#candidates button", /g 0, h (\d+), f \1\)/);
  }, { link: linkTo({ text: sample("graph01.json"), methods: [{ algorithm: "bfs", heuristic: "" }, { algorithm: "bidirectional", heuristic: "table" }], tab: "python" }) }));

test("a download of Python that fails or hangs is named as the cause, and Run then works", () =>
  visit(async (page) => {
    try {
      const answers = [(response) => response.writeHead(503).end(), (response) => response.destroy(), (response) => response.end("<html>Sign in</html>")];
      for (const [at, names] of [/asm\.wasm/, /stdlib/, /asm\.wasm/, /^python-/, /lock/].entries()) {
        Object.assign(fault, { names, answer: answers[at % 3] });
        await run(page, `${ZERO}# ${at}`);
        await page.locator("#output:not(.outdated)").filter({ hasText: "Python could not be downloaded" }).waitFor();
      }
      Object.assign(fault, { names: /asm\.wasm/, answer: () => {} });
      await page.click("#run");
      await page.click("#stop");
      await says(page, "#summary", "Stopped while Python was loading");
      assert.doesNotMatch((await texts(page, "#summary"))[0], /loop/);
    } finally {
      fault.names = null;
    }
    await page.click("#run");
    await says(page, "#summary", "A* with mine.py explored 102");
  }, { link: linkTo({ tab: "python" }), logsErrors: true }));

test("recursion that is too deep for the browser has its line", () =>
  visit(async (page) => {
    const endless = (call, start) => `import sys\nsys.setrecursionlimit(10**6)\ndef depth(n):\n    return ${call}\n${start}\n`;
    // A call from a generator uses the browser's own stack.
    const [plain, nested, heuristic] = ["depth(n + 1)", "min(depth(m) for m in [n])", "def heuristic(board):\n    return depth(0)"];
    for (const [call, start, button] of [[nested, heuristic, "#run"], [nested, "depth(0)", "#audit"], [plain, heuristic, "#run"]]) {
      await run(page, endless(call, start), button);
      await page.locator("#output:not(.outdated)").filter({ hasText: "RecursionError" }).waitFor();
      assert.equal((await texts(page, "#python-editor .cm-lintRange-error")).join(""), `return ${call}`);
    }
    await run(page, "import functools\n@functools.cache\ndef depth(n):\n    return n and depth(n - 1)\ndef heuristic(board):\n    return depth(450)\n");
    await says(page, "#summary", "A* with mine.py explored 102");
  }, { link: linkTo({ tab: "python" }), logsErrors: true }));

test("estimates come with or after their graph under any name, and a mistake in them is marked and fixed", () =>
  visit(async (page) => {
    const names = [..."SABCDEFHIJG"];
    const graph = JSON.stringify({ start: "S", goals: ["G"], directed: true, edges: names.slice(1).map((name, at) => [names[at], name, 1]) });
    const estimates = names.map((name, at) => `${name} ${10 - at}\n`).join("");
    const mistaken = estimates.replace("J 1", "J one");
    const opens = [
      () => drop(page, { "week2.txt": mistaken, "roads.json": graph }),
      () => drop(page, { "week2.txt": mistaken }),
      async () => {
        for (const [name, text] of [["maze.txt", "S.G\n..."], ["week2.txt", mistaken], ["roads.json", graph]]) await drop(page, { [name]: text }).then(() => says(page, "#puzzle-name", name));
      },
      () => page.locator("#option-file").setInputFiles({ name: "week2.txt", mimeType: "text/plain", buffer: Buffer.from(mistaken) }),
    ];
    for (const open of opens) {
      await drop(page, { "roads.json": graph });
      await says(page, "#summary", "A* with zero");
      await open();
      await says(page, "#mistake", /^In week2.txt, line 10, column 1: expected a name and its estimate[^\n]{0,60}$/);
      assert.deepEqual(await texts(page, "#other-files .cm-lintRange-error"), ["J one"]);
      await type(page, "#other-files", estimates);
      await says(page, "#summary", "A* with table");
    }
    await type(page, "#other-files", " ");
    await says(page, "#summary", "A* with zero");
    await page.click("#top h1");
    await paste(page, estimates);
    await says(page, "#summary", "A* with table");

    await drop(page, { "field.map.scen": sample("field.map.scen") });
    await says(page, "#mistake", "open it together");
    await drop(page, { "field.map": sample("field.map").replace(/(map\n.*\n.)./, "$1?") });
    await says(page, "#mistake", "In field.map, line 6, column 2");
    assert.deepEqual(await texts(page, "#other-files .cm-lintRange-error"), ["?"]);
  }));

test("another graph is not taken for estimates, and no file of several is dropped", () =>
  visit(async (page) => {
    const others = { "star.txt": "S A 2\nS B 3\nS C 1\nC G 4\n", "week2.tgf": "1 S\n2 A\n3 G\n#\n1 2 5\n2 3 1\n", "graph_for_heuristics.txt": "S A 1\nA G 2\n" };
    for (const [name, text] of Object.entries(others)) {
      await drop(page, { "first.json": sample("graph00.json") });
      await says(page, "#puzzle-name", "first.json");
      await drop(page, { [name]: text });
      await says(page, "#puzzle-name", name);
    }
    const graph = JSON.stringify({ start: "S", goals: ["G"], directed: true, edges: [["S", "G", 9]] });
    await drop(page, { "second.json": graph, "estimates1.txt": "S 1\nG 0\n", "estimates2.txt": "S 2\nG 0\n" });
    await says(page, "#notice", "The other files are under My work");
    assert.match(await page.evaluate(() => JSON.stringify({ ...localStorage })), /^(?=.*estimates1)(?=.*estimates2)/);
  }));

test("Play shows no board of an earlier puzzle", () =>
  visit(async (page) => {
    await says(page, "#play-news", "0 moves");
    await drop(page, { "bad.txt": "no puzzle" });
    await says(page, "#puzzle-name", "bad.txt");
    await tab(page, "Play");
    await says(page, "#play-help", "cannot be read");
    assert.ok(await page.isHidden("#play-board"));
  }, { link: linkTo({ tab: "game" }) }));

test("the form follows the puzzle after a right click", () =>
  visit(async (page) => {
    // The browser's own menu takes the release of the button.
    for (const kind of ["pointerdown", "contextmenu"]) await page.dispatchEvent("#top h1", kind, { button: 2 });
    await drop(page, { "graph.json": sample("graph00.json") });
    await page.getByLabel("Name of node 2").waitFor();
  }));

test("the panes and Predict work after Stop, and after a Shuffle that fails", () =>
  visit(async (page) => {
    const predicts = async () => {
      await tab(page, "Predict");
      await page.locator("#candidates button").first().click();
      await says(page, "#verdict", "Right.");
      await page.click("#predict-again");
    };
    await page.click("#rules summary");
    await enter(page.getByLabel("Most expansions"), "1000000000");
    await page.keyboard.press("Enter");
    await says(page, "#progress", "nodes expanded");
    await page.keyboard.press("Escape");
    assert.ok((await page.isHidden("#rules .card")) && (await page.isVisible("#stop")));
    await page.selectOption("#shuffle-size", "2x2");
    await page.getByRole("button", { name: "Shuffle" }).click();
    await says(page, "#mistake", "No puzzle was made");
    await says(page, "#progress", "nodes expanded");
    await page.keyboard.press("Escape");
    await says(page, "#summary", /Stopped after at least [1-9].*The pictures show the first 1,000 expansions/);
    assert.deepEqual(await numbers(page, ".explored"), [1000, 1000]);
    await predicts();

    await drop(page, { "traffic00.txt": sample("traffic00.txt") });
    await tab(page, "Heuristic");
    await run(page, "def heuristic(board):\n    print('here')\n    while True: pass\n");
    await says(page, "#printed", "here");
    await page.locator("#stop").waitFor();
    await page.press("#python-editor .cm-content", "Escape");
    assert.doesNotMatch(await page.textContent("#summary"), /If it has a loop/);
    await page.click("#stop");
    await says(page, "#summary", /^Stopped\..*If it has a loop/);
    await says(page, "#remarks", "Until then, blocking is used");
    await settled(page);
    await predicts();
  }, { link: linkTo({ text: sample("fifteen05.txt"), methods: pair("iddfs", "astar"), rules: { "max-nodes": "2000" } }) }));
