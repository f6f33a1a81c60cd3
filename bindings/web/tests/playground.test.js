// The playground in a real browser, held to what the program itself prints.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { numbers, records, texts, tray } from "./support.js";
import { drag, drop, enter, linkTo, sample, save, says, served, showsCountsOf, tab, type, usualPair, visit } from "./visitor.js";

const BLOCKING = `def heuristic(board):
    top = next(r for r, row in enumerate(board) if "0" in row)
    return top + PER_CAR * len({row[board[top].index("0")] for row in board[:top]} - {"-"})
`;

test("a visitor arrives on traffic00, solved, for under 5 MiB and no Python", async () => {
  for (const width of [1440, 360]) {
    await visit(async (page) => {
      await showsCountsOf(page, ...usualPair(["puzzles/traffic00.txt"], "blocking"));
      await says(page, "#summary", "Both solve it in 7 moves");
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }, { viewport: { width, height: 800 } });
  }
  assert.ok([...served.values()].reduce((sum, size) => sum + size) < 5 << 20);
  assert.ok([...served.keys()].every((name) => !/py/.test(name)));
});

test("each puzzle of the gallery has the program's counts", () =>
  visit(async (page) => {
    const cards = [
      ["Rush Hour", "rushhour01.txt", "--heuristic blocking", "--heuristic better"],
      ["Two heuristics", "fifteen02.txt", "--heuristic displaced", "--heuristic manhattan"],
      ["The Fifteen", "fifteen04.txt", "--heuristic manhattan", "--heuristic manhattan --algorithm idastar"],
      ["Klotski", "klotski02.txt", "--algorithm bfs", "--heuristic blocking"],
      ["Bidirectional search", "fifteen02.txt", "--algorithm bfs", "--algorithm bidirectional"],
      ["Sokoban", "sokoban02.xsb", "--heuristic manhattan", "--heuristic deadlocks"],
      ["A maze", "maze00.txt", "--algorithm bfs", "--algorithm dfs"],
      ["A game's map", "field.map.scen", "--index 2 --algorithm ucs", "--index 2 --algorithm astar"],
      ["Romania", "romania.json", "--algorithm ucs", "--algorithm astar"],
      ["An inconsistent", "graph01.json", "--algorithm astar", "--algorithm idastar"],
    ];
    for (const [title, file, ...methods] of cards) {
      await page.click("#open-gallery");
      await page.locator("#cards button").filter({ hasText: title }).click();
      await showsCountsOf(page, ...methods.map((method) => [`puzzles/${file}`, ...method.split(" ")]));
    }
  }));

test("methods, tables and conventions are the program's", () =>
  visit(async (page) => {
    await page.selectOption("[aria-label='First algorithm']", "greedy");
    await page.selectOption("[aria-label='Second heuristic']", "pdb");
    await page.click("#rules summary");
    await page.selectOption("[aria-label='Convention']", "berkeley");
    const rules = ["puzzles/traffic00.txt", "--convention", "berkeley", "--heuristic"];
    await showsCountsOf(page, [...rules, "blocking", "--algorithm", "greedy"], [...rules, "pdb"]);
  }));

test("files are read as the program reads them, and a mistake is marked where it stands", () =>
  visit(async (page) => {
    await drop(page, { "notepad.txt": Buffer.from(`\ufeff${sample("rushhour00.txt").replaceAll("\n", "\r\n")}`, "utf16le") });
    await showsCountsOf(page, ...usualPair(["puzzles/rushhour00.txt"], "blocking"));
    await drop(page, { "field.map.scen": sample("field.map.scen") });
    await says(page, "#mistake", "open it together");
    await drop(page, { "field.map": sample("field.map"), "field.map.scen": sample("field.map.scen") });
    await showsCountsOf(page, ...usualPair(["puzzles/field.map.scen"], "octile"));

    await type(page, "#puzzle-editor", "--BB--\n--B---\nXX----");
    await says(page, "#mistake", "column 3: car B is bent");
    assert.deepEqual(await texts(page, ".cm-lintRange-error"), ["B"]);

    await type(page, "#puzzle-editor", "S A 2\nA G 3\nS G 9");
    await says(page, "#mistake", "--from");
    for (const [name, value] of [["from", "S"], ["to", "G"]]) {
      await enter(page.locator(`[aria-label='--${name}']`), value);
      await page.keyboard.press("Enter");
    }
    await page.selectOption("[aria-label='--directed']", "true");
    await says(page, "#summary", "2 moves, cost 5");
  }));

