// Writes the playground's folder from `page` and the compiled engine. `build` runs it.

import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

const [done, folder] = ["../../target/playground", "../../target/playground-unfinished"];
rmSync(folder, { recursive: true, force: true });

const asText = Object.fromEntries([".txt", ".lay", ".map", ".scen", ".xsb", ".json", ".py"].map((kind) => [kind, "text"]));
const { metafile } = await build({
  entryPoints: {
    main: "page/main.js",
    worker: "page/worker.js",
    playground: "page/playground.css",
    course: "page/course/main.js",
    embed: "page/course/embed.js",
    lessons: "page/course/lessons.css",
  },
  outdir: folder,
  loader: asText,
  format: "esm",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  // Pyodide imports these only under Node.js.
  external: ["node:*", "ws"],
});

const read = (file) => readFileSync(file, "utf8");
for (const name of ["index.html", "workbench.html", "embed.html"]) {
  writeFileSync(`${folder}/${name}`, read(`page/${name}`).replace("{{head}}", read("page/head.html")).replace("{{viewer}}", read("../../src/report/page/viewer.html")));
}
cpSync("lessons", `${folder}/lessons`, { recursive: true });
cpSync("lessons.json", `${folder}/lessons.json`);
cpSync("page/icon.svg", `${folder}/icon.svg`);
writeFileSync(`${folder}/gallery.json`, `${JSON.stringify({ cards: [] }, null, 2)}\n`);
// A plain server compresses nothing. It would take `.gz` for an encoding of its own, and undo it.
writeFileSync(`${folder}/engine.wasm.gzip`, gzipSync(readFileSync("../../target/playground-engine/engine_bg.wasm"), { level: 9 }));
for (const file of ["pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"]) {
  cpSync(`node_modules/pyodide/${file}`, `${folder}/pyodide/${file}`);
}

// The folder holds other people's code, so it says whose, and on what terms.
const packages = new Set(Object.keys(metafile.inputs).flatMap((file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const credits = [...packages].sort().map((path) => {
  const { name, version, license, repository } = JSON.parse(read(`${path}/package.json`));
  const text = name === "pyodide" ? "It holds CPython, under the PSF licence.\n" : read(`${path}/${readdirSync(path).find((file) => /^LICEN[CS]E/.test(file))}`);
  return `${name} ${version}, ${license}, ${repository.url ?? repository}\n\n${text}`;
});
writeFileSync(`${folder}/licences.txt`, [`puzzle-search\n\n${read("../../LICENSE")}`, ...credits].join("\n\n"));

rmSync(done, { recursive: true, force: true });
renameSync(folder, done);
