// The course: its first screen, its lessons and exercises, a teacher's own lesson, and embedded diagrams.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import { inflateSync } from "node:zlib";

import axe from "axe-core";

import { childrenOf, distanceFrom, reference } from "./reference.js";
import { records, root, texts } from "./support.js";
import { address, becomes, drag, fault, home, linkTo, PHONE, says, served, settled, visit } from "./visitor.js";

const own = (name) => readFileSync(join(root, "bindings/web", name), "utf8");
const { introduction, lessons: FILES } = JSON.parse(own("lessons.json"));
const idOf = (file) => file.slice("lessons/".length, -".md".length);

const loaded = (page) => page.locator("article[aria-busy=false]").waitFor();
const open = (page, query) => page.goto(home + query).then(() => loaded(page));
const atHome = (check, { link = "", ...options } = {}) => visit((page) => loaded(page).then(() => check(page)), { at: home, link, ...options });
const jsonIn = (link) => inflateSync(Buffer.from(link.split("#1.")[1], "base64url")).toString();
const workIn = async (figure) => JSON.parse(jsonIn(await figure.locator(".links a[href]").getAttribute("href")));
const block = (kind, ...lines) => ["```" + kind, ...lines, "```", ""].join("\n");

/** Puts `files` beside the page, as a teacher would, with a list from a word processor. */
function publish(files) {
  const all = { "lessons.json": `\ufeff{“lessons”:\u00a0${JSON.stringify(Object.keys(files))}}\r\n`, ...files };
  Object.assign(fault, { names: { test: (name) => Boolean(all[name]) }, answer: (response, name) => response.end(all[name]) });
}
afterEach(() => (fault.names = null));

test("the first screen is the course, and released links and saved work lead to the workbench", () =>
  atHome(async (page) => {
    assert.deepEqual(await texts(page, "nav b"), FILES.map((file) => own(file).split("\n")[0].slice(2)));
    assert.ok(await page.isHidden("#to-my-work"));
    assert.ok([...served.values()].reduce((sum, size) => sum + size) < 4 << 20);
    // The workbench replaces the page, which may interrupt `goto`.
    const opens = (link, name) => page.goto(home + link).catch(() => {}).then(() => says(page, "#puzzle-name", name));
    await opens(linkTo({ name: "Pasted over the course", tab: "edit" }), "Pasted over the course");
    await opens(`index.html?from=mail${linkTo({ name: "Opened anew", tab: "edit" })}`, "Opened anew");
    await page.evaluate((work) => localStorage.setItem("puzzle-search.playground.1", work), jsonIn(linkTo({ name: "Of version 1", tab: "edit" })));
    await opens("", "Of version 1");
    await open(page, "");
    await page.click("#to-my-work");
    await becomes(() => page.locator("#my-work[open] #items li").count(), 3);
  }));

test("a link is handed over to the workbench without an error while the engine is still downloading", () =>
  atHome(async (page) => {
    const engine = readFileSync(join(root, "target/playground/engine.wasm.gzip"));
    Object.assign(fault, { names: /^engine/, answer: (response) => setTimeout(() => response.end(engine), 1000) });
    await page.goto(`${home}index.html${linkTo({ name: "Handed over", tab: "edit" })}`).catch(() => {});
    await says(page, "#puzzle-name", "Handed over");
  }));

test("if the engine cannot be downloaded, the course says so, and no error goes uncaught", () =>
  atHome(async (page) => {
    for (const answer of [(response) => response.destroy(), (response) => response.writeHead(404).end()]) {
      Object.assign(fault, { names: /^engine/, answer });
      for (const query of ["", "?lesson=bfs"]) {
        await open(page, query);
        await says(page, "#summary", "The engine could not be loaded.");
        await says(page, ".fault", "the engine could not be loaded.");
      }
    }
  }, { logsErrors: true }));

