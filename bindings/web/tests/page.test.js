// The page of `search view` in a real browser, checked against what the program itself prints.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { browser, folder, HANOI, numbers, records, root, run, texts, tray } from "./support.js";

/** Runs `check` on the page for `args`. Anything on the console, or any request, fails the test. */
async function withPage(args, check, { program, ...options } = {}) {
  const file = join(folder, "page.html");
  run(["view", ...args, "--output", file], program);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url()));
  try {
    await page.goto(pathToFileURL(file).href);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    assert.deepEqual(complaints, []);
    await check(page);
    assert.deepEqual(complaints, []);
  } finally {
    await page.close();
  }
}

const rows = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** For each pane, how many pixels have the legend's colour for `mark`, and where the first is. */
function painted(page, mark) {
  return page.locator("canvas").evaluateAll((canvases, name) => {
    const colour = getComputedStyle(document.querySelector(`.legend .${name}`))[name === "cut-off" ? "borderColor" : "backgroundColor"];
    const [wanted] = new Uint32Array(Uint8Array.of(...colour.match(/\d+/g), 255).buffer);
    return canvases.map((canvas) => {
      // Reading the page's own canvas twice would put a warning on the console.
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const all = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      const index = all.indexOf(wanted);
      const position = { x: index % canvas.width, y: Math.floor(index / canvas.width) };
      return { count: all.filter((pixel) => pixel === wanted).length, position };
    });
  }, mark);
}

const pixels = async (page, mark) => (await painted(page, mark)).map(({ count }) => count);

const GAMES = [
  { puzzle: ["puzzles/traffic00.txt"], heuristic: "blocking" },
  { puzzle: ["puzzles/rushhour00.txt"], heuristic: "blocking" },
  { puzzle: ["--game", "fifteen", "--board", "4 1 3\n7 2 6\n5 8 0"], heuristic: "manhattan" },
  { puzzle: ["puzzles/klotski00.txt", "--max-nodes", "3000"], heuristic: "blocking" },
  { puzzle: ["puzzles/maze01.txt"], heuristic: "manhattan" },
  { puzzle: ["puzzles/graph00.json"], heuristic: "table" },
  { puzzle: ["--game", "hanoi", "--board", "4"], heuristic: "away", program: HANOI },
];

