// What the playground's tests share: a plain server, and what a visitor does.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { deflateSync } from "node:zlib";

import { browser, folder, isFirefox, records, root } from "./support.js";

export const [DESKTOP, PHONE] = [{ width: 1440, height: 900 }, { width: 360, height: 740 }];
const PATH = "/some/course/";
/** The plainest of servers: it knows no other type. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** While it has a pattern, the files whose names match get what its `answer` gives. */
export const fault = { names: null, answer: null };
/** Each file that was asked for, and its size. */
export const served = new Map();
const server = createServer(({ url }, response) => {
  const name = url.replace(PATH, "").replace(/\?.*/, "") || "index.html";
  if (fault.names?.test(name)) return fault.answer(response, name);
  try {
    const file = readFileSync(join(root, "target/playground", name));
    served.set(name, file.length);
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(file);
  } catch {
    response.writeHead(404).end();
  }
});
await once(server.listen(0, "127.0.0.1"), "listening");
/** The first screen, and the workbench. */
export const home = `http://127.0.0.1:${server.address().port}${PATH}`;
export const address = `${home}workbench.html`;
after(() => server.close().closeAllConnections());

export const sample = (name) => readFileSync(join(root, "puzzles", name), "utf8");
export const says = (page, selector, words) => page.locator(selector).filter({ hasText: words }).first().waitFor();
export const tab = (page, name) => page.getByRole("tab", { name }).click();

/** Runs `check` as a new visitor. An error, or a request to anywhere else, fails the test. */
export async function visit(check, { link = "", at = address, viewport = DESKTOP, logsErrors = false, ...options } = {}) {
  const context = await browser.newContext({ viewport, ...options });
  const complaints = [];
  context.on("page", (one) => {
    one.on("console", (message) => message.type() === "error" && !logsErrors && complaints.push(message.text()));
    one.on("pageerror", (error) => complaints.push(error.stack));
  });
  const page = await context.newPage();
  context.on("request", (request) => /^https?:/.test(request.url()) && !request.url().startsWith(home) && complaints.push(request.url()));
  try {
    await page.goto(at + link);
    await page.locator(".pane").first().waitFor();
    await check(page);
    assert.deepEqual(complaints, []);
  } finally {
    await context.close();
  }
}

/** Waits until the searches on show are those that the program makes for `args`. */
export async function showsCountsOf(page, ...each) {
  const expected = each.map((args) => records(args)[0]);
  const shown = expected.flatMap((record) => [record.explored, record.generated].map((count) => count.toLocaleString("en")));
  const read = () => ["Explored", "Generated"].map((name) => [...document.querySelectorAll("#view:not(.stale) #totals tr")].find((row) => row.cells[0].textContent === name));
  const wait = `(([a, b]) => a && [a.cells[1], b.cells[1], a.cells[2], b.cells[2]].map((cell) => cell.textContent).join(" "))((${read})())`;
  for (let tries = 0; tries < 300 && (await page.evaluate(wait)) !== shown.join(" "); tries++) await page.waitForTimeout(100);
  assert.equal(await page.evaluate(wait), shown.join(" "));
}

export const usualPair = (puzzle, heuristic) => [[...puzzle, "--algorithm", "bfs"], [...puzzle, "--heuristic", heuristic]];

export function drop(page, files) {
  return page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of all) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]));
}

export async function type(page, editor, text) {
  await page.click(`${editor} .cm-content`);
  await page.keyboard.press("ControlOrMeta+a");
  // In Firefox, Playwright's own `insertText` leaves an empty line where the selection was.
  await (isFirefox ? page.evaluate((all) => document.execCommand("insertText", false, all), text) : page.keyboard.insertText(text));
}

/** Types into a field key by key. After `fill`, Firefox does not count the field as changed. */
export async function enter(field, text) {
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
}

/** Drags through `cells`, each a row and a column. */
export async function drag(page, board, ...cells) {
  await page.locator(board).scrollIntoViewIfNeeded();
  const points = await page.locator(`${board} svg`).evaluate((svg, all) => {
    return all.map(([row, col]) => new DOMPoint(col + 0.5, row + 0.5).matrixTransform(svg.getScreenCTM())).map(({ x, y }) => [Math.round(x), Math.round(y)]);
  }, cells);
  await page.mouse.move(...points[0]);
  await page.mouse.down();
  for (const point of points) await page.mouse.move(...point);
  await page.mouse.up();
}

/** Holds back each request to read a puzzle. `answerOne` lets the oldest through, and `answerAll` ends the hold. */
export async function holdReading(page) {
  await page.evaluate(() => {
    const [postMessage, held] = [(window.post ??= Worker.prototype.postMessage), []];
    Worker.prototype.postMessage = function (message) {
      const send = () => new Promise((done) => (this.addEventListener("message", done, { once: true }), postMessage.call(this, message)));
      if (message.kind === "read" && window.held) held.push(send);
      else send();
    };
    window.held = held;
  });
  return {
    async answerOne() {
      await page.waitForFunction(() => window.held.length > 0);
      await page.evaluate(() => window.held.shift()().then(() => new Promise((done) => setTimeout(done))));
    },
    answerAll: () => page.evaluate(() => (window.held.forEach((send) => send()), void (window.held = null))),
  };
}

export function linkTo(part) {
  const methods = [{ algorithm: "bfs", heuristic: "" }, { algorithm: "astar", heuristic: "" }];
  const work = { name: "shared", text: sample("traffic00.txt"), files: {}, game: "", options: {}, index: 1, methods, rules: {}, code: null, ...part };
  return `#1.${deflateSync(JSON.stringify(work)).toString("base64url")}`;
}

/** Waits until the panes show the work that is open. */
export const settled = (page) => page.locator("#view:not(.stale) .pane").first().waitFor({ state: "attached" });

/** The text of an editor that is short enough to be drawn whole. */
export const textIn = (page, editor) => page.locator(`${editor} .cm-line`).allTextContents().then((lines) => lines.join("\n"));

/** Waits until `read` gives `expected`, or a text that matches it. */
export async function becomes(read, expected) {
  const check = async () => (expected instanceof RegExp ? assert.match : assert.deepEqual)(await read(), expected);
  for (let tries = 0; tries < 100; tries++) {
    if (await check().then(() => true, () => false)) return;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  await check();
}

/** Puts `text` on the browser's own clipboard, and presses Ctrl+V wherever the focus is. */
export async function paste(page, text) {
  await page.evaluate((value) => {
    const [focused, box] = [document.activeElement, Object.assign(document.createElement("textarea"), { value, style: "position: fixed; top: 0" })];
    box.oncopy = () => setTimeout(() => (box.remove(), focused.focus()));
    document.body.appendChild(box).select();
    box.focus();
  }, text);
  await page.keyboard.press("ControlOrMeta+c");
  await page.locator("textarea").waitFor({ state: "detached" });
  await page.keyboard.press("ControlOrMeta+v");
}

/** Clicks `button`, and returns the path of the download. */
export async function save(page, button, name) {
  const file = join(folder, name);
  rmSync(file, { force: true });
  // Firefox tells of no download, and saves it there by itself.
  page.once("download", (download) => download.saveAs(join(folder, download.suggestedFilename())));
  await button.click();
  await becomes(() => statSync(file, { throwIfNoEntry: false })?.size > 0, true);
  return file;
}