test("our lessons' prose has no digit", () => {
  for (const file of [introduction, ...FILES]) {
    const prose = own(file).replace(/^```diagram.*?^```/gms, "").replace(/^require:.*|\{.*?\}/gm, "");
    assert.deepEqual(prose.match(/.*\d.*/g), null, file);
  }
});

/** What the prose says without a placeholder: the order of a diagram's search. */
const ORDERS = { bfs: { queue: { bfs: "SABCDEG" } }, "uniform-cost": { roads: { ucs: "SACBDG", bfs: "SABCDG" } }, greedy: { roads: { greedy: "SCG" } }, astar: { both: { ucs: "SACBDG", astar: "SCDG" } }, admissible: { high: { astar: "SCAG" } }, consistent: { late: { astar: "SBABG" } }, idastar: { bounds: { idastar: "SSACSACBCDG" } } };

async function violationsIn(page) {
  await page.evaluate(axe.source);
  const found = [];
  // Only the contrast depends on the colours.
  for (const [theme, options] of [["light", {}], ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }]]) {
    await page.evaluate((name) => (document.documentElement.dataset.theme = name), theme);
    const { violations } = await page.evaluate((given) => window.axe.run({ ...given, resultTypes: ["violations"] }), options);
    found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme} ${id}: ${html.slice(0, 150)}`)));
  }
  return found;
}

test("each lesson has the program's numbers, makes true claims, fits a phone and passes axe", () =>
  atHome(async (page) => {
    for (const file of [introduction, ...FILES]) {
      if (file !== introduction) await open(page, `?lesson=${idOf(file)}`);
      assert.deepEqual(await texts(page, ".fault:not(:empty)"), [], file);
      // A claim is the first branch of an {if}.
      assert.deepEqual(await texts(page, ".choice:not(:has(> .first))"), [], file);
      assert.equal(await page.locator(".exercise").count(), Number(file !== introduction));

      const names = [...own(file).matchAll(/^name: (.*)/gm)].map((found) => found[1]);
      const solved = new Map();
      const solve = async (name, algorithm) => {
        const { text, rules } = await workIn(name === "exercise" ? page.locator(".exercise") : page.locator("figure").nth(names.indexOf(name)));
        const flags = Object.entries(rules).filter(([rule]) => algorithm === (rule === "weight" ? "wastar" : "astar")).flatMap(([rule, value]) => [`--${rule}`, value]);
        const args = ["--board", text, "--algorithm", algorithm, ...flags, ...(/star|greedy/.test(algorithm) ? ["--heuristic", text.includes("{") ? "table" : "manhattan"] : [])];
        if (!solved.has(args.join())) solved.set(args.join(), records(args)[0]);
        return solved.get(args.join());
      };
      for (const [path, shown] of await page.locator(".value").evaluateAll((all) => all.map((one) => [one.dataset.path, one.textContent]))) {
        const [, name, algorithm, field] = /^(\w+)\.(\w+)\.(expanded|cost|moves|frontier)$/.exec(path) ?? [];
        if (!name) continue;
        const { expanded, cost, moves, peak_frontier: frontier } = await solve(name, algorithm);
        assert.equal(shown, { expanded, cost, moves: moves.length, frontier }[field].toLocaleString("en"), `${file} ${path}`);
      }
      for (const [name, orders] of Object.entries(ORDERS[idOf(file)] ?? {})) {
        const graph = JSON.parse((await workIn(page.locator("figure").nth(names.indexOf(name)))).text);
        for (const [algorithm, order] of Object.entries(orders)) assert.equal(reference(graph, algorithm).removed.join(""), order, `${file} ${name}`);
      }
      assert.deepEqual(await violationsIn(page), [], file);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), file);
    }
  }, { viewport: PHONE }));

test("the workbench and an embedded view pass axe", () =>
  visit(async (page) => {
    await settled(page);
    assert.deepEqual(await violationsIn(page), []);
    await page.goto(`${home}embed.html?lesson=astar&diagram=roads`);
    await page.locator(".code [aria-current]").waitFor();
    assert.deepEqual(await violationsIn(page), []);
  }));

test("at each line of each pseudocode, the frontier is what that line makes it", () => {
  // It has a dead end, cycles, ties, a path that is improved, and a state that is reopened.
  const edges = [["S", "A", 1], ["S", "B", 4], ["S", "X", 1], ["S", "C", 7], ["A", "S", 1], ["A", "B", 1], ["A", "C", 2], ["B", "A", 2], ["B", "D", 3], ["C", "D", 2], ["D", "G", 9]];
  const solvable = { start: "S", goals: ["G"], directed: true, edges, estimates: { S: 2, A: 6, B: 1, C: 7, D: 7, X: null, G: 0 } };
  const cases = [solvable, { ...solvable, edges: edges.with(-1, ["G", "D", 9]) }].flatMap((graph) => ["bfs", "dfs", "ucs", "greedy", "astar", "wastar", "iddfs", "idastar"].map((algorithm) => ({ graph, algorithm })));
  publish({ "all.md": `# All\n\n${cases.map(({ graph, algorithm }, at) => block("diagram", `name: d${at}`, `methods: ${algorithm}`, "rule: weight 2", "show: code frontier", "", JSON.stringify(graph))).join("\n")}` });
  return atHome(async (page) => {
    const walks = await page.locator("figure").evaluateAll((figures) => figures.map((figure) => {
      const read = () => [figure.querySelector(".code [aria-current]").textContent, [...figure.querySelectorAll(".queue tbody tr")].map((row) => `${row.querySelector("button").textContent} ${row.cells[1].textContent}`).join(", "), figure.querySelector(".why").textContent];
      return [...figure.querySelectorAll(".lines button")].reverse().map((button) => {
        const seen = [read()];
        while (button.ariaDisabled !== "true") (button.click(), seen.push(read()));
        return seen;
      });
    }));
    const lines = new Set();
    for (const [at, { graph, algorithm }] of cases.entries()) {
      const [[forwards, backwards], { moments }] = [walks[at], reference(graph, algorithm)];
      assert.deepEqual(forwards.map(([line, frontier], index) => [line.includes(moments[index]?.[0]) ? moments[index][0] : line, frontier]), moments, `${algorithm} ${at}`);
      assert.deepEqual(backwards.toReversed(), forwards);
      assert.doesNotMatch(forwards.join(), /undefined|NaN/);
      for (const [line] of moments) lines.add(line);
    }
    assert.ok(["replace", "reopen", "infinite", "a repeat", "cut it off", "failure"].every((line) => lines.has(line)));
  }, { link: "?lesson=all" });
});

