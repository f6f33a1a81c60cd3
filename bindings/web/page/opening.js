// What comes in: files, and pasted text. Each opens as a new piece of work.

import { find } from "#page/dom.js";
import { onClick } from "./controls.js";
import { quick } from "./engine.js";
import { ESTIMATES, FIRST, fromFile, PLAIN, PYTHON, sourceOf } from "./formats.js";
import { complain, notify } from "./news.js";
import { openLink, openNew } from "./pieces.js";
import { work } from "./work.js";

/**
 * @typedef {import("./formats.js").Source} Source
 * @typedef {import("./engine.js").Reading} Reading
 * @typedef {{source: Source, reading: Reading}} Read
 */

/** The most that the engine reads as one puzzle. */
const MOST_BYTES = 32 << 20;
/** The name of a text that came from no file. */
export const TYPED = "Your puzzle";

/** Lets the visitor choose, drop or paste a puzzle, code or a link. */
export function acceptFiles() {
  offerChooser("#open-file", "#files", open);
  offerChooser("#add-estimates", "#estimates-file", async ([file]) => openNew(withEstimates(work, file)));
  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(kind, (drag) => {
      if (!drag.dataTransfer?.types.includes("Files")) return;
      drag.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") decode([...drag.dataTransfer.files]).then(open).catch(complain);
    });
  }
  // This runs before an editor's own handler, which may take the target out of the page.
  document.addEventListener("paste", (paste) => receive(paste)?.catch(complain), { capture: true });
}

/** @type {(button: string, input: string, action: (files: Source[]) => Promise<void>) => void} */
function offerChooser(button, input, action) {
  const chooser = find(input, HTMLInputElement);
  onClick(button, () => chooser.click());
  chooser.onchange = () => decode([...(chooser.files ?? [])]).then((files) => (files.length > 0 ? action(files) : undefined)).catch(complain).finally(() => (chooser.value = ""));
}