test("cars are moved, added and erased, by pointer and by keyboard, and that survives a reload", () =>
  visit(async (page) => {
    await drag(page, "#edit-board", [3, 2], [1, 2]);
    await drag(page, "#edit-board", [5, 0], [5, 1]);
    await page.focus("#edit-board");
    for (const key of ["ArrowRight", "ArrowRight", "Space", "ArrowLeft", "Space"]) await page.keyboard.press(key);
    await page.getByLabel("Erase").check();
    await drag(page, "#edit-board", [3, 4]);
    await page.getByLabel("Wall").check();
    await drag(page, "#edit-board", [5, 5]);
    const board = ["1 1 2 2 3 -", "0 - 4 - 3 -", "0 - 4 - 3 -", "- - 4 - - -", "- - - - - -", "7 7 6 6 - #"];
    for (const isFirst of [true, false]) {
      await showsCountsOf(page, ...usualPair(["--board", board.join("\n")], "blocking"));
      assert.deepEqual(await tray(page, "#edit-board", 6), board);
      if (isFirst) await page.reload();
    }
  }));

test("tiles are swapped and shuffled, walls painted, and a graph extended", () =>
  visit(async (page) => {
    await drop(page, { "tiles.txt": "1 2 3\n4 5 6\n7 0 8" });
    await says(page, "#summary", "1 move");
    await drag(page, "#edit-board", [0, 0], [0, 1]);
    await says(page, "#summary", "There is no solution");
    await page.getByRole("button", { name: "Shuffle" }).click();
    await says(page, "#summary", "Both solve it in 14 moves");

    await drop(page, { "maze.txt": "S...\n....\n...G" });
    await says(page, "#summary", "5 moves");
    await drag(page, "#edit-board", [0, 1], [1, 1]);
    await drag(page, "#edit-board", [2, 3], [0, 2]);
    await showsCountsOf(page, ...usualPair(["--board", "S#G.\n.#..\n...."], "manhattan"));
    await page.click("#undo");
    await says(page, "#summary", "5 moves");

    await drop(page, { "graph.json": sample("graph00.json") });
    await page.getByLabel("Name of the new node").fill("__proto__");
    await page.getByLabel("Estimate of the new node").fill("1");
    await page.getByRole("button", { name: "Add node" }).click();
    await page.getByLabel("Estimate of __proto__").waitFor();
    await page.getByLabel("From", { exact: true }).selectOption("__proto__");
    await page.getByRole("button", { name: "Add edge" }).click();
    await says(page, "#summary", /A\* with table explored \d nodes, and found 2 moves, cost 2\./);
    await page.getByLabel("Remove __proto__", { exact: true }).click();
    await showsCountsOf(page, ...usualPair(["puzzles/graph00.json"], "table"));
  }));

test("a Sokoban level is edited and played", () =>
  visit(async (page) => {
    await drop(page, { "level.xsb": "######\n#@$. #\n#    #\n#    #\n######" });
    await says(page, "#summary", "1 push");
    await drag(page, "#edit-board", [1, 3], [1, 4]);
    await page.getByLabel("Box").check();
    await drag(page, "#edit-board", [2, 2], [2, 3]);
    await showsCountsOf(page, ...usualPair(["--board", "######\n#@$ .#\n# $. #\n#    #\n######"], "deadlocks"));
    await tab(page, "Play");
    await says(page, "#play-news", "0 steps");
    await drag(page, "#play-board", [1, 3]);
    for (const key of ["Left", "Left", "Down", "Right"]) await page.keyboard.press(`Arrow${key}`);
    await says(page, "#play-news", "Solved in 6 steps and 3 pushes");
  }));