test("the text follows a slider and a painted wall, by keyboard too, and the workbench opens the changed puzzle", () =>
  atHome(async (page) => {
    await page.getByLabel("Estimate h(D)").focus();
    // The true distance of D is 4, and the other path to G costs 7 more than the path to D.
    for (const [estimate, verdict] of [[5, /^Not admissible, but lucky/], [6, /^Not admissible, but lucky. h\(D\)\s=\s6/], [7, /^Not admissible, and wrong.*wins the tie.*cost of 12.*cost is 9/]]) {
      await page.keyboard.press("ArrowRight");
      assert.equal(await page.getByLabel("Estimate h(D)").inputValue(), String(estimate));
      await becomes(() => page.locator("blockquote").last().textContent(), verdict);
    }
    await open(page, "?lesson=bfs");
    await page.locator(".pad").focus();
    for (const key of [...Array(5).fill("ArrowDown"), ...Array(11).fill("ArrowRight"), "Space", "Space"]) await page.keyboard.press(key);
    // The map has 105 cells. The room and its walls take 25.
    await says(page, "blockquote", "There is no path. BFS expands every cell that it can reach: 80 in all");
    await page.getByRole("button", { name: "Reset" }).click();
    await says(page, "blockquote", "Now the shortest path");
    await drag(page, ".pad", [3, 11], [3, 4]);
    await says(page, "blockquote", "has 1 move,");
    await page.getByRole("button", { name: "Reset" }).click();
    await drag(page, ".pad", [3, 3], [3, 8]);
    await says(page, "blockquote", "has 9 moves");
    const figure = page.locator("figure:has(.pad)");
    await becomes(async () => (await workIn(figure)).text.split("\n")[3], "........S#.G.#.");
    await figure.getByRole("link").click();
    await says(page, "#summary", "Both solve it in 9 moves");
  }, { link: "?lesson=admissible" }));

