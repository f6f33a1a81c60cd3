// The playground loses no work: through links, examples, files, tabs, Back and reloads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { texts } from "./support.js";
import { address, becomes, drag, drop, enter, holdReading, linkTo, paste, PHONE, sample, save, says, settled, showsCountsOf, tab, textIn, type, usualPair, visit } from "./visitor.js";

const MAZE = "S.#.\n..#.\n...G";
const VERSION_1 = "puzzle-search.playground.1";
const withCode = (name) => linkTo({ name, code: `def heuristic(board): return 0 # ${name}`, tab: "python" });

const puzzleIn = (page) => page.locator("#as-text").evaluate((box) => void (box.open = true)).then(() => textIn(page, "#puzzle-editor"));
const codeIn = (page) => textIn(page, "#python-editor");
const rowWith = (page, words) => page.locator("#items li").filter({ hasText: words });

async function typePuzzle(page, text) {
  if (!(await page.isVisible("#edit"))) await tab(page, "Edit");
  await puzzleIn(page);
  await type(page, "#puzzle-editor", text);
}

async function writeCode(page, text) {
  if (!(await page.isVisible("#python"))) await tab(page, "Heuristic");
  await type(page, "#python-editor", text);
}

/** Opens the latest piece under My work that shows `words`. */
async function reopen(page, words) {
  await page.click("#open-my-work");
  await rowWith(page, words).first().getByRole("button", { name: "Open", exact: true }).click();
  await page.locator("#my-work").waitFor({ state: "hidden" });
}

/** The link that Share makes. */
async function shared(page) {
  await page.click("#share");
  await page.locator("#sharing").waitFor();
  await page.keyboard.press("Escape");
  return page.inputValue("#link");
}

async function newTab(page) {
  const other = await page.context().newPage();
  await other.goto(address);
  await settled(other);
  return other;
}

test("a typed maze outlives a link, Run, Back and a reload", async () => {
  for (const viewport of [undefined, PHONE]) {
    await visit(async (page) => {
      await typePuzzle(page, MAZE);
      await page.goto(address + withCode("theirs"));
      await says(page, "#python-editor", "theirs");
      await page.click("#run");
      await page.goBack();
      await page.reload();
      await becomes(() => puzzleIn(page), MAZE);
      await page.goForward();
      await says(page, "#python-editor", "theirs");
      await page.reload();
      await reopen(page, "..#.");
      await showsCountsOf(page, ...usualPair(["--board", MAZE], "manhattan"));
    }, { viewport });
  }
});

test("code outlives two links, an answer in a link's starter code outlives the next, and both outlive Example", () =>
  visit(async (page) => {
    await writeCode(page, "mine = 1");
    await page.goto(address + withCode("first"));
    await says(page, "#python-editor", "first");
    await writeCode(page, "def heuristic(board): return 0 # my answer");
    await page.click("#audit");
    await says(page, "#findings", "Admissible: yes");
    await page.goto(address + withCode("second"));
    await says(page, "#python-editor", "second");
    await writeCode(page, "last = 3");
    await page.dblclick("#example");
    await says(page, "#python-editor", "Car 0 needs");
    // The editor's own history belongs to one piece.
    await page.click("#python-editor .cm-content");
    await page.keyboard.press("ControlOrMeta+z");
    assert.match(await codeIn(page), /Car 0 needs/);
    await page.reload();
    for (const words of ["mine = 1", "my answer", "last = 3"]) {
      await reopen(page, words);
      await becomes(() => codeIn(page), new RegExp(words));
    }
    assert.deepEqual(await texts(page, "#item-count"), ["4"]);
  }));

