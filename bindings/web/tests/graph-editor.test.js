// A graph is edited by dragging, and the result is a file that the program reads.

import assert from "node:assert/strict";
import { test } from "node:test";

import { isFirefox } from "./support.js";
import { becomes, enter, holdReading, linkTo, PHONE, sample, says, showsCountsOf, tab, usualPair, visit } from "./visitor.js";

const LINE = { start: "S", goals: ["G"], directed: true, edges: [["S", "A", 2], ["A", "G", 2]], positions: { S: [0, 0], A: [100, 100], G: [200, 0] } };
const opening = (text) => ({ link: linkTo({ name: "graph.json", text }) });
const node = (page, name) => page.getByLabel(`Move ${name}`, { exact: true });

/** The puzzle's text, which its editor may draw only in part. */
const file = async (page) => JSON.parse(await page.locator("#puzzle-editor .cm-content").evaluate((content) => content.cmTile.view.state.doc.toString()));
const hasFile = (page, part, expected) => becomes(async () => part(await file(page)), expected);

/** The centre of a node on the screen. The editor is replaced after each change. */
function centre(page, name) {
  return page.waitForFunction((label) => {
    const box = [...document.querySelectorAll(".sheet button")].find((one) => one.ariaLabel === label)?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
  }, `Move ${name}`).then((found) => found.jsonValue());
}

const scrollToSheet = (page) => page.evaluate(() => document.querySelector(".sheet").scrollIntoView({ block: "center" }));

const set = (page, label, text) => enter(page.getByLabel(label, { exact: true }), text).then(() => page.keyboard.press("Enter"));

async function dragTo(page, from, to) {
  await page.mouse.move(...from.map(Math.round));
  await page.mouse.down();
  await page.mouse.move(...to.map(Math.round), { steps: 4 });
  await page.mouse.up();
}

test("nodes are moved, nodes and edges are added, and each drag is one step of Undo", () =>
  visit(async (page) => {
    const centres = () => Promise.all(["S", "A", "G"].map((name) => centre(page, name)));
    let [s, a, g] = await centres();
    assert.ok(s[0] < a[0] && a[1] < s[1]);
    await dragTo(page, a, [a[0], (a[1] + s[1]) / 2]);
    await hasFile(page, ({ positions }) => positions.A.map((value) => Math.round(value / 5) * 5), [100, 50]);
    assert.deepEqual(await centre(page, "S"), s);

    await page.getByLabel("Add", { exact: true }).check();
    // That may have scrolled the page.
    await scrollToSheet(page);
    [s, a, g] = await centres();
    await dragTo(page, s, g);
    await hasFile(page, ({ edges }) => edges.at(-1), ["S", "G", 1]);
    await dragTo(page, g, [g[0], a[1]]);
    await hasFile(page, ({ edges }) => edges.at(-1), ["G", "B", 1]);
    await dragTo(page, [s[0], a[1]], [s[0], a[1]]);
    await hasFile(page, ({ nodes }) => nodes, ["C"]);
    await showsCountsOf(page, ...usualPair(["--board", JSON.stringify(await file(page))], "zero"));

    for (const edges of [4, 3, 2]) {
      await page.click("#undo");
      await hasFile(page, (graph) => [graph.edges.length, graph.nodes], [edges, undefined]);
    }
    await page.click("#undo");
    await hasFile(page, (graph) => graph, LINE);
  }, opening(JSON.stringify(LINE))));

for (const when of ["during", "after"]) {
  test(`no edit is lost if the engine reads the first ${when} the second`, () =>
    visit(async (page) => {
      await page.getByLabel("Add", { exact: true }).check();
      await scrollToSheet(page);
      const [s, a, g] = await Promise.all(["S", "A", "G"].map((name) => centre(page, name)));
      const { answerOne, answerAll } = await holdReading(page);
      await dragTo(page, s, g);
      await answerOne();
      await page.mouse.move(...[g[0], a[1]].map(Math.round));
      await page.mouse.down();
      if (when === "during") await answerOne();
      await page.mouse.up();
      if (when === "after") await answerOne();
      await dragTo(page, [s[0], a[1]], [s[0], a[1]]);
      await answerAll();
      await hasFile(page, ({ edges, nodes }) => [edges.at(-1), nodes], [["S", "G", 1], ["B", "C"]]);
      await page.getByLabel("Estimate of C").waitFor();
    }, opening(JSON.stringify(LINE))));
}

test("the tables catch up when the last edit changes nothing", () =>
  visit(async (page) => {
    const { answerOne, answerAll } = await holdReading(page);
    await page.getByLabel("Remove A → G").click();
    await answerOne();
    await set(page, "Cost of S → A", "2.0");
    await answerAll();
    await page.getByLabel("Remove A → G").waitFor({ state: "detached" });
  }, opening(JSON.stringify(LINE))));

test("an edit that changes nothing does not bring back an earlier graph", () =>
  visit(async (page) => {
    const { answerOne, answerAll } = await holdReading(page);
    await set(page, "Cost of S → A", "7");
    await set(page, "Cost of A → G", "2.0");
    await answerOne();
    await answerOne();
    await set(page, "Cost of A → G", "5");
    await answerAll();
    await hasFile(page, ({ edges }) => edges.map((edge) => edge[2]), [7, 5]);
  }, opening(JSON.stringify(LINE))));

