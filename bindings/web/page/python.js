// Python in the worker. Nothing of it is fetched until the user's code is run.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

import board from "../../../src/lab/external/board.py";
import instrumented from "../../../src/lab/external/instrumented.py";
import probe from "../../../src/lab/external/probe.py";
import returned from "../../../src/lab/external/returned.py";
import runner from "../../../src/lab/external/runner.py";
import watchdog from "../../../src/lab/external/watchdog.py";
import frameworks from "../../python/puzzle_search/_frameworks.py";
import gameClass from "../../python/puzzle_search/_game.py";
import graphProblem from "../../python/puzzle_search/_graph.py";
import problem from "../../python/puzzle_search/_problem.py";
import statement from "../../python/puzzle_search/_statement.py";
import game from "./game.py";
import start from "./package.py";
import visitor from "./visitor.py";

/** Each imports only those before it. */
const MODULES = { runner, board, instrumented, returned, watchdog, probe, visitor };
/** The package that a game imports. */
const PACKAGE = { __init__: start, _browser: game, _frameworks: frameworks, _game: gameClass, _graph: graphProblem, _problem: problem, _statement: statement };
const INSTALL = `
import sys, types
def install(name, source):
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(source, f"<{name}>", "exec"), vars(module))
install
`;

/** Of what one run prints, the page is sent this many lines. */
const MOST_LINES = 200;
const LONGEST_LINE = 500;

/** Pyodide prints this, and then the calls in progress, after a fatal error. */
const STACK_HEADING = "Stack (most recent call first):";

let lines = 0;
/** @type {string[] | null} What it has printed since. */
let stack = null;

/** @param {string} line */
function print(line) {
  if (line === STACK_HEADING) stack = [];
  if (stack) return void stack.push(line);
  if (++lines <= MOST_LINES) postMessage({ printed: line.slice(0, LONGEST_LINE) });
  if (lines === MOST_LINES) postMessage({ printed: "… no more output is shown" });
}

/**
 * A failure that Python could not catch. Calls that fill the browser's own stack are one.
 * @param {any} error
 * @returns {Mistake}
 */
export function mistakeOf(error) {
  const [, file, line, name] = /File "(mine\.py|games\/.*)", line (\d+) in (.*)/.exec(stack?.join("\n") ?? "") ?? [];
  const where = line ? ` at line ${line}, in ${name}` : "";
  const message = /call stack|recursion/i.test(error?.message)
    ? `RecursionError${where}: the recursion is too deep for the browser. Check that it has a base case, or write it as a loop.`
    : `Python failed${where}: ${error?.message ?? error}`;
  return { message, place: line ? { line: Number(line) } : null, ...(file?.startsWith("games/") ? { isGame: true } : { isPython: true }) };
}

/** Pyodide only logs a file that fails to arrive or to compile, and waits for ever. So both are watched here. */
function begin() {
  return new Promise((resolve, reject) => {
    const download = fetch;
    /** @param {Error} error */
    const fail = (error) => (reject(error), /** @type {Promise<never>} */ (new Promise(() => {})));
    /** @param {Response} response */
    const whole = async (response) => (response.ok ? new Response(await response.arrayBuffer()) : fail(new Error(`HTTP ${response.status}`)));
    globalThis.fetch = (...request) => download(...request).then(whole).catch(fail);
    // Pyodide's own way needs a type that not every server gives.
    WebAssembly.instantiateStreaming = async (file, imports) => WebAssembly.instantiate(await (await file).arrayBuffer(), imports).catch(fail);
    const indexURL = new URL("pyodide/", import.meta.url).href;
    const loading = loadPyodide({ indexURL, createPyodideModule, stdout: print, stderr: print, stdin: () => null, jsglobals: {} });
    loading.then((python) => {
      globalThis.fetch = download;
      const install = python.runPython(INSTALL);
      for (const [name, source] of Object.entries(MODULES)) install(name, source);
      const { load, load_search } = python.pyimport("visitor");
      const folder = `${python.runPython("import site; site.getsitepackages()[0]")}/puzzle_search`;
      python.FS.mkdirTree(folder);
      for (const [name, source] of Object.entries(PACKAGE)) python.FS.writeFile(`${folder}/${name}.py`, source);
      python.runPython("import importlib; importlib.invalidate_caches()");
      /** @type {{load: any, call: any} | undefined} */
      let games;
      const loadGames = () => {
        const { loaded } = python.pyimport("puzzle_search._browser");
        return { load: loaded.load.copy(), call: loaded.call.copy() };
      };
      resolve({ load, load_search, games: () => (games ??= loadGames()) });
    }).catch(reject);
  });
}

/** @type {ReturnType<begin> | undefined} */
let begun;

/**
 * The functions of `visitor.py` and `game.py`.
 * @returns {Promise<{load: (code: string) => string | ((...state: (string | number)[]) => number | string),
 *   games: () => {load: (name: string, code: string) => string | undefined, call: (name: string, given: string) => string},
 *   load_search: (code: string, name: string) => string | ((question: string) => string)}>}
 */
export function loader() {
  [lines, stack] = [0, null];
  return (begun ??= begin());
}