test("a puzzle is played to the optimum by its hints, and an illegal drag is no move", () =>
  visit(async (page) => {
    await tab(page, "Play");
    await says(page, "#play-news", "0 moves so far");
    await drag(page, "#play-board", [1, 0], [0, 0]);
    await drag(page, "#play-board", [3, 2], [1, 2]);
    await says(page, "#play-news", "2 moves so far");
    await page.click("#take-back");
    for (let left = 7; left > 0; left--) {
      await says(page, "#play-news", `${7 - left} move`);
      await page.click("#hint");
      await says(page, "#play-news", `with ${left} move`);
      await page.click("#choices .primary");
    }
    await says(page, "#play-news", "Solved in 7 moves! No solution is cheaper.");

    await drop(page, { "tiles.txt": "1 2 3\n0 4 6\n7 5 8" });
    await says(page, "#summary", "3 moves");
    await drag(page, "#play-board", [1, 1]);
    for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
    await says(page, "#play-news", "Solved in 3 moves");
  }));

test("Python is searched with and audited, its errors point to their line, and an endless loop is stopped", () =>
  visit(async (page) => {
    await tab(page, "Heuristic");
    const run = async (code, button = "#run") => (await type(page, "#python-editor", code), page.click(button));
    await run(`PER_CAR = 1\nprint("<b>hello</b>")\n${BLOCKING}`);
    await says(page, "#summary", "A* with mine.py explored 28 nodes");
    assert.deepEqual(await texts(page, "#printed"), ["<b>hello</b>\n"]);

    await run(`PER_CAR = 2\n${BLOCKING}`, "#audit");
    await says(page, "#findings", "too high on 50 states");
    const { board } = records(["audit", "puzzles/traffic00.txt", "--heuristic", "examples/heuristics.py:hopeful"])[0].counterexamples.admissible;
    assert.deepEqual(await tray(page, "#findings > .row:nth-of-type(2)", 6), board.split("\n").slice(1).map((row) => row.trim()));

    for (const [code, words, line] of [
      ["def heuristic(board):\n    zero = 0\n    return 1 / zero\n", "ZeroDivisionError", "return 1 / zero"],
      ["x = 1\ndef heuristic(board)\n    return 0\n", "SyntaxError", "def heuristic(board)"],
      ["def heuristic(b):\n    pass\n", "is a `return` missing", "def heuristic(b):"],
      ["def heuristic(b):\n    return heuristic(b)\n", "RecursionError", "return heuristic(b)"],
    ]) {
      await run(code);
      await says(page, "#traceback", words);
      assert.equal((await texts(page, "#python-editor .cm-lintRange-error")).join(""), line);
    }

    await run("def heuristic(board):\n    while True: print('again')\n");
    await says(page, "#printed", "no more output is shown");
    await page.click("#stop");
    await says(page, "#summary", "Stopped");
    await run("def heuristic(board): return 0");
    await says(page, "#summary", "A* with mine.py explored 102 nodes");
  }));

test("the example of each game is admissible", () =>
  visit(async (page) => {
    await tab(page, "Heuristic");
    for (const file of ["traffic01.txt", "rushhour00.txt", "fifteen00.json", "klotski02.txt", "maze00.txt", "sokoban01.xsb", "graph00.json"]) {
      await drop(page, { [file]: sample(file) });
      await page.locator("#view:not(.stale) #source").filter({ hasText: file }).waitFor({ state: "attached" });
      await page.click("#audit");
      await says(page, "#findings", "Admissible: yes");
    }
  }));