for (const { puzzle, heuristic, program } of GAMES) {
  test(`the final counts are the program's: ${puzzle.slice(0, 2).join(" ")}`, async () => {
    const solved = [["--algorithm", "bfs"], ["--heuristic", heuristic]].map((method) => records([...puzzle, ...method], program)[0]);
    const check = async (page) => {
      const totals = new Map((await rows(page, "#totals tr")).map(([name, ...cells]) => [name.toLowerCase(), cells]));
      for (const count of ["explored", "expanded", "generated"]) {
        const expected = solved.map((record) => record[count]);
        assert.deepEqual(await numbers(page, `.counts .${count}`), expected);
        assert.deepEqual(totals.get(count), expected.map((value) => value.toLocaleString("en")));
      }
      assert.ok((await pixels(page, "expanded")).every((count) => count > 0));
      assert.ok((await page.locator("#picked-board text").count()) > 0);
      await page.keyboard.press("Home");
      assert.deepEqual(await pixels(page, "expanded"), [0, 0]);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    };
    await withPage(puzzle, check, { program });
    await withPage(puzzle, check, { program, viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  });
}

for (const [file, ...method] of [
  ["graph01.json", "--algorithm", "astar"],
  ["graph01.json", "--algorithm", "idastar"],
  ["graph00.json", "--algorithm", "ucs", "--duplicates", "lazy"],
  ["graph00.json", "--weight", "1.5", "--tie-break", "lifo"],
  ["graph00.json", "--algorithm", "greedy"],
  ["maze00.txt", "--algorithm", "dfs"],
  ["graph00.json", "--algorithm", "dfs", "--duplicates", "lazy"],
  ["graph00.json", "--algorithm", "dfs", "--tie-break", "listed"],
  ["traffic00.txt", "--heuristic", "blocking"],
  ["fifteen01.txt", "--algorithm", "idastar", "--heuristic", "displaced"],
  ["romania.json", "--algorithm", "dls", "--depth", "3"],
  ["romania.json", "--algorithm", "rbfs"],
  ["graph00.json", "--algorithm", "rbfs", "--heuristic", "zero"],
  ["romania.json", "--algorithm", "dfbnb"],
  ["graph00.json", "--algorithm", "dfbnb", "--heuristic", "zero"],
  ["romania.json", "--algorithm", "beam", "--width", "2"],
  ["romania.json", "--algorithm", "hill-climbing"],
  ["romania.json", "--algorithm", "annealing", "--cooling", "0.1", "--seed", "2"],
]) {
  test(`each step tells what the trace tells: ${file} ${method.join(" ")}`, () => {
    const args = [`puzzles/${file}`, ...method];
    const events = records(["trace", ...args]);
    const result = events.pop();
    return withPage(args, async (page) => {
      await page.keyboard.press("Home");
      const [expanded, tags] = [new Set(), new Map()];
      for (const [index, event] of events.entries()) {
        if (event.event === "start" && index > 0) continue;
        // At the end of an iteration, the page already shows the start of the next.
        const { frontier } = events[index + 1]?.event === "start" ? events[index + 1] : event;
        const [last, why] = [(await texts(page, ".last"))[1], (await texts(page, ".why"))[1]];
        if (event.event === "step" && !event.goal) assert.equal(last, toldOf(event));
        expanded.add(event.node);
        for (const { node, fate } of event.successors ?? []) if (fate === "improved" || fate === "reopened") tags.set(node, fate);
        const tagged = (node) => node + (method.includes("lazy") && expanded.has(node) ? "copy" : (tags.get(node) ?? ""));
        const shown = await rows(page, ".pane:last-child tbody tr");
        const backedUp = event.backed_up?.at(-1);
        if (backedUp?.f) assert.ok(shown.some(([node, , , f]) => node === `${backedUp.node}backed up` && +f === backedUp.f));
        assert.deepEqual(shown.map(([node, g, , f]) => [node.replace("backed up", ""), +g, +f]), frontier.slice(0, 30).map(({ node, g, f }) => [tagged(node), g, f]));
        if (index < events.length - 1) assert.ok(why.startsWith(`${frontier[0].node} is next: `));
        await page.keyboard.press("ArrowRight");
      }
      assert.equal((await numbers(page, ".counts .expanded"))[1], result.expanded);
    });
  });
}

for (const convention of ["berkeley", "swarthmore"]) {
  test(`the page counts dropped copies as ${convention} does`, () => {
    const args = ["puzzles/traffic00.txt", "--heuristic", "blocking", "--convention", convention];
    const [{ explored, expanded }] = records(args);
    return withPage(args, async (page) => {
      await page.keyboard.press("End");
      assert.deepEqual([(await texts(page, "dd.explored"))[1], (await texts(page, "dd.expanded"))[1]], [`${explored}`, `${expanded}`]);
    });
  });
}

function toldOf({ node, copy, successors, dropped = [], backed_up: backedUp = [] }) {
  if (copy) return `Last step: dropped a copy of ${node}, which was expanded already.`;
  const words = { added: "added", improved: "improved", reopened: "reopened", cut_off: "cut off", rejected: "rejected", duplicate: "skipped", dropped: "dropped", back: "backed up" };
  const all = [...successors, ...(backedUp.length > 0 ? [] : dropped).map((one) => ({ ...one, fate: "dropped" })), ...backedUp.map((one) => ({ ...one, f: one.f ?? "∞", fate: "back" }))];
  const groups = Object.entries(words).flatMap(([fate, word]) => {
    const items = all.filter((next) => next.fate === fate).map((next) => next.node + (next.f === null ? "" : `(${next.f})`));
    return items.length > 0 ? [`${word} ${items.join(", ")}`] : [];
  });
  return `Last step: expanded ${node}; ${groups.join("; ")}.`;
}

test("the two directions of a bidirectional search take turns, and meet", () => {
  const args = ["puzzles/fifteen01.txt", "--algorithm", "bidirectional", "--heuristic", "displaced"];
  const steps = records(["trace", ...args]).slice(1, -1);
  return withPage(args, async (page) => {
    assert.deepEqual((await pixels(page, "back-frontier")).map(Boolean), [false, true]);
    assert.match((await texts(page, ".why"))[1], /^The two searches met at s\d+, which gives a solution of 8 moves/);
    await page.keyboard.press("Home");
    for (const { node, f, backward, meeting } of steps) {
      assert.ok((await texts(page, ".why"))[1].startsWith(`${node} is next: it is the turn of the ${backward ? "backward" : "forward"} search, where its f = ${f} `));
      await page.keyboard.press("ArrowRight");
      assert.equal((await texts(page, ".last"))[1].includes("the two searches meet at"), meeting !== undefined);
    }
  });
});

test("costs that differ in the third place, or by one in millions, are no tie", () => {
  const edges = [["S", "A", 1.004], ["S", "B", 1.001], ["B", "C", 2000001], ["B", "D", 2000000], ["D", "G", 9]];
  return withPage(["--board", JSON.stringify({ start: "S", goals: ["G"], directed: true, edges }), "--algorithm", "ucs"], async (page) => {
    for (const [time, g] of [["1", "1.001"], ["3", "2,000,001.001"]]) {
      await page.fill(".time", time);
      assert.ok((await texts(page, ".why"))[1].endsWith(`g = ${g}, is the cheapest in the frontier.`));
    }
  });
});

test("the page takes the cycles out of the walk of annealing, as its solution does", () => {
  const args = ["puzzles/traffic00.txt", "--algorithm", "annealing"];
  const steps = records(["trace", ...args]).filter(({ event, goal }) => event === "step" && !goal);
  return withPage(args, async (page) => {
    const deepest = await page.locator("#chart .bin").last().getAttribute("title");
    assert.ok(deepest.startsWith(`depth ${Math.max(...steps.map(({ g }) => g))}:`), deepest);
  });
});

test("a node that IDA* cuts off is drawn and counted", () =>
  withPage(["puzzles/graph01.json", "--algorithm", "idastar"], async (page) => {
    await page.fill(".time", "2");
    assert.deepEqual((await pixels(page, "cut-off")).map(Boolean), [false, true]);
    assert.deepEqual(await texts(page, ".pane:last-child .rare > *"), ["cut off", "3"]);
  }));

test("in Klotski the move that is named is the one that the boards show", () =>
  withPage(["puzzles/klotski02.txt", "--heuristic", "blocking"], async (page) => {
    let before = await tray(page, "#film-board", 5, 4);
    for (let frame = 1; frame <= 96; frame++) {
      await page.fill("#film-frame", String(frame));
      const after = await tray(page, "#picked-board", 5, 4);
      const labels = (board, other) => [...board.join("")].filter((label, at) => label !== "-" && label !== other.join("")[at]);
      const moves = (await texts(page, "#picked-facts dd")).flatMap((line) => line.match(/ by (\w)/)?.[1] ?? []);
      // Another path to the same board may end in another move, and so only the film's own is certain.
      const [shown] = labels(after, before);
      assert.deepEqual(new Set([...labels(after, before), ...labels(before, after)]), new Set([shown]));
      assert.match((await texts(page, "#film-caption"))[0], new RegExp(`: ${shown} `));
      assert.equal(moves.at(-1), shown);
      before = after;
    }
  }));

test("a menu or a slider that was used with the pointer leaves the keys to the timeline", () =>
  withPage(["puzzles/traffic00.txt"], async (page) => {
    for (const control of [".speed", "#chart-by", "#film-of", "#film-frame"]) {
      if (control === "#film-frame") await page.click(control);
      // A menu's list is outside the page, where no test can point.
      else await page.focus(control).then(() => page.dispatchEvent(control, "pointerdown")).then(() => page.selectOption(control, { index: 1 }));
      await page.keyboard.press("Home");
      await page.keyboard.press("ArrowRight");
      assert.deepEqual(await numbers(page, ".explored"), [1, 1], control);
      await page.keyboard.press("End");
    }
  }));

test("each lazy copy in the frontier shows its own path", () => {
  const args = ["--board", JSON.stringify({ start: "S", goals: ["G"], directed: true, edges: [["S", "A", 1], ["S", "B", 5], ["A", "B", 1], ["B", "G", 9]] })];
  return withPage([...args, "--algorithm", "ucs", "--duplicates", "lazy"], async (page) => {
    const facts = async () => (await texts(page, "#picked-facts dd")).slice(2).map((line) => line.replaceAll("\u00a0", " "));
    await page.fill(".time", "2");
    for (const [row, expected] of [["in the frontier: g 2", "from A"], ["in the frontier: g 5", "from S"]].entries()) {
      await page.locator(".pane:last-child tbody tr").nth(row).click();
      assert.deepEqual(await facts(), expected);
    }
    await page.click("#unpick");
    await page.fill(".time", "3");
    assert.deepEqual(await facts(), ["in the frontier, copy: g 5", "from S"]);
  });
});

test("long names are whole, and stay inside the page", async () => {
  const [one, other] = ["North", "South"].map((end) => `The International Airport Terminal ${end}`);
  const [file, script] = [join(folder, "long.json"), join(folder, `${"a-long-name-".repeat(15)}.cjs`)];
  writeFileSync(file, JSON.stringify({ start: "S", goals: [other], directed: false, edges: [["S", one, 1], [one, other, 2], ["S", other, 9]] }));
  writeFileSync(script, 'require("readline").createInterface(process.stdin).on("line", () => console.log(0));');
  const command = [process.execPath, script].map((word) => JSON.stringify(word)).join(" ");
  const check = async (page) => {
    const { names } = JSON.parse(await page.locator("#data").textContent()).plans;
    assert.deepEqual(names.map((lines) => lines.join("")), ["S", one, other]);
    await page.fill(".time", "1");
    const overflowing = await page.locator("html, .card, h2, .queue").evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => `${box.localName}.${box.className}: ${box.scrollWidth} in ${box.clientWidth}`));
    assert.deepEqual(overflowing, []);
  };
  for (const width of [1280, 360]) await withPage([file, "--heuristic-cmd", command], check, { viewport: { width, height: 720 } });
});