const optimum = (graph) => distanceFrom(graph, "S");
const nodesWhere = (graph, isOdd) => Object.entries(graph.estimates).filter(([name, h]) => isOdd(name, h)).map(([name]) => name);
const overestimates = (graph) => nodesWhere(graph, (name, h) => h > distanceFrom(graph, name));
const removals = (algorithm) => (graph) => reference(graph, algorithm).removed.slice(1);
/** For each lesson: the answers to its exercise, and whether the graph shows the lesson's idea. */
const EXERCISES = {
  bfs: [removals("bfs"), (graph) => optimum(graph) < reference(graph, "dfs").cost],
  "uniform-cost": [removals("ucs"), (graph) => optimum(graph) < reference(graph, "bfs").cost],
  greedy: [removals("greedy"), (graph) => optimum(graph) < reference(graph, "greedy").cost],
  astar: [removals("astar"), (graph) => overestimates(graph).length === 0 && removals("astar")(graph).length < removals("ucs")(graph).length],
  admissible: [overestimates, (graph) => overestimates(graph).length === 1 && optimum(graph) < reference(graph, "astar").cost],
  consistent: [
    (graph) => nodesWhere(graph, (name, h) => childrenOf(graph, name).some(([child, cost]) => h > cost + graph.estimates[child])),
    (graph) => overestimates(graph).length === 0 && reference(graph, "astar").moments.some(([line]) => line === "reopen"),
  ],
  idastar: [(graph) => reference(graph, "idastar").bounds.slice(1), (graph) => reference(graph, "idastar").bounds.length > 2],
};

const SEEDS = Number(process.env.EXERCISE_SEEDS ?? 2);

/** Gives one answer, in the page itself, which is quicker. Returns the verdict. */
const answer = (page, given) => page.locator(".quiz").evaluate((quiz, text) => new Promise((resolve) => {
  const [box, verdict] = ["input", ".verdict"].map((selector) => quiz.querySelector(selector));
  new MutationObserver(() => resolve(verdict.textContent)).observe(verdict, { childList: true });
  if (box) box.value = text;
  [...quiz.querySelectorAll(".answers button")].find((button) => box || button.textContent === text).click();
}), String(given));

test("each exercise shows its lesson's idea on each seed, and explains a wrong answer", () =>
  atHome(async (page) => {
    assert.deepEqual(Object.keys(EXERCISES), FILES.map(idOf));
    for (const [id, [answersOn, showsIdea]] of Object.entries(EXERCISES)) {
      if (id !== "bfs") await open(page, `?lesson=${id}&seed=41`);
      const seen = new Set();
      for (let seed = 41; seed < 41 + SEEDS; seed++) {
        if (seed > 41) await page.getByRole("button", { name: "Another exercise" }).dispatchEvent("click");
        await says(page, ".exercise figcaption", `seed ${seed}`);
        const { text } = await workIn(page.locator(".exercise"));
        const [graph, where] = [JSON.parse(text), `${id}, seed ${seed}`];
        const answers = answersOn(graph);
        assert.ok(showsIdea(graph) && !seen.has(text), where);
        seen.add(text);
        let missed = 0;
        for (const right of answers) {
          const wrong = typeof right === "number" ? right + (seed % 2 || -1) : (await texts(page, ".answers button")).find((name) => name !== right);
          if (wrong && missed === 0) (missed++, assert.match(await answer(page, wrong), new RegExp(`^Not ${wrong}\\. .*\\b${wrong}\\b.*\\.$`), where));
          assert.match(await answer(page, right), /^Right\. \S/, where);
        }
        assert.deepEqual(await texts(page, ".question"), [`Finished: ${answers.length - missed} of ${answers.length} right on the first try.`], where);
      }
      if (id !== "bfs") continue;
      await page.reload();
      assert.equal((await workIn(page.locator(".exercise"))).text, [...seen].at(-1));
    }
  }, { link: "?lesson=bfs&seed=41" }));

