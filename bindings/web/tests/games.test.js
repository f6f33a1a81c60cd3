// Only the files in `page/games` name a game. This test needs no browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");

test("no file outside page/games names a built-in game", () => {
  // The module `rules` makes games, and is none.
  const games = [...read("src/games/mod.rs").matchAll(/^pub mod (\w+);/gm)].map(([, name]) => name).filter((name) => name !== "rules");
  assert.ok(games.includes("sokoban"));
  // A graph is also a kind of scenery, so only the string counts, and not as a `kind`. In CSS, `grid` is a layout.
  const pattern = new RegExp(games.map((name) => (name === "graph" ? `(?<!kind(:| [=!]==) )["'\`]graph["'\`]` : name)).join("|"), "i");
  const files = ["bindings/web/page/", "bindings/web/src/", "src/report/page/"].flatMap((folder) => readdirSync(new URL(folder, root)).map((name) => folder + name));
  const lines = files.filter((file) => /\.(js|rs|py|html)$/.test(file)).flatMap((file) => read(file).split("\n").filter((line) => pattern.test(line)).map((line) => `${file}: ${line}`));
  assert.deepEqual(lines, []);
});