test("the names of Romania are readable on a projector and on a phone, with and without positions", async () => {
  const graph = JSON.parse(readFileSync(join(root, "puzzles/romania.json"), "utf8"));
  /** The box and the font size, in pixels, of each text that the last pane draws. */
  const drawn = (page) => page.evaluate(async () => {
    const [pen, all] = [[...document.querySelectorAll("canvas")].at(-1).getContext("2d"), new Map()];
    pen.fillText = (text, x, y, most = Infinity) => {
      const [view, font] = [pen.getTransform(), parseFloat(pen.font.match(/[\d.]+px/))];
      const centre = view.transformPoint({ x, y });
      if (text !== "") all.set(`${x} ${y}`, { text, x: centre.x, y: centre.y, width: Math.min(most, pen.measureText(text).width) * view.a, size: font * view.a });
    };
    for (const button of [".to-start", ".to-end"]) {
      all.clear();
      document.querySelector(button).click();
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    }
    return { all: [...all.values()], width: pen.canvas.width, height: pen.canvas.height };
  });
  for (const positions of [graph.positions, undefined]) {
    for (const [across, down, least] of [[1920, 1080, 19], [1280, 720, 13], [1024, 768, 12], [390, 844, 12]]) {
      await withPage(["--board", JSON.stringify({ ...graph, positions })], async (page) => {
        const { all, width, height } = await drawn(page);
        const names = all.filter(({ text }) => text in graph.positions);
        assert.equal(names.length, 20);
        assert.ok(names[0].size >= least, `${names[0].size} px at ${across}`);
        assert.ok(await page.locator("#enlarge").isHidden());
        for (const [axis, side] of [["x", width], ["y", height]]) {
          const values = names.map((name) => name[axis]);
          assert.ok(Math.min(...values) > 0 && Math.max(...values) < side && Math.max(...values) - Math.min(...values) > 0.7 * side);
        }
        const meet = (a, b) => a !== b && 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < 0.8 * (a.size + b.size);
        assert.deepEqual(all.filter((one) => all.some((other) => meet(one, other))), []);
        const first = (order) => names.toSorted(order)[0].text;
        if (positions) assert.deepEqual([first((a, b) => a.y - b.y), first((a, b) => b.x - a.x)], ["Oradea", "Eforie"]);
      }, { viewport: { width: across, height: down } });
    }
  }
});