test("one's own link, and a Shuffle, leave the piece that they came from", () =>
  visit(async (page) => {
    await writeCode(page, "final_answer = 1");
    await page.goto(await shared(page));
    await says(page, "#item-count", "2");
    await writeCode(page, "trial = 2");
    await reopen(page, "final_answer");

    await tab(page, "Edit");
    const shuffle = async () => {
      const before = await puzzleIn(page);
      await page.getByRole("button", { name: "Shuffle" }).click();
      await becomes(async () => (await puzzleIn(page)) === before, false);
      await settled(page);
    };
    for (let count = 0; count < 2; count++) await shuffle();
    assert.deepEqual(await texts(page, "#item-count"), ["3"]);
    await writeCode(page, "for_this_board = 3");
    await tab(page, "Edit");
    await shuffle();
    assert.deepEqual(await texts(page, "#item-count"), ["4"]);

    // No seed finds so hard a board soon.
    await enter(page.locator("#shuffle-moves"), "200");
    await page.getByRole("button", { name: "Shuffle" }).click();
    await says(page, "#progress", /./);
    await page.goto(address + linkTo({ text: MAZE }));
    await settled(page);
    await page.locator("#busy").waitFor({ state: "hidden", timeout: 3000 });
    assert.equal(await puzzleIn(page), MAZE);
  }, { link: linkTo({ tab: "python" }) }));

test("each key reaches the editor: over a selection, and while the heuristic fails on the half-typed puzzle", () =>
  visit(async (page) => {
    await page.click("#python-editor .cm-content");
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("heuristic = lambda board: 0 * len(board[0])");
    await page.keyboard.press("ControlOrMeta+Enter");
    await says(page, "#summary", "A* with mine.py explored 102");
    await typePuzzle(page, "S..G");
    await says(page, "#summary", "Your heuristic failed");
    await page.keyboard.type("..");
    assert.equal(await puzzleIn(page), "S..G..");
    await page.getByRole("button", { name: "Show where" }).click();
    await says(page, "#traceback", "mine.py:heuristic raised");
  }, { link: linkTo({ tab: "python" }) }));

test("Ctrl+Z after typing over a whole puzzle brings back its options and estimates", () =>
  visit(async (page) => {
    await typePuzzle(page, "x");
    await says(page, "#summary", "cannot be read");
    await page.keyboard.press("ControlOrMeta+z");
    await says(page, "#summary", "A* with table");
  }, { link: linkTo({ text: "S A 2\nA G 3\n", options: { from: "S", to: "G", directed: "true", estimates: "S 4\nA 3\nG 0\n" }, tab: "edit" }) }));

test("a tab that changed nothing writes nothing, and two that type keep both texts", () =>
  visit(async (page) => {
    await writeCode(page, "oldest = 1");
    const [first, second] = [await newTab(page), await newTab(page)];
    await page.close();
    await writeCode(second, "newer = 2");
    await second.close();
    const stored = () => first.evaluate(() => JSON.stringify({ ...localStorage }));
    await becomes(stored, /newer = 2/);
    const before = await stored();
    await first.bringToFront();
    for (const name of ["Play", "Predict", "Edit"]) await tab(first, name);
    assert.equal(await stored(), before);
    const third = await newTab(first);
    await first.close();
    await third.reload();
    await becomes(() => codeIn(third), "newer = 2");

    await third.bringToFront();
    await writeCode(third, "in_third = 3");
    const fourth = await newTab(third);
    await writeCode(fourth, "in_fourth = 4");
    await third.bringToFront();
    await says(third, "#item-count", "2");
    for (const [one, code] of [[third, "in_third = 3"], [fourth, "in_fourth = 4"]]) {
      await one.reload();
      await becomes(() => codeIn(one), code);
    }
    await fourth.bringToFront();
    await fourth.click("#open-my-work");
    await rowWith(fourth, "in_third").getByRole("button", { name: "Delete" }).click();
    await says(third, "#notice", "was deleted in another tab");
  }));

