// What each opened file is: code, a puzzle, or a file that belongs to a puzzle, such as a map.

import { fileOptionOf } from "./catalog.js";
import { quick } from "./engine.js";
import { FIRST, gameFileOf, isPsvn, PLAIN, PYTHON, runnable, sourceOf, TYPED } from "./formats.js";
import { withExample } from "./game-code.js";
import { gameOf, GAMES } from "./games/index.js";
import { work } from "./work.js";

/** @typedef {{source: Source, reading: Reading}} Read */

/** @type {(source: Source) => Promise<Read>} */
const read = async (source) => ({ source, reading: await quick.ask("read", { source: runnable(source) }) });

/** @param {{name: string, text: string}} file Pasted text has no name to go by. */
const isInPsvn = ({ name, text }) => isPsvn(name) || (name === TYPED && /\s=>\s/.test(text) && /^\s*GOAL\s+[^\s:=]+\s+[^\s:=]/m.test(text));

/** @param {Source} file A problem that lacks `read` is meant as a game too, unless it is there to test other code. */
function definesGame({ name, text }) {
  if (isInPsvn({ name, text }) || (/^def read\s*\(/m.test(text) && /\b(ps|puzzle_search)\.(Rules|Problem)\(/.test(text))) return true;
  const hasOtherCode = work.tab === "check" || /^def heuristic\b/m.test(text);
  const [isSubclass, hasRules] = [/^class \w+\((ps|puzzle_search)\.(Problem|Rules)\b/m, /^\s+def (is_?goal|goal_?test|is_?end|goalReached)/im].map((pattern) => pattern.test(text));
  return /^\s+def read\s*\(\s*(cls|text)\b/m.test(text) ? isSubclass || hasRules || !hasOtherCode : isSubclass && !hasOtherCode;
}

/**
 * Like `identifyBuiltIn`, where a file may be a game in Python or PSVN, or a puzzle of one. A game that the user opens is run.
 * @param {Source[]} files
 * @returns {Promise<{programs: Source[], puzzles: Partial<Work>[]}>}
 */
export async function identify(files) {
  const games = files.filter(definesGame).map(({ name, text }) => {
    const game = /\.(py|psvn)$/i.test(name) ? name : isInPsvn({ name, text }) ? "game.psvn" : "game.py";
    return { game, files: { [game]: text }, gameRan: text, methods: FIRST.methods };
  });
  const others = files.filter((file) => !definesGame(file));
  const [game = gameFileOf(work) ? { game: work.game, files: work.files, gameRan: work.gameRan } : null] = games;
  /** @param {Source} file */
  const isOfGame = async (file) => {
    if (game === null || /^(def|class|import|from) \w|^heuristic *=/m.test(file.text)) return false;
    if (games.length > 0 || (await read({ ...file, ...game }).catch(() => null))?.reading.puzzle) return true;
    return !(await read(file)).reading.puzzle;
  };
  const areOfGame = await Promise.all(others.map(isOfGame));
  const own = others.filter((_, at) => areOfGame[at]).map((file) => ({ ...file, ...game }));
  // The same game again is a new version of it, so its puzzle stays.
  const alone = games.slice(own.length > 0 ? 1 : 0).map((one) => withExample(one.game === gameFileOf(work) ? { ...sourceOf(work), ...one } : { ...PLAIN, name: one.game, text: "", ...one }));
  const { programs, puzzles } = await identifyBuiltIn(others.filter((_, at) => !areOfGame[at]));
  return { programs, puzzles: [...own, ...(await Promise.all(alone)), ...puzzles] };
}

/**
 * The Python programs among `files`, and the puzzles, each joined with its own files.
 * @param {Source[]} files
 */
async function identifyBuiltIn(files) {
  const all = await Promise.all(files.map(read));
  const programs = all.filter(definesHeuristic);
  const others = all.filter((one) => !programs.includes(one));
  if (others.length === 0) return { programs: programs.map(({ source }) => source), puzzles: [] };

  const current = await read(sourceOf(work));
  const rest = await withTheirFiles(others, current);
  programs.push(...rest.filter(({ source, reading }) => /\.py$/i.test(source.name) && !reading.game));
  const [left, right] = work.methods;
  // In another game, both heuristics would become the default, and the two searches would be the same.
  const comparesHeuristics = left.algorithm === right.algorithm && ![left.heuristic, right.heuristic].includes(PYTHON);
  const methodsFor = (/** @type {Reading} */ { game }) => comparesHeuristics && game !== current.reading.game && { methods: FIRST.methods };
  const puzzles = rest.filter((file) => !programs.includes(file)).map(({ source, reading }) => ({ ...source, ...methodsFor(reading) }));
  return { programs: programs.map(({ source }) => source), puzzles };
}

/**
 * Whether it is Python that may be a heuristic. A script that holds a puzzle is not.
 * @param {Read} file
 */
function definesHeuristic({ source: { text }, reading }) {
  if (/^(def heuristic\b|heuristic *= *lambda)/m.test(text)) return true;
  if (/^\s*def \w+ *\(|^\w+ *= *lambda\b/m.test(text)) return !gameOf(reading.game).isInScript?.(reading);
  return /^(import|from \S+ import) \w/m.test(text) && !reading.game;
}

/**
 * Joins each puzzle with the files that belong to it. The open puzzle can be either of the two.
 * @param {Read[]} files
 * @param {Read} current
 */
async function withTheirFiles(files, current) {
  // A puzzle is longer than the file for its option.
  const mains = [...files.toSorted((a, b) => Number(!a.reading.puzzle) - Number(!b.reading.puzzle) || b.source.text.length - a.source.text.length), current];
  /** @type {Map<Read, Source>} */
  const joined = new Map();
  /** @type {Set<Read>} */
  const parts = new Set();
  for (const main of mains) {
    for (const part of mains) {
      if (main === part || parts.has(main) || joined.has(part) || (main === current && parts.has(part))) continue;
      const source = joined.get(main) ?? main.source;
      const { name, text } = part.source;
      const isNamed = Object.values(GAMES).some(({ namedFile }) => namedFile?.test(name)) && source.text.includes(name) && (main === current || !Object.hasOwn(source.files, name));
      const both = isNamed ? { ...source, files: { ...source.files, [name]: text } } : !parts.has(part) && !joined.has(main) && (await joinedByOption(part, main));
      if (!both) continue;
      joined.set(main, both);
      parts.add(part);
    }
  }
  const puzzles = [...files.filter((one) => !parts.has(one)), ...(joined.has(current) ? [current] : [])];
  return Promise.all(puzzles.map((one) => (joined.has(one) ? read(/** @type {Source} */ (joined.get(one))) : one)));
}

/** @type {(file: Read, main: Read) => Promise<Source | null>} `main` with `file` as the value of its file option, if the file is meant for that. */
async function joinedByOption({ source, reading }, main) {
  const option = fileOptionOf(main.reading.game);
  if (reading.puzzle || option === "") return null;
  const joined = withOptionFile(main.source, option, source);
  return gameOf(main.reading.game).isOptionFile?.(source, main.source.text) || (await read(joined)).reading.puzzle ? joined : null;
}

/** @type {(main: Source, option: string, file: Source) => Source} */
export function withOptionFile(main, option, file) {
  const name = [TYPED, main.name].includes(file.name) ? `${option}.txt` : file.name;
  return { ...sourceOf(main), files: { [name]: file.text }, options: { ...main.options, [option]: name } };
}
