// The engine, in a worker. `src/lib.rs` has the questions.

/**
 * @typedef {{line: number, column?: number, length?: number}} Place
 * @typedef {{message: string, file?: string | null, place?: Place | null, options?: string[], isPython?: boolean, isGame?: boolean}} Mistake
 * @typedef {{name: string, help: string, choices: string[], isFile: boolean}} GameOption
 * @typedef {{games: {name: string, about: string, options: GameOption[]}[],
 *   algorithms: {name: string, title: string, informed: boolean, needsConsistent: boolean, needsGoals: boolean, isRandom: boolean, isChecked: boolean, ignores: Record<string, string[]>}[],
 *   rules: {name: string, title: string, choices: string[][], range: number[] | null, isWhole: boolean, default: string | null}[]}} Catalog
 * @typedef {{game: string, options: Record<string, string>, file: string, board: string,
 *   picture: Picture, scenery: Scenery | null, drawnAt: [number, number][] | null,
 *   heuristics: {name: string, about: string, needsTable: boolean, isConsistent: boolean}[], listsGoals: boolean, teaching: string, best: string}} Puzzle
 * @typedef {{game: string | null, about?: string | null, example?: string | null, hasMore: boolean, puzzle?: Puzzle, mistake?: Mistake}} Reading
 * @typedef {{key: string, name: string, cost: number, direction: string | null}} Choice
 * @typedef {{cost: number, optimal: boolean | null, optimum: number | null}} Score
 * @typedef {{done: number, moves: number, isSolved: boolean, picture: Picture, choices: Choice[], score: Score | null,
 *   pushes: {count: number, score: Score | null, isMetric: boolean} | null,
 *   hint: {next?: string | null, moves?: number, optimal?: boolean, unsolvable?: boolean} | null}} Position
 * @typedef {{status: "passed" | "failed" | "inconclusive", conclusion: string, checks: string[],
 *   examples: {title: string, boards: {picture: Picture, caption: string}[]}[]}} Audit
 * @typedef {{verdict: string, faults: {heading: string, details: string, line: number | null, replay: Replay | null}[],
 *   notes: string[], example: Replay | null}} Check
 * @typedef {{reason: string | null, rightWith: string | null}} Marking
 * @typedef {{catalog: Catalog, decode: string, read: Reading, figure: string, page: string, audit: Audit, check: Check,
 *   replay: Replay, predict: Marking, play: Position, generate: string}} Answers
 * @typedef {{expanded: number, doing: string, python: "" | "loading" | "running"}} Progress
 */

/** The error for a mistake in the user's input. */
export class Refusal extends Error {
  /** @param {Mistake} mistake */
  constructor(mistake) {
    super(mistake.message);
    this.mistake = mistake;
  }
}

/** The error for a question that was stopped. */
export class Stopped extends Error {}

/** @type {Promise<WebAssembly.Module> | undefined} The first question starts it, so a failure always has a caller. The page preloads the file. */
let compiled;

async function compile() {
  try {
    const { ok, status, body } = await fetch(new URL("engine.wasm.gzip", import.meta.url));
    if (!ok) throw new Error(`the server answered ${status}`);
    const headers = { "content-type": "application/wasm" };
    return await WebAssembly.compileStreaming(new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers }));
  } catch (cause) {
    throw new Error("the engine could not be loaded", { cause });
  }
}

/** A worker that is made from a blob obeys the page's policy, so no code in it reaches another host. */
const script = URL.createObjectURL(new Blob([`import ${JSON.stringify(new URL("worker.js", import.meta.url))};`], { type: "text/javascript" }));

/** It answers questions in order, and fires `change` when its progress changes. */
class Engine extends EventTarget {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{message: object, resolve: (answer: any) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  /** @type {Progress | null} Of the current question. */
  progress = null;
  /** @type {(text: string) => void} */
  onPrint = () => {};
  /** @type {(mistake: Mistake) => void} Called when a game in Python has raised. */
  onGameMistake = () => {};

  /**
   * @template {keyof Answers} Kind
   * @param {Kind} kind
   * @param {object} question
   * @param {string | null} code The Python that it needs.
   * @returns {Promise<Answers[Kind]>}
   */
  async ask(kind, question, code = null) {
    const module = await (compiled ??= compile());
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ message: { kind, question, code, module }, resolve, reject }) === 1) this.#next();
    });
  }

  /**
   * Ends every question. A busy worker cannot receive messages, so it is replaced.
   * @param {Error} error
   */
  stop(error = new Stopped()) {
    if (this.#waiting.length === 0) return;
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(error);
    this.#next();
  }

  #next() {
    const [first] = this.#waiting;
    if (first) (this.#worker ??= this.#start()).postMessage(first.message);
    this.#report(first ? { expanded: 0, doing: "", python: "" } : null);
  }

  /** @param {Progress | null} progress */
  #report(progress) {
    this.progress = progress;
    this.dispatchEvent(new Event("change"));
  }

  #start() {
    const worker = new Worker(script, { type: "module" });
    worker.onerror = () => this.stop(new Error("the engine could not be started; reload the page"));
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if ("progress" in data) return this.#report(data.progress);
      if ("printed" in data) return this.onPrint(data.printed);
      if ((data.crash ?? data.mistake)?.isGame) this.onGameMistake(data.crash ?? data.mistake);
      if ("crash" in data) return this.stop(new Refusal(data.crash));
      const asked = this.#waiting.shift();
      if ("mistake" in data) asked?.reject(new Refusal(data.mistake));
      else asked?.resolve(JSON.parse(data.answer));
      this.#next();
    };
    return worker;
  }
}

/** For reading and playing, for searches, for making puzzles, and for checking a search. None blocks another. */
export const [quick, slow, generator, checker] = [new Engine(), new Engine(), new Engine(), new Engine()];