test("pasted code, a pasted link and a Python file leave the puzzle alone", () =>
  visit(async (page) => {
    await typePuzzle(page, MAZE);
    await writeCode(page, "first = 1\nsecond = 2");
    await page.keyboard.press("ControlOrMeta+a");
    await paste(page, "def heuristic(board):\n    return 0");
    await becomes(() => codeIn(page), "def heuristic(board):\n    return 0");
    await page.click("#top h1");
    await paste(page, "def guess(board):\n    return 1");
    await says(page, "#notice", "no function called `heuristic`");
    await drop(page, { "mine.py": "GOAL = [[1, 2], [3, 0]]\ndef h(board):\n    return 2\n" });
    await says(page, "#python-editor", "return 2");
    await paste(page, "https://example.org/maze.txt");
    await says(page, "#notice", "not a link to a puzzle");
    await tab(page, "Edit");
    assert.equal(await puzzleIn(page), MAZE);

    await page.click("#puzzle-editor .cm-content");
    await paste(page, address + linkTo({ name: "From a friend" }));
    await says(page, "#puzzle-name", "From a friend");
    await page.goBack();
    await becomes(() => puzzleIn(page), MAZE);
    await drop(page, { "bfs.py": "graph = {'S': ['A'], 'A': ['G'], 'G': []}\ndef bfs(graph):\n    pass\n" });
    await says(page, "#puzzle-name", "bfs.py");
  }));

test("a hand edit leaves a file's other puzzles, a graph's lone nodes and a map's water", () =>
  visit(async (page) => {
    await drop(page, { "three.txt": `${MAZE}\n\nS..\n.#.\n..G\n\nS.G\n...\n` });
    await enter(page.getByLabel("--index"), "2");
    await page.keyboard.press("Enter");
    await says(page, "#summary", "4 moves");
    await drag(page, "#edit-board", [0, 1]);
    await says(page, "#puzzle-name", "three, puzzle 2 (edited)");
    await page.reload();
    await becomes(() => puzzleIn(page), "S#.\n.#.\n..G\n");
    await page.click("#open-origin");
    await says(page, "#puzzle-name", "three.txt");
    await enter(page.getByLabel("--index"), "3");
    await page.keyboard.press("Enter");
    await says(page, "#summary", "2 moves");

    await drop(page, { "noted.txt": `// A note\n\n${MAZE}` });
    await says(page, "#summary", "5 moves");
    await drag(page, "#edit-board", [1, 1]);
    await page.locator("#origin").waitFor();
    await page.click("#open-my-work");
    await rowWith(page, "A note").getByRole("button", { name: "Delete" }).click();
    await page.locator("#origin").waitFor({ state: "hidden" });
    await rowWith(page, "open now").getByRole("button", { name: "Delete" }).click();
    await becomes(() => rowWith(page, "open now").getByLabel("Name").inputValue(), "three.txt");
    await page.keyboard.press("Escape");

    await drop(page, { "graph.json": JSON.stringify({ start: "S", goals: ["G"], directed: true, edges: [["S", "G", 1], ["S", "A", 1]], nodes: ["Lone"] }) });
    await page.getByLabel("Remove S → A").click();
    await page.getByLabel("Remove S → A").waitFor({ state: "detached" });
    assert.deepEqual(await page.locator("input.name").evaluateAll((all) => all.map(({ value }) => value)), ["S", "G", "A", "Lone"]);

    const map = (rows) => `type octile\nheight 3\nwidth 5\nmap\n${rows}\n`;
    for (const trip of ["0 0 1 2", "3 0 4 2"]) {
      await drop(page, { "lake.map": map("...WW\nT..WW\n...WW"), "lake.scen": `version 1\n0 lake.map 5 3 ${trip} 1\n` });
      await page.locator("#puzzle-name").filter({ hasText: "lake.scen" }).waitFor();
      await drag(page, "#edit-board", [1, 2], [1, 3]);
      await becomes(() => puzzleIn(page), map("...WW\nT.@WW\n...WW"));
      const [from, to] = trip.match(/\d \d/g).map((place) => place.replace(" ", ","));
      await showsCountsOf(page, ...usualPair(["--board", map("...WW\nT.@WW\n...WW"), "--from", from, "--to", to], "octile"));
    }
  }));