test("the solution is bold among tens of thousands of states, even beyond the recording", () =>
  withPage(["--game", "fifteen", "--board", "8 7 4\n3 0 2\n6 5 1"], async (page) => {
    assert.notEqual((await texts(page, ".cut"))[0], "");
    const width = await page.locator("canvas").first().evaluate((canvas) => canvas.width);
    assert.ok((await pixels(page, "path")).every((count) => count > 1.2 * width));
  }));

test("the timeline steps both ways, scrubs and plays", () =>
  withPage(["puzzles/traffic00.txt"], async (page) => {
    const explored = () => numbers(page, ".explored");
    const [flood, reach] = await pixels(page, "expanded");
    assert.ok(flood > 3 * reach);
    await page.click(".to-start");
    await page.click(".forward");
    await page.keyboard.press("Shift+ArrowRight");
    await page.keyboard.press("ArrowLeft");
    await page.click(".back");
    assert.deepEqual(await explored(), [9, 9]);
    await page.fill(".time", "50");
    assert.deepEqual(await explored(), [50, 28]);
    assert.deepEqual(await texts(page, ".status"), ["searching", "7 moves"]);
    await page.keyboard.type("++++");
    await page.keyboard.press("Space");
    await page.locator('nav .play[aria-pressed="false"]').waitFor();
    assert.deepEqual(await explored(), [102, 28]);
  }));