/** @param {ClipboardEvent} paste */
function receive(paste) {
  const { target, clipboardData } = paste;
  const text = clipboardData?.getData("text") ?? "";
  /** @param {string} selector */
  const isIn = (selector) => target instanceof Element && target.closest(selector) !== null;
  if (isIn("input, #python-editor") || document.querySelector("dialog[open]")) return;
  // Mail breaks a long link into lines.
  const hash = /^https?:\/\/\S*?(#\d\.[\s\w-]+)$/.exec(text.trim())?.[1].replace(/\s/g, "");
  if (hash) {
    paste.preventDefault();
    paste.stopPropagation();
    return openLink(hash);
  }
  if (isIn(".editor")) return;
  if (/^https?:\/\/\S+$/.test(text.trim())) return notify("That address is no link to a puzzle. To open a file from the web, download it first.");
  if (text.trim() !== "") return open([{ ...PLAIN, name: TYPED, text }]);
  return decode([...(clipboardData?.files ?? [])]).then(open);
}

/** @param {File[]} files */
async function decode(files) {
  const sources = [];
  for (const file of files) {
    if (file.size > MOST_BYTES) throw new RangeError(`the file ${file.name} is over ${MOST_BYTES >> 20} MiB; the command \`search\` reads longer files`);
    sources.push({ ...PLAIN, name: file.name, text: await quick.ask("decode", { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }) });
  }
  return sources;
}

/** @type {(source: Source) => Promise<Read>} */
const read = async (source) => ({ source, reading: await quick.ask("read", { source }) });

/**
 * Opens the first puzzle of `files`, with the first code. The rest become pieces under My work.
 * @param {Source[]} files
 */
async function open(files) {
  const downloads = files.map(({ name, text }) => fromFile(name, text));
  const all = await Promise.all(files.filter((_, at) => !downloads[at]).map(read));
  const programs = all.filter(definesHeuristic);
  const current = await read(sourceOf(work));
  const rest = await withTheirFiles(all.filter((one) => !programs.includes(one)), current);
  programs.push(...rest.filter(({ source, reading }) => /\.py$/i.test(source.name) && !reading.game));
  const [left, right] = work.methods;
  // Two heuristics of one game would both give way to the usual one of another.
  const comparesHeuristics = left.algorithm === right.algorithm && ![left.heuristic, right.heuristic].includes(PYTHON);
  const methodsFor = (/** @type {Reading} */ { game }) => comparesHeuristics && game !== current.reading.game && { methods: FIRST.methods };
  const puzzles = rest.filter((file) => !programs.includes(file)).map(({ source, reading }) => ({ ...source, ...methodsFor(reading) }));
  const codes = programs.map(({ source }) => ({ code: source.text, tab: "python" }));

  const first = puzzles.length + codes.length > 0 ? [{ ...puzzles[0], ...codes[0] }] : [];
  const pieces = [...first, ...puzzles.slice(1), ...codes.slice(1), ...downloads.flatMap((one) => one ?? [])];
  const { methods, rules, code, ran, isFromLink, tab } = work;
  const before = { ...sourceOf(work), methods, rules, code, tab };
  for (const piece of pieces.toReversed()) openNew({ ...before, ...(!("code" in piece) && { ran, isFromLink }), ...piece });
  if (pieces.length > 1) notify(`${work.name} is open. The other files are under My work.`);
  else if (codes.length > 0 && !/^(def heuristic\b|heuristic *=)/m.test(codes[0].code)) notify("This code has no function called `heuristic`. Give yours that name, and press Run.");
}

/**
 * Whether it is Python that may be a heuristic. A course's script that holds a graph is a puzzle.
 * @param {Read} file
 */
function definesHeuristic({ source: { text }, reading }) {
  if (/^(def heuristic\b|heuristic *= *lambda)/m.test(text)) return true;
  if (/^\s*def \w+ *\(|^\w+ *= *lambda\b/m.test(text)) return !(isGraph(reading) && (reading.puzzle || /--(from|to|directed)/.test(reading.mistake?.message ?? "")));
  return /^(import|from \S+ import) \w/m.test(text) && !reading.game;
}

/** @param {Reading} reading */
const isGraph = ({ game }) => game === "graph";

/**
 * Joins each scenario's map and each graph's estimates to it. Either half may be the puzzle that is open.
 * @param {Read[]} files
 * @param {Read} current
 */
async function withTheirFiles(files, current) {
  // Of a graph and its estimates, the graph has more lines or longer ones.
  const mains = [...files.toSorted((a, b) => Number(!a.reading.puzzle) - Number(!b.reading.puzzle) || b.source.text.length - a.source.text.length), current];
  /** @type {Map<Read, Source>} */
  const joined = new Map();
  /** @type {Set<Read>} */
  const parts = new Set();
  for (const main of mains) {
    for (const part of mains) {
      if (main === part || parts.has(main) || joined.has(part) || (main === current && parts.has(part))) continue;
      const source = joined.get(main) ?? main.source;
      const isMap = /\.map$/i.test(part.source.name) && source.text.includes(part.source.name) && !Object.hasOwn(main === current ? {} : source.files, part.source.name);
      if (isMap) joined.set(main, { ...source, files: { ...source.files, [part.source.name]: part.source.text } });
      else if (!parts.has(part) && !joined.has(main) && (await areEstimates(part, main))) joined.set(main, withEstimates(source, part.source));
      else continue;
      parts.add(part);
    }
  }
  const puzzles = [...files.filter((one) => !parts.has(one)), ...(joined.has(current) ? [current] : [])];
  return Promise.all(puzzles.map((one) => (joined.has(one) ? read(/** @type {Source} */ (joined.get(one))) : one)));
}

/**
 * Estimates with a slip in them count too: most of their words are the graph's, and each has about one number.
 * A list of edges has two names for each number.
 * @param {Read} file
 * @param {Read} graph
 */
async function areEstimates({ source, reading }, graph) {
  if (reading.puzzle || !isGraph(graph.reading)) return false;
  if (/^(estimat|heurist)(?!.*\.py$)/i.test(source.name) || (await read(withEstimates(graph.source, source))).reading.puzzle) return true;
  const [words, known] = [source, graph.source].map(({ text }) => [...text.matchAll(/\p{L}[\p{L}\d_]*/gu)].map(String));
  const inGraph = new Set(known);
  const [names, numbers] = [words.filter((word) => inGraph.has(word)).length, source.text.match(/\b\d[\d.]*/g)?.length ?? 0];
  return 2 * names > words.length && 3 * numbers >= 2 * names && 2 * numbers <= 3 * names;
}

/** @type {(graph: Source, file: Source) => Source} */
function withEstimates(graph, file) {
  const name = [TYPED, graph.name].includes(file.name) ? ESTIMATES : file.name;
  return { ...sourceOf(graph), files: { [name]: file.text }, options: { ...graph.options, estimates: name } };
}