test("a wrong prediction is told why, as verify --order tells it", () =>
  visit(async (page) => {
    await tab(page, "Predict");
    const [{ order }] = records(["puzzles/graph00.json", "--heuristic", "table", "--order"]);
    for (const [step, node] of order.entries()) {
      await says(page, ".clock", `step ${step} `);
      assert.match((await texts(page, ".why"))[1], /^Which node is next/);
      if (step === 1) {
        const [{ reason }] = records(["verify", "puzzles/graph00.json", "--order", "S A"]);
        await page.locator(".pane:last-child tbody tr").first().click();
        await says(page, "#verdict", `${reason}. It would be right with Convention (aima)`);
      }
      await page.locator("#candidates button").filter({ hasText: new RegExp(`^${node} `) }).click();
    }
    await says(page, "#tally", `${order.length - 1} of ${order.length}`);
  }, { link: linkTo({ text: sample("graph00.json") }) }));

test("a link brings the work, and its code waits for the visitor, also after a reload", async () => {
  let link;
  await visit(async (page) => {
    await drop(page, { "traffic01.txt": sample("traffic01.txt") });
    await tab(page, "Heuristic");
    await type(page, "#python-editor", "print('I ran')\ndef heuristic(board): return 0");
    await page.click("#run");
    await page.click("#share");
    await page.locator("#sharing[open]").waitFor();
    link = new URL(await page.inputValue("#link")).hash;
  });
  served.clear();
  await visit(async (page) => {
    await page.selectOption("[aria-label='First algorithm']", "dfs");
    await page.reload();
    await showsCountsOf(page, ["puzzles/traffic01.txt", "--algorithm", "dfs"], ["puzzles/traffic01.txt", "--heuristic", "blocking"]);
    assert.ok((await page.isVisible("#unread")) && [...served.keys()].every((name) => !/py/.test(name)));
    await page.click("#run");
    await says(page, "#printed", "I ran");
  }, { link });
});

test("a damaged link gets a message, and names stay text", async () => {
  const whole = linkTo({});
  for (const link of [whole.slice(0, -9), "#1.***", "#2.abc", linkTo({ methods: 3 }), linkTo({ options: { size: 5 } })]) {
    await visit((page) => says(page, "#notice", "This link is damaged"), { link });
  }
  const name = "</script><img src=x onerror=console.error(1)>";
  const text = JSON.stringify({ start: name, goals: ["G"], directed: true, edges: [[name, "G", 1]] });
  await visit(async (page) => {
    for (const one of ["Play", "Predict", "Heuristic", "Edit"]) await tab(page, one);
    assert.deepEqual(await texts(page, "#puzzle-name"), [name]);
    assert.equal(await page.locator("img[src=x]").count(), 0);
  }, { link: linkTo({ name, text, ran: "raise SystemExit" }) });
});

test("a search that is too large ends with its counts and advice, and a long one can be stopped", () =>
  visit(async (page) => {
    await says(page, "#summary", "The search is too large. Try");
    assert.deepEqual(await numbers(page, ".explored"), [2000, 2000]);
    await page.selectOption("[aria-label='First algorithm']", "iddfs");
    await page.click("#rules summary");
    await enter(page.getByLabel("Most expansions"), "1000000000");
    await page.keyboard.press("Enter");
    await says(page, "#progress", "nodes expanded");
    await page.click("#stop");
    await says(page, "#summary", /Stopped after at least [1-9]/);
  }, { link: linkTo({ text: sample("fifteen05.txt"), rules: { "max-nodes": "2000" } }) }));

test("the picture and the page are saved, and that page works by itself", () =>
  visit(async (page) => {
    assert.equal(readFileSync(await save(page, page.locator("#save-picture"), "traffic00.png"), "latin1").slice(1, 4), "PNG");
    await page.goto(pathToFileURL(await save(page, page.locator("#save-page"), "traffic00.html")).href);
    await says(page, ".status", "7 moves");
    assert.deepEqual(await numbers(page, ".explored"), [102, 28]);
  }));
