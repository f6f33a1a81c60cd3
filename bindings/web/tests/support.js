// What the tests of both pages share: the browser, and the program whose output they are held to.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium, firefox } from "playwright-core";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug");
export const [SEARCH, HANOI] = [join(built, "search"), join(built, "examples", "hanoi")];
export const folder = mkdtempSync(join(tmpdir(), "search-browser-"));

export const isFirefox = process.env.BROWSER_UNDER_TEST === "firefox";
export const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX, downloadsPath: folder })
  : chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] }));

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function run(args, program = SEARCH) {
  const env = { ...process.env, XDG_CACHE_HOME: folder };
  const ran = spawnSync(program, args, { cwd: root, env, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.ifError(ran.error);
  assert.equal(ran.stderr, "");
  return ran.stdout;
}

export function records(args, program) {
  return run([...args, "--format", "json"], program).trim().split("\n").map((line) => JSON.parse(line));
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const numbers = async (page, selector) => (await texts(page, selector)).map((text) => Number(text.replaceAll(",", "")));

/** A tray as rows of labels, read from where its pieces are drawn. */
export function tray(page, selector, height, width = height) {
  return page.locator(`${selector} g:not(.exit)`).evaluateAll((pieces, size) => {
    const cells = Array.from({ length: size[0] }, () => Array(size[1]).fill("-"));
    for (const piece of pieces) {
      const [col, row = 0] = piece.style.transform.match(/\d+/g).map(Number);
      const [across, down] = ["width", "height"].map((side) => Math.round(piece.querySelector("rect").getAttribute(side)));
      for (const line of cells.slice(row, row + down)) line.fill(piece.textContent || "#", col, col + across);
    }
    return cells.map((row) => row.join(" "));
  }, [height, width]);
}