test("a row keeps its node while other nodes are removed, renamed and moved", () =>
  visit(async (page) => {
    const { answerAll } = await holdReading(page);
    await set(page, "Name of node 4", "X");
    await node(page, "S").press("ArrowRight");
    for (const name of ["A", "B"]) await page.getByLabel(`Remove ${name}`, { exact: true }).click();
    await set(page, "Estimate of C", "9");
    await answerAll();
    await hasFile(page, ({ estimates }) => estimates, { S: 0, X: 9, G: 0 });
  }, opening(JSON.stringify({ start: "S", goals: ["G"], directed: true, edges: [..."ABCG"].map((name) => ["S", name, 1]) }))));

const FAN = { start: "S", goals: ["G"], directed: true, edges: [..."ABG"].map((name) => ["S", name, 1]), estimates: { S: 0, A: 3, B: 7, G: 0 }, positions: { ...LINE.positions, B: [100, 0] } };

test("a node that takes the name of a removed one gets nothing else of it", () =>
  visit(async (page) => {
    const { answerAll } = await holdReading(page);
    await page.getByLabel("Remove B", { exact: true }).click();
    await set(page, "Name of node 2", "B");
    await page.getByLabel("Remove B", { exact: true }).click();
    await answerAll();
    await hasFile(page, ({ estimates, positions }) => [estimates, positions.B], [{ S: 0, B: 3, G: 0 }, FAN.positions.A]);
  }, opening(JSON.stringify(FAN))));

test("a node from the form and a node from a click get different names", () =>
  visit(async (page) => {
    await page.getByLabel("Add", { exact: true }).check();
    const { answerAll } = await holdReading(page);
    await set(page, "Name of the new node", "B");
    await scrollToSheet(page);
    const [s, a] = await Promise.all(["S", "A"].map((name) => centre(page, name)));
    await dragTo(page, [s[0], a[1]], [s[0], a[1]]);
    await answerAll();
    await hasFile(page, ({ edges, nodes }) => [edges.at(-1), nodes], [["S", "B", 1], ["C"]]);
  }, opening(JSON.stringify(LINE))));

test("a drag on one graph does not overwrite the item that opens meanwhile", () =>
  visit(async (page) => {
    const other = { ...LINE, edges: [["S", "G", 3]], positions: {} };
    const { answerAll } = await holdReading(page);
    await page.evaluate((link) => (location.hash = link), linkTo({ name: "other.json", text: JSON.stringify(other) }));
    await hasFile(page, (graph) => graph, other);
    await scrollToSheet(page);
    const [x, y] = (await centre(page, "A")).map(Math.round);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 20, y + 20);
    await answerAll();
    await says(page, "#puzzle-name", "other.json");
    await page.mouse.up();
    await says(page, "#notice", "That change was not made");
    await node(page, "A").waitFor({ state: "detached" });
    assert.deepEqual(await file(page), other);
  }, opening(JSON.stringify(LINE))));

test("the arrow keys move a node, and a graph without positions begins from where it is drawn", () =>
  visit(async (page) => {
    const offset = async (name) => Promise.all([centre(page, name), centre(page, "S")]).then(([one, s]) => [one[0] - s[0], one[1] - s[1]]);
    const [d, g] = [await offset("D"), await offset("G")];
    await node(page, "D").press("ArrowLeft");
    await hasFile(page, ({ positions = {} }) => Object.keys(positions).sort().join(""), "ABCDEFGS");
    const [x, y] = (await file(page)).positions.D;
    await becomes(() => page.evaluate(() => document.activeElement.ariaLabel), "Move D");
    assert.ok((await offset("D"))[0] < d[0] - 3);
    assert.deepEqual((await offset("G")).map(Math.round), g.map(Math.round));
    await node(page, "D").press("ArrowUp");
    await hasFile(page, ({ positions }) => [positions.D[0], positions.D[1] > y], [x, true]);
  }, opening(sample("graph00.json"))));

test("moving a node keeps the only position that the file has", () =>
  visit(async (page) => {
    await node(page, "A").press("ArrowLeft");
    await hasFile(page, ({ positions }) => [Object.keys(positions).length, positions.S], [3, [91, 492]]);
  }, opening(JSON.stringify({ ...LINE, positions: { S: [91, 492] } }))));

test("a position follows its node's name, which stays text, even if a drag ends the typing", () =>
  visit(async (page) => {
    const name = "<img src=x>";
    await enter(page.getByLabel("Name of node 2"), name);
    const g = await centre(page, "G");
    await dragTo(page, g, [g[0] - 30, g[1]]);
    await hasFile(page, ({ positions }) => [Object.keys(positions), positions[name], positions.G[0] < 190], [["S", name, "G"], [100, 100], true]);
    await node(page, name).waitFor();
    assert.equal(await page.locator("#puzzle-form img").count(), 0);
  }, opening(JSON.stringify(LINE))));

test("a finger moves a node, and adds an edge and a node", { skip: isFirefox && "only Chromium can be sent a touch that moves" }, () =>
  visit(async (page) => {
    await tab(page, "Edit");
    const screen = await page.context().newCDPSession(page);
    const swipe = async (name, ...steps) => {
      await scrollToSheet(page);
      const [x, y] = await centre(page, name);
      for (const [at, down] of steps.entries()) await screen.send("Input.dispatchTouchEvent", { type: at === 0 ? "touchStart" : "touchMove", touchPoints: [{ x, y: y + down }] });
      // The finger rests before it lifts. After a fling, Chromium ignores the next tap.
      await page.waitForTimeout(300);
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe("A", 8, 30, 70);
    await hasFile(page, ({ positions }) => positions.A[1] < 70, true);
    await page.getByLabel("Add", { exact: true }).tap();
    await swipe("G", 0, -30, -90);
    await hasFile(page, ({ edges }) => edges.at(-1), ["G", "B", 1]);
  }, { ...opening(JSON.stringify(LINE)), viewport: PHONE, hasTouch: true }));
