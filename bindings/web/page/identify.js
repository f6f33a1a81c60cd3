// What each opened file is: code, a puzzle, or a map or estimates that belong to a puzzle.

import { quick } from "./engine.js";
import { ESTIMATES, FIRST, PYTHON, sourceOf, TYPED } from "./formats.js";
import { work } from "./work.js";

/**
 * @typedef {import("./formats.js").Source} Source
 * @typedef {import("./engine.js").Reading} Reading
 * @typedef {{source: Source, reading: Reading}} Read
 */

/** @type {(source: Source) => Promise<Read>} */
const read = async (source) => ({ source, reading: await quick.ask("read", { source }) });

/**
 * The Python programs among `files`, and the puzzles, each joined with its own files.
 * @param {Source[]} files
 */
export async function identify(files) {
  const all = await Promise.all(files.map(read));
  const programs = all.filter(definesHeuristic);
  const others = all.filter((one) => !programs.includes(one));
  if (others.length === 0) return { programs: programs.map(({ source }) => source), puzzles: [] };

  const current = await read(sourceOf(work));
  const rest = await withTheirFiles(others, current);
  programs.push(...rest.filter(({ source, reading }) => /\.py$/i.test(source.name) && !reading.game));
  const [left, right] = work.methods;
  // Two heuristics of one game would both give way to the usual one of another.
  const comparesHeuristics = left.algorithm === right.algorithm && ![left.heuristic, right.heuristic].includes(PYTHON);
  const methodsFor = (/** @type {Reading} */ { game }) => comparesHeuristics && game !== current.reading.game && { methods: FIRST.methods };
  const puzzles = rest.filter((file) => !programs.includes(file)).map(({ source, reading }) => ({ ...source, ...methodsFor(reading) }));
  return { programs: programs.map(({ source }) => source), puzzles };
}

/**
 * Whether it is Python that may be a heuristic. A course's script that holds a graph is a puzzle.
 * @param {Read} file
 */
function definesHeuristic({ source: { text }, reading }) {
  if (/^(def heuristic\b|heuristic *= *lambda)/m.test(text)) return true;
  if (/^\s*def \w+ *\(|^\w+ *= *lambda\b/m.test(text)) return !(isGraph(reading) && (reading.puzzle || reading.mistake?.options?.some((name) => ["from", "to", "directed"].includes(name))));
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
export function withEstimates(graph, file) {
  const name = [TYPED, graph.name].includes(file.name) ? ESTIMATES : file.name;
  return { ...sourceOf(graph), files: { [name]: file.text }, options: { ...graph.options, estimates: name } };
}