test("no wall is lost if the engine reads the first after the second is drawn", () =>
  visit(async (page) => {
    const { answerOne, answerAll } = await holdReading(page);
    await drag(page, "#edit-board", [0, 1]);
    await answerOne();
    await drag(page, "#edit-board", [1, 1]);
    await answerOne();
    await drag(page, "#edit-board", [0, 3]);
    await answerAll();
    await becomes(() => puzzleIn(page), "S###\n.##.\n...G\n");
  }, { link: linkTo({ text: MAZE }) }));

test("a wall on an outdated board overwrites no option, and a stopped one is taken off the board", () =>
  visit(async (page) => {
    const walls = () => page.locator("#edit-board .wall").count();
    let held = await holdReading(page);
    await page.getByLabel("--neighbours").selectOption("8");
    await drag(page, "#edit-board", [1, 1]);
    await held.answerAll();
    await says(page, "#notice", "That change was not made");
    await showsCountsOf(page, ...usualPair(["--board", MAZE, "--neighbours", "8"], "octile"));
    await becomes(walls, 2);

    held = await holdReading(page);
    await drag(page, "#edit-board", [1, 1]);
    await becomes(walls, 3);
    await page.click("#stop");
    await held.answerAll();
    await becomes(walls, 2);
  }, { link: linkTo({ text: MAZE }) }));

test("a drag on one board does not go on to the puzzle that opens meanwhile", () =>
  visit(async (page) => {
    const other = "S...\n....\n.#.G\n";
    await page.locator("#edit-board svg").waitFor();
    for (const key of ["ArrowDown", "Space", "ArrowRight"]) await page.locator("#edit-board").press(key);
    await page.evaluate((link) => (location.hash = link), linkTo({ name: "other", text: other }));
    await says(page, "#puzzle-name", "other");
    await page.keyboard.press("Space");
    await page.keyboard.press("Escape");
    await drag(page, "#edit-board", [0, 3]);
    await becomes(() => puzzleIn(page), other.replace("S...", "S..#"));
  }, { link: linkTo({ text: MAZE }) }));