test("a teacher's lesson is read as it was saved, runs no script, and has each mistake named", () => {
  const good = `# Café\n\nA maze.\n\n${block("diagram", "name: m", "methods: bidirectional:zero", "show: code", "", "S.#", "..G")}\nIt takes {m.bfs.moves} moves &amp; no more.\n`;
  const mistakes = [
    "# Mistakes", "", "<img src=x onerror='window.ran = 1'> [link](javascript:window.ran=1)", "", "<script>window.ran = 1</script>", "",
    block("diagram", "name: a", "methods: bfs", "colour: red"),
    block("diagram", "name: b", "methods: bsf", "", "S.G"),
    block("diagram", "name: c", "methods: bfs", "", "S.G"),
    "Good: {c.bfs.cost}, {c.audit}\nbad: {c.bfs.price} {if c.bfs.solved}{else}{z.bfs.cost}{end} {if c.bfs.cost > 1}", "",
    block("exercise", "ask: order", "require: exercise.h.Q > 1"),
    block("diagram", "name: d", "methods: greedy", "", "0 6 3", "1 2 8", "4 5 7"),
    "{d.iddfs.iterations}",
  ].join("\n");
  const windows = `\ufeff${good.replace("diagram\n", "Diagram\n\n").replace("# ", "#\u00a0").replaceAll(": ", ":\t").replaceAll("\n", "\r\n")}`;
  publish({ "bom.md": windows, "wide.md": Buffer.from(windows, "utf16le"), "old.md": Buffer.from(good, "latin1"), "missing.md": null, "untitled.md": "\nText", "mistakes.md": mistakes });
  return atHome(async (page) => {
    for (const id of ["bom", "wide"]) {
      if (id !== "bom") await open(page, `?lesson=${id}`);
      assert.deepEqual(await texts(page, "h1, article > p"), ["Café", "A maze.", "It takes 3 moves & no more."], id);
    }
    await open(page, "?lesson=untitled");
    assert.deepEqual(await texts(page, "nav b"), ["Café", "Café", "Mistakes"]);
    assert.match((await texts(page, ".fault")).join("\n"), /^In old\.md, line 1: this line is not in UTF-8.*\nThere is no file missing\.md beside the page\.\nIn untitled\.md, line 2: a lesson must begin with its title/);
    await open(page, "?lesson=mistakes");
    const expected = [/line 10: there is no key "colour"; use one of: name/, /line 13: .*"bsf"; use one of: bfs/, /line 28: there is no value "price"/, /line 28: there is no diagram "z"; use one of: a, b, c, d/, /line 28: this \{if …\} needs an \{end\}/, /line 32: there is no node "Q"/, /line 44: iddfs.iterations needs every step/];
    const shown = await texts(page, ".fault:not(:empty)");
    assert.equal(shown.length, expected.length, shown.join("\n"));
    expected.forEach((pattern, at) => assert.match(shown[at], new RegExp(`^In mistakes\\.md, ${pattern.source}`)));
    await says(page, "article > p", "Good: 2, Admissible: yes. Consistent: yes");
    await says(page, "article", "<script>window.ran = 1</script>");
    assert.deepEqual([await page.locator("article :is(img, script, [href^=javascript])").count(), await page.evaluate(() => window.ran)], [0, undefined]);
  }, { link: "?lesson=bom", logsErrors: true });
});