test("a node is picked from the frontier or the picture, and has the trace's board", () => {
  const [, first, second] = records(["trace", "puzzles/traffic00.txt", "--boards"]);
  const drawn = ({ board }) => board.split("\n").slice(1).map((row) => row.trim());
  return withPage(["puzzles/traffic00.txt"], async (page) => {
    await page.fill(".time", "1");
    await page.click(".pane:last-child tbody tr");
    assert.deepEqual(await tray(page, "#picked-board", 6), drawn(second));
    assert.equal(await page.locator("#picked-board .exit").count(), 1);

    // With one step done, the start is the only thing that has the colour of an expanded state.
    const [{ position }] = await painted(page, "expanded");
    await page.locator("canvas").first().click({ position });
    assert.deepEqual(await texts(page, "#picked-name"), ["Selected: s0"]);
    assert.deepEqual(await tray(page, "#picked-board", 6), drawn(first));
    await page.keyboard.press("Escape");
    assert.match((await texts(page, "#picked-name"))[0], /^Next/);
  });
});

test("the solution plays to the goal", () =>
  withPage(["--game", "fifteen", "--board", "1 2 3\n4 5 6\n0 7 8"], async (page) => {
    assert.deepEqual(await tray(page, "#film-board", 3), ["1 2 3", "4 5 6", "- 7 8"]);
    await page.click("#film-play");
    await page.getByText("2 of 2: R").waitFor();
    assert.deepEqual(await tray(page, "#film-board", 3), ["1 2 3", "4 5 6", "7 8 -"]);
  }));

test("the chart counts every expansion once, by depth and by f", () =>
  withPage(["puzzles/traffic00.txt"], async (page) => {
    for (const by of ["depth", "f"]) {
      await page.selectOption("#chart-by", by);
      const bins = await page.locator(".bin").evaluateAll((all) => all.map((bin) => bin.title.match(/\d+/g).map(Number)));
      assert.deepEqual([1, 2].map((side) => bins.reduce((sum, bin) => sum + bin[side], 0)), [101, 27]);
    }
  }));

test("a long search shows its first part and says so", () =>
  withPage(["--game", "fifteen", "--board", "0 8 1\n7 3 5\n2 6 4", "--max-nodes", "50100"], async (page) => {
    assert.deepEqual(await texts(page, ".cut"), ["Only the first 50,000 of 50,100 steps are shown.", ""]);
    await page.fill(".time", "31234");
    assert.equal((await numbers(page, ".explored"))[0], 31234);
  }));

test("a puzzle with no solution, or with nothing to do, still has a page", async () => {
  const cases = [["2 1\n3 0", "unsolvable"], ["1 2\n3 0", "0 moves"]];
  for (const [board, status] of cases) {
    await withPage(["--game", "fifteen", "--board", board], async (page) => {
      assert.deepEqual(await texts(page, ".status"), [status, status]);
      await page.keyboard.type(" s");
    });
  }
});

test("a heuristic can be a program", () => {
  const script = join(folder, "zero.cjs");
  writeFileSync(script, 'require("readline").createInterface(process.stdin).on("line", () => console.log(0));');
  const command = [process.execPath, script].map((word) => JSON.stringify(word)).join(" ");
  return withPage(["puzzles/traffic00.txt", "--heuristic-cmd", command], async (page) => {
    assert.deepEqual(await numbers(page, ".explored"), [102, 102]);
  });
});

test("labels and file names stay text", () => {
  const label = "</script><img src=x onerror=console.log(1)><!--";
  const file = join(folder, "<img src=x onerror=console.log(2)>.json");
  writeFileSync(file, JSON.stringify({ start: label, goals: ["G"], directed: true, edges: [[label, "G", 1]] }));
  return withPage([file], async (page) => {
    await page.keyboard.press("Home");
    assert.deepEqual(await texts(page, "tbody button"), [label, label]);
    assert.deepEqual(await texts(page, "#source"), ["graph · <img src=x onerror=console.log(2)>.json"]);
    assert.equal(await page.locator("img").count(), 0);
  });
});