test("Ctrl+Z in Play takes back one move, and a game outlives a reload and Undo", () =>
  visit(async (page) => {
    await drop(page, { "maze.txt": MAZE });
    await says(page, "#summary", "5 moves");
    await tab(page, "Play");
    for (const [made, key] of ["Down", "Down", "Right"].entries()) {
      await says(page, "#play-news", `${made} move`);
      await page.keyboard.press(`Arrow${key}`);
    }
    await page.keyboard.press("ControlOrMeta+z");
    await page.keyboard.press("ControlOrMeta+z");
    await says(page, "#play-news", "1 move so far");
    await page.reload();
    await says(page, "#play-news", "1 move so far");
    await tab(page, "Edit");
    await drag(page, "#edit-board", [0, 3]);
    await becomes(() => puzzleIn(page), "S.##\n..#.\n...G\n");
    for (const [button, row] of [["#undo", /^S\.#\./], ["#redo", /^S\.##/], ["#undo", /^S\.#\./]]) {
      await page.click(button);
      await becomes(() => puzzleIn(page), row);
    }
    await tab(page, "Play");
    await says(page, "#play-news", "1 move so far");
  }));

test("each puzzle of a file keeps its game, under each rule, and Restart can be taken back", () =>
  visit(async (page) => {
    const shows = (words) => tab(page, "Play").then(() => says(page, "#play-news", words));
    const choose = (index) => tab(page, "Edit").then(() => enter(page.getByLabel("--index"), index)).then(() => page.keyboard.press("Enter"));
    await shows("0 moves");
    await page.keyboard.press("ArrowDown");
    await shows("1 move so far");
    await choose("2");
    await shows("0 moves");
    await page.reload();
    await choose("1");
    await shows("1 move so far");
    for (const [neighbours, words] of [["8", "0 moves"], ["", "1 move so far"]]) {
      await tab(page, "Edit");
      await page.getByLabel("--neighbours").selectOption(neighbours);
      await shows(words);
    }
    await page.click("#restart");
    await shows("0 moves");
    await page.click("#take-back");
    await shows("1 move so far");
  }, { link: linkTo({ text: `${MAZE}\n\nS..\n..G\n` }) }));

test("a value in a field with the cursor, and a prediction, outlive a reload", () =>
  visit(async (page) => {
    await enter(page.getByLabel("Name of the new node"), "Half");
    await enter(page.getByLabel(/^Cost of S . A$/), "77");
    await page.reload();
    await becomes(() => puzzleIn(page), /"S","A",77/);
    assert.equal(await page.getByLabel("Name of the new node").inputValue(), "Half");
    await page.click("#rules summary");
    await enter(page.getByLabel("Most expansions"), "500");
    await page.reload();
    await says(page, "#rules summary", "max-nodes 500");

    // A field that is left by Back belongs to the piece that was left.
    await enter(page.getByLabel(/^Cost of S . A$/), "88");
    await page.goBack();
    await says(page, "#puzzle-name", /^shared$/);
    await becomes(() => page.getByLabel(/^Cost of S . A$/).inputValue(), String(JSON.parse(sample("graph00.json")).edges[0][2]));
    await page.goForward();
    await becomes(() => puzzleIn(page), /"S","A",88/);

    await tab(page, "Predict");
    await page.selectOption("#predict-side", "0");
    await page.locator("#candidates button").click();
    await page.click("#show-me");
    await says(page, "#tally", "1 of 2");
    await page.reload();
    for (const name of ["Predict", "Play", "Predict"]) await tab(page, name);
    await says(page, "#tally", "1 of 2");
    await says(page, ".clock", "step 2 ");
    assert.equal(await page.inputValue("#predict-side"), "0");
  }, { link: linkTo({ text: sample("graph00.json") }) }));

test("a piece is renamed, downloaded, deleted, brought back, and opened from its file", () =>
  visit(async (page) => {
    await typePuzzle(page, MAZE);
    await writeCode(page, "mine = '<b>é\u200c</b>'");
    await page.click("#open-my-work");
    await enter(page.getByLabel("Name", { exact: true }), "Week 1");
    const row = rowWith(page, "mine = '<b>é");
    assert.match(await row.textContent(), /\d{4}, \d\d:\d\d:\d\d · open now/);
    const button = (name) => page.locator("#items").getByRole("button", { name });
    const [whole, ...parts] = [await save(page, button("Download"), "Week 1.playground.json"), await save(page, button("Save the puzzle"), "Week 1.txt"), await save(page, button("Save the code"), "mine.py")];
    assert.deepEqual(parts.map((file) => readFileSync(file, "utf8")), [MAZE, "mine = '<b>é\u200c</b>'"]);
    await button("Delete").click();
    await button("Undo").click();
    await button("Delete").click();
    await says(page, "#items", "Week 1 was deleted");
    await page.reload();
    await says(page, "#summary", "7 moves");
    assert.deepEqual(await texts(page, "#item-count"), [""]);

    await drop(page, { "cut.json": readFileSync(whole).subarray(0, 90) });
    await says(page, "#notice", "cut.json is damaged");
    await drop(page, { "from Notepad.txt": Buffer.from(`\ufeff${readFileSync(whole, "utf8").replaceAll("\n", "\r\n")}`, "utf16le") });
    await becomes(() => page.evaluate(() => JSON.stringify({ ...localStorage })), /mine = '<b>é\u200c<\/b>'/);
    await showsCountsOf(page, ...usualPair(["--board", MAZE], "manhattan"));
  }));

test("what version 1 kept, and its links, still open", () =>
  visit(async (page) => {
    const methods = [{ algorithm: "ucs", heuristic: "" }, { algorithm: "astar", heuristic: "" }];
    const graph = { name: "roads.txt", text: "S A 2\nA G 3\nS G 9\n", files: {}, game: "", options: { from: "S", to: "G", directed: "true", estimates: "S 4\nA 3\nG 0\n" }, index: 1, methods, rules: { "tie-break": "name" } };
    const forAll = { ...graph, code: "theirs = 1", ran: null, isFromLink: true, earlierCode: "earlier = 2", tab: "python" };
    const forTab = { ...graph, name: "Your puzzle", text: MAZE, options: {}, code: "in_tab = 3", ran: null, isFromLink: false, earlierCode: null, tab: "python" };
    await page.evaluate(([key, ...both]) => [localStorage, sessionStorage].forEach((storage, at) => storage.setItem(key, JSON.stringify(both[at]))), [VERSION_1, forAll, forTab]);
    for (let visits = 0; visits < 2; visits++) await page.reload().then(() => becomes(() => codeIn(page), "in_tab = 3"));
    assert.deepEqual(await texts(page, "#item-count"), ["3"]);
    await reopen(page, /with estimates\.txt.*earlier = 2/s);
    assert.ok(await page.isHidden("#unread"));
    await reopen(page, "theirs = 1");
    await page.locator("#unread").waitFor();
    const args = ["--board", graph.text, "--from", "S", "--to", "G", "--directed", "true", "--estimates", graph.options.estimates, "--tie-break", "name", "--algorithm"];
    await showsCountsOf(page, [...args, "ucs"], [...args, "astar"]);
    await page.goto(address + linkTo({ ...graph, name: "old link", tab: "edit" }));
    await says(page, "#puzzle-name", "old link");
    await says(page, "#summary", "A* with table");
  }));

test("a puzzle of 6 MB is kept, and a full store is told of and loses nothing", () =>
  visit(async (page) => {
    await page.locator("#files").setInputFiles({ name: "long.txt", mimeType: "text/plain", buffer: Buffer.from(`${MAZE}\n\n${`// ${"comment ".repeat(1000)}\n`.repeat(750)}`) });
    await says(page, "#summary", "5 moves");
    await writeCode(page, `kept = 1 ${"# room ".repeat(50)}`);
    await page.reload();
    await says(page, "#summary", "5 moves");
    assert.ok(await page.isHidden("#unsaved"));

    await page.evaluate(() => {
      for (let size = 1 << 23, count = 0; size > 0; ) {
        try {
          localStorage.setItem(`other ${count++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await drop(page, { "small.txt": "S.G\n..." });
    await says(page, "#summary", "2 moves");
    await writeCode(page, "no_room = 2");
    await page.locator("#unsaved").waitFor();
    await page.click("#open-my-work");
    await says(page, "#items li", "not saved");
    await rowWith(page, "kept = 1").getByRole("button", { name: "Delete" }).click();
    await page.locator("#unsaved").waitFor({ state: "hidden" });
    await page.reload();
    await becomes(() => codeIn(page), "no_room = 2");
  }));

test("if the store of long texts fails, the last saved code stays, and what cannot be read is not overwritten", () =>
  visit(async (page) => {
    const breakStore = (method) => page.evaluate((name) => (IDBObjectStore.prototype[name] = () => { throw new Error("refused"); }), method);
    const padding = `# ${"long ".repeat(5000)}`;
    await writeCode(page, "short = 1");
    await breakStore("put");
    await writeCode(page, `longer = 2 ${padding}`);
    await page.locator("#unsaved").waitFor();
    const other = await newTab(page);
    await becomes(() => codeIn(other), "short = 1");

    await writeCode(other, `longest = 3 ${padding}`);
    await other.click("#open-my-work");
    const third = await page.context().newPage();
    await third.addInitScript(() => (IDBObjectStore.prototype.get = () => { throw new Error("refused"); }));
    await third.goto(address);
    await says(third, "#notice", "could not be read");
    await writeCode(third, "typed_over = 4");
    await third.goto(address + linkTo({ name: "a link", tab: "edit" }));
    await says(third, "#puzzle-name", "a link");
    await other.reload();
    await becomes(() => codeIn(other), /^longest = 3/);
  }));

for (const seed of [1, 2, 3]) {
  test(`all that is typed is found after random steps, seed ${seed}`, { timeout: 300_000 }, () =>
    visit(async (first) => {
      let state = seed;
      const below = (count) => (state = (state * 48271) % 2147483647) % count;
      const [pages, typed, log] = [[first], [], []];
      /** Adds a line that nothing else has, so no step is meant to remove any other. */
      const append = async (page, name, editor, mark) => {
        await tab(page, name);
        await puzzleIn(page);
        await page.click(`${editor} .cm-content`);
        await page.keyboard.press("ControlOrMeta+End");
        await page.keyboard.insertText(`\n${mark} typed${typed.length}x`);
        typed.push(`typed${typed.length}x`);
      };
      const steps = {
        code: (page) => append(page, "Heuristic", "#python-editor", "#"),
        moreCode: (page) => append(page, "Heuristic", "#python-editor", "#"),
        comment: (page) => append(page, "Edit", "#puzzle-editor", "\n//"),
        newPuzzle: (page) => typePuzzle(page, `// typed${typed.length}x\n\n${MAZE}`).then(() => typed.push(`typed${typed.length}x`)),
        handEdit: (page) => tab(page, "Edit").then(() => settled(page)).then(() => drag(page, "#edit-board", [1, 1])),
        link: (page) => page.goto(address + (below(2) ? withCode(`link${below(3)}`) : linkTo({ text: MAZE }))),
        ownLink: async (page) => {
          await append(page, "Heuristic", "#python-editor", "#");
          await page.goto(await shared(page));
          await page.waitForFunction(() => history.state?.id);
          await writeCode(page, "pass");
        },
        gallery: (page) => page.click("#open-gallery").then(() => page.locator("#cards button").nth(below(3)).click()),
        example: (page) => tab(page, "Heuristic").then(() => page.click("#example")),
        file: (page) => drop(page, { "maze.txt": "S..\n...\n..G" }),
        // The first entry of a tab's history is a blank page.
        back: async (page) => (await page.evaluate(() => history.back()), await page.waitForTimeout(150), page.url().startsWith(address) || page.goto(address)),
        forward: (page) => page.evaluate(() => history.forward()).then(() => page.waitForTimeout(150)),
        reload: (page) => page.reload(),
        newTab: async (page) => pages.length < 3 && pages.push(await newTab(page)),
        closeTab: (page) => pages.length > 1 && pages.splice(pages.indexOf(page), 1)[0].close(),
      };
      for (let count = 0; count < 40; count++) {
        const [page, name] = [pages[below(pages.length)], Object.keys(steps)[below(Object.keys(steps).length)]];
        log.push(`${pages.indexOf(page)} ${name}`);
        await page.bringToFront();
        await page.locator(".pane").first().waitFor({ state: "attached" });
        await steps[name](page);
      }

      const reader = await newTab(pages[0]);
      for (const page of pages) await page.close();
      await reader.click("#open-my-work");
      const [rows, found] = [await reader.locator("#items li").all(), []];
      for (const row of rows) {
        const name = `${(await row.getByLabel("Name").inputValue()).replace(/\.txt$/, "")}.playground.json`;
        found.push(readFileSync(await save(reader, row.getByRole("button", { name: "Download" }), name), "utf8"));
        // Chromium drops downloads beyond ten a second.
        await reader.waitForTimeout(110);
      }
      assert.ok(typed.length > 5);
      assert.deepEqual(typed.filter((words) => !found.join().includes(words)), [], log.join(", "));
    }));
}
