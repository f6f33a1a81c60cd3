// Runs the engine, and Python for it, away from the page.

import start, { ask, decode } from "#engine";

const MILLISECONDS_BETWEEN_EVENTS = 100;

/** @type {Progress} */
const progress = { expanded: 0, doing: "", python: "" };
let reportedAt = 0;
/** Whether Python has been called since the engine last reported progress. */
let wasCalled = false;
/** @type {typeof import("./python.js") | null} */
let python = null;
/** @type {((...state: (string | number)[]) => number | string) | null} */
let heuristic = null;
/** @type {((name: string, given: string) => string) | null} It stays, so that the engine can free an earlier puzzle. */
let game = null;
/** @type {((question: string) => string) | null} */
let search = null;
/** @type {Mistake | null} What went wrong in Python. */
let failure = null;

function report(isUrgent = false) {
  if (!isUrgent && performance.now() < reportedAt + MILLISECONDS_BETWEEN_EVENTS) return;
  reportedAt = performance.now();
  postMessage({ progress });
}

/** @type {(stage: typeof progress.python, doing: string) => void} */
function reportPython(stage, doing) {
  Object.assign(progress, { python: stage, doing });
  report(true);
}

function noteCall() {
  wasCalled = true;
  if (progress.python === "") reportPython("running", "Running your code");
}

/** @param {(string | number)[]} state */
function estimate(...state) {
  noteCall();
  const answer = heuristic?.(...state) ?? NaN;
  if (typeof answer === "number") return answer;
  failure ??= JSON.parse(answer);
  return NaN;
}

/** What `src/host.rs` calls. */
const host = {
  /** @param {number} nodes */
  expanded(nodes) {
    Object.assign(progress, { expanded: progress.expanded + nodes, doing: "", python: wasCalled ? "running" : "" });
    wasCalled = false;
    report();
  },
  /** @type {(name: string, done: number) => void} */
  building(name, done) {
    progress.doing = `Building ${name}, ${Math.round(100 * done)}%`;
    report();
  },
  estimate,
  estimate_state: estimate,
  /** @type {(name: string, given: string) => string} */
  game(name, given) {
    noteCall();
    const answer = game?.(name, given) ?? "";
    if (!answer.startsWith("!")) return answer;
    failure ??= JSON.parse(answer.slice(1));
    return "";
  },
  /** @param {string} question */
  probe(question) {
    if (progress.python === "") reportPython("running", "Checking your search");
    return search?.(question) ?? "";
  },
};
Object.assign(globalThis, { host });

class NoPython extends Error {}

/**
 * @param {string | null} code
 * @param {string | null} name That of the search in it. Otherwise it is a heuristic.
 * @param {{game?: string, gameRan?: string | null}} source
 */
async function loadPython(code, name, { game: gameName = "", gameRan = null }) {
  if (code === null && gameRan === null) return;
  reportPython("loading", "Loading Python");
  const visitor = await import("./python.js").then((module) => (python = module).loader()).catch((error) => {
    throw new NoPython(`Python could not be downloaded (${error.message}). Check your connection, and try again.`);
  });
  reportPython("running", "Running your code");
  const games = gameRan === null ? null : visitor.games();
  game = games?.call ?? game;
  const loaded = games?.load(gameName, gameRan ?? "") ?? (code === null ? null : name === null ? visitor.load(code) : visitor.load_search(code, name));
  reportPython("", "");
  if (typeof loaded === "string") failure = JSON.parse(loaded);
  else if (name === null) heuristic = /** @type {typeof heuristic} */ (loaded);
  else search = /** @type {typeof search} */ (loaded);
}

/** @param {{kind: string, question: any, code: string | null, module: WebAssembly.Module}} message */
async function reply({ kind, question, code, module }) {
  Object.assign(progress, { expanded: 0, doing: "", python: "" });
  [failure, heuristic, search, wasCalled] = [null, null, null, false];
  await start({ module_or_path: module });
  await loadPython(code, kind === "check" ? question.name : null, question.source ?? {});
  if (failure) return { mistake: failure };
  try {
    const answer = kind === "decode" ? JSON.stringify(decode(question.name, question.bytes)) : ask(JSON.stringify({ [kind]: question }));
    // After an exception in the game, an answer means nothing.
    return hasGameFailed() ? { mistake: failure } : { answer };
  } catch (error) {
    if (typeof error !== "string") throw error;
    return { mistake: hasGameFailed() ? failure : withPython(JSON.parse(error)) };
  }
}

const hasGameFailed = () => failure?.isGame === true;

/** @param {Mistake} mistake */
const withPython = (mistake) => (failure ? { ...failure, message: `${failure.message}\n${mistake.message}` } : mistake);

/**
 * What ended this worker. The page starts another.
 * @param {any} error
 * @returns {Mistake}
 */
function crashOf(error) {
  if (error instanceof NoPython) return { message: error.message };
  if (python && progress.python === "running") return python.mistakeOf(error);
  return { message: `the engine failed: ${error?.message ?? error}` };
}

onmessage = async ({ data }) => {
  postMessage(await reply(data).catch((error) => ({ crash: crashOf(error) })));
};