test("names with dots, parallel edges, titles, lists and seeds mean what they say", () => {
  const graph = { start: "St", goals: ["G"], directed: true, edges: [["St", "St. Louis", 1], ["St. Louis", "G", 9], ["St. Louis", "G", 7]], estimates: { St: 2, "St. Louis": 6 } };
  const diagram = block("diagram", "name: e", "methods: astar", "slider: cost.St. Louis.G 1 9", "", JSON.stringify(graph));
  publish({ "x.md": `# A\\* &amp; **more**\n\n${diagram}\n3. {e.h.St. Louis} {e.distance.St. Louis} {e.cost.St. Louis.G}\n\n{e.astar.cost.foo}\n\n${block("exercise", "ask: order")}` });
  return atHome(async (page) => {
    assert.deepEqual(await texts(page, "h1, ol[start='3'] li"), ["A* & more", "6 7 7"]);
    assert.match((await texts(page, ".fault:not(:empty)")).join(), /nothing may follow "cost".*the seed in the address must be a whole number/);
    await open(page, "?lesson=x&seed=2027010101");
    await says(page, ".exercise", "seed 2027010101");
    await page.evaluate(() => localStorage.setItem("puzzle-search.playground.1", "{}"));
    await open(page, "");
  }, { link: "?lesson=x&seed=abc", logsErrors: true });
});

test("Share's HTML shows the searches on another site, which has no storage", (t) =>
  visit(async (page) => {
    await page.click("#share");
    const html = [await page.getByLabel("HTML for your own page").inputValue()];
    await open(page, "?lesson=astar");
    await page.getByRole("button", { name: "Embed" }).first().click();
    html.push(await page.getByLabel("HTML for your own page").inputValue());
    const site = createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html><link rel="icon" href="data:,">${html.join("")}`));
    await once(site.listen(0, "127.0.0.1"), "listening");
    t.after(() => site.close().closeAllConnections());

    const other = await (await page.context().browser().newContext({ viewport: { width: 1000, height: 1400 } })).newPage();
    t.after(() => other.context().close());
    await other.addInitScript(() => {
      for (const name of ["localStorage", "sessionStorage", "indexedDB"]) Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });
    });
    await other.goto(`http://127.0.0.1:${site.address().port}/`);
    const [shared, ofLesson] = [0, 1].map((at) => other.locator("iframe").nth(at).contentFrame());
    const counts = [["--algorithm", "bfs"], ["--heuristic", "blocking"]].map((args) => String(records(["puzzles/traffic00.txt", ...args])[0].expanded));
    await becomes(() => texts(shared, "dd.expanded"), counts);
    assert.deepEqual(await texts(shared, "figcaption"), ['"Mine" <b>']);
    await ofLesson.getByRole("button", { name: "Next line" }).click();
    await says(ofLesson, ".why", "S is removed from the frontier");
  }, { link: linkTo({ name: '"Mine" <b>' }) }));

test("an embedded view stores nothing, and runs Python only after Run", () =>
  visit(async (page) => {
    const methods = [{ algorithm: "bfs", heuristic: "" }, { algorithm: "astar", heuristic: "mine.py" }];
    served.clear();
    await page.goto(address.replace("workbench", "embed") + linkTo({ methods, code: "def heuristic(board):\n    return 0\n", ran: "forged", gameRan: "forged" }));
    await says(page, "pre", "return 0");
    assert.deepEqual([...served.keys()].filter((name) => /py/.test(name)), []);
    await page.getByRole("button", { name: "Run" }).click();
    await says(page, ".pane h2", "A* with mine.py");
    const [bfs, astar] = await texts(page, "dd.expanded");
    assert.deepEqual([astar, await page.evaluate(() => localStorage.length)], [bfs, 0]);
  }, { at: `${home}embed.html`, link: linkTo({}) }));
