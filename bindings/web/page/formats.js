// What an item of My work holds, and how it is written: as a link, as a file, and as version 1 kept it.

import { FIRST_PUZZLE } from "./games/first.js";

/**
 * @typedef {{algorithm: string, heuristic: string}} Method An empty heuristic is the game's default.
 * @typedef {Record<string, string>} Table
 * @typedef {{name: string, text: string, files: Table, game: string, options: Table, index: number}} Source
 * @typedef {Source & {methods: Method[], rules: Table, code: string | null, tab: string}} Shared
 * @typedef {{key: string} | {piece: string | null, direction: string}} Action
 * @typedef {{of: string, time: number, right: number, asked: number, missed: number}} Prediction
 *
 * @typedef {object} Private What no link holds. A file holds only `search`.
 * @property {string | null} search The code in Check. It is often homework, so it is not shared.
 * @property {Table} checked What is chosen in the menus of Check.
 * @property {string | null} ran The code that this user last ran. No other is ever called.
 * @property {string | null} gameRan The same for a game in Python. Its code as it is typed is one of the `files`.
 * @property {boolean} isFromLink Whether the code came in a link, and has not run.
 * @property {boolean} isAsOpened Whether its `CONTENT` is unchanged since it came from a link, a file or the gallery.
 * @property {string} origin The id of the item that has this puzzle's whole file.
 * @property {Table} drafts What is typed in a field and not yet applied, by the field's label.
 * @property {Action[][]} turns What each drag, key or click did in Play.
 * @property {(Prediction | null)[]} predictions One for each search.
 * @property {Record<string, Pick<Private, "turns" | "predictions">>} earlier Those two for the other puzzles that this item has had, by a hash.
 * @property {number} predicted Which search Predict asks about.
 *
 * @typedef {Shared & Private} Work
 */

/** What the engine calls the user's heuristic. */
export const PYTHON = "mine.py";
/** The name of a text that came from no file. */
export const TYPED = "Your puzzle";
/** The defaults for reading a new text. */
export const PLAIN = { files: {}, game: "", options: {}, index: 1 };
/** What Play and Predict keep. It holds for one puzzle only. */
export const NO_PROGRESS = { turns: [], predictions: [null, null] };

/** @type {(keyof Work)[]} The puzzle, the methods and the code. */
export const CONTENT = ["name", "text", "code", "search", "files", "game", "options", "index", "methods", "rules"];

/** @type {Readonly<Work>} What a new user sees. */
export const FIRST = {
  ...FIRST_PUZZLE,
  ...PLAIN,
  methods: ["bfs", "astar"].map((algorithm) => ({ algorithm, heuristic: "" })),
  rules: {},
  code: null,
  tab: "",
  search: null,
  checked: {},
  ran: null,
  gameRan: null,
  isFromLink: false,
  isAsOpened: false,
  origin: "",
  drafts: {},
  ...NO_PROGRESS,
  earlier: {},
  predicted: 1,
};

export const WORKBENCH = "workbench.html";
const LINK_START = "#1.";
/** Browsers do not accept a longer address. */
const LONGEST_LINK = 1_000_000;
const MOST_BYTES = 40 << 20;
const FILE_KEY = "puzzle-search-playground";

/** @type {(work: Source) => Source} */
export const sourceOf = ({ name, text, files, game, options, index }) => ({ name, text, files, game, options, index });

/** @param {string} name Whether it is the name of rules in PSVN. They are data, so they need no Python and no permission to run. */
export const isPsvn = (name) => /\.psvn$/i.test(name);

/** @param {string} game The file of a game's name that is `FILE.psvn`, `FILE.py` or `FILE.py:CLASS`, or else an empty string. */
export const fileOfGame = (game) => (isPsvn(game) ? game : (/^(.+\.py)(:[^:]*)?$/i.exec(game)?.[1] ?? ""));

/** @param {Source} source The name of the one of its `files` that is its game, or else an empty string. */
export const gameFileOf = ({ game, files }) => (Object.hasOwn(files, fileOfGame(game)) ? fileOfGame(game) : "");

/**
 * What the engine is asked about. For a game in Python it has the code that the user last ran, and no other.
 * @param {Source & {gameRan?: string | null}} work
 */
export const runnable = (work) => (gameFileOf(work) === "" || isPsvn(work.game) ? sourceOf(work) : { ...sourceOf(work), files: {}, gameRan: work.gameRan ?? null });

/** @param {Work} work Whether its game is Python that the user has not run. */
export const awaitsRun = (work) => gameFileOf(work) !== "" && !isPsvn(work.game) && work.gameRan === null;

/** @param {string} words Each is `ALGORITHM` or `ALGORITHM:HEURISTIC`. */
export const methodsIn = (words) => words.trim().split(/\s+/).map((word) => word.split(":")).map(([algorithm, heuristic = ""]) => ({ algorithm, heuristic }));

/** @param {string} hash The end of an address, from its `#`. */
export const isLink = (hash) => /^#\d/.test(hash);

/**
 * The link, or null if the work is too large for one.
 * @param {Work} work
 */
export async function linkTo(work) {
  const usesPython = work.methods.some(({ heuristic }) => heuristic === PYTHON);
  const shared = checked({ ...work, code: usesPython || work.tab === "python" ? (work.code ?? work.ran) : null });
  const stream = new Blob([JSON.stringify(shared)]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  if (packed.length > 0.7 * LONGEST_LINK) return null;
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(WORKBENCH + LINK_START + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

/**
 * @param {string} hash
 * @throws If the link is damaged.
 */
export async function fromLink(hash) {
  let [bytes, json] = [0, ""];
  const keeper = new WritableStream({
    write(part) {
      if ((bytes += part.length) > MOST_BYTES) throw new RangeError("it is too large");
      json += part;
    },
  });
  try {
    if (!hash.startsWith(LINK_START)) throw new RangeError("it is of another version");
    const base64 = hash.slice(LINK_START.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    await new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).pipeTo(keeper);
    return checked(JSON.parse(json));
  } catch (cause) {
    throw new Error("This link is damaged, or of a later version, so it was not opened. Its end may be missing. Ask for the link again.", { cause });
  }
}

/**
 * Invisible characters are escaped, as the engine drops them when it decodes a file.
 * @param {Work} work
 */
export function fileOf(work) {
  const escaped = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify({ [FILE_KEY]: 1, ...checked(work), search: work.search ?? undefined }, null, 2).replace(/[^\S \n]|\p{Cf}/gu, (found) => found.split("").map(escaped).join(""))}\n`;
}

/**
 * The work in a text that `fileOf` wrote, or null if it is some other text.
 * @param {string} name
 * @param {string} content
 * @throws If it is damaged.
 */
export function fromFile(name, content) {
  if (!content.includes(`"${FILE_KEY}"`)) return null;
  try {
    const given = JSON.parse(content);
    if (given[FILE_KEY] !== 1) throw new RangeError("it is of another version");
    return { ...checked(given), ...(typeof given.search === "string" && { search: given.search }) };
  } catch (cause) {
    throw new Error(`The work in ${name} is damaged, or of a later version, so it was not opened. Download it again from My work.`, { cause });
  }
}

/**
 * The items in the one slot of version 1, the latest last. It had room for a second heuristic.
 * @param {string} json
 * @returns {Work[]}
 * @throws If it is damaged.
 */
export function fromVersion1(json) {
  const { ran, earlierCode, isFromLink, ...rest } = JSON.parse(json);
  const work = { ...FIRST, ...checked(rest) };
  const earlier = typeof earlierCode === "string" ? [{ ...work, name: "My earlier code", code: earlierCode, tab: "python" }] : [];
  return [...earlier, { ...work, ran: typeof ran === "string" ? ran : null, isFromLink: Boolean(isFromLink) }];
}

/**
 * The part of `given` that may be shared.
 * @param {any} given
 * @returns {Shared}
 */
function checked(given) {
  /** @param {unknown} value */
  const isText = (value) => typeof value === "string";
  /** @param {unknown} table */
  const isTable = (table) => table instanceof Object && !Array.isArray(table) && Object.values(table).every(isText);
  const { name, text, game, files, options, index, methods, rules, code, tab = "" } = given;
  const isValid =
    [name, text, game, tab, code ?? "", ...methods.flatMap((/** @type {Method} */ one) => [one.algorithm, one.heuristic])].every(isText) &&
    [files, options, rules].every(isTable) &&
    methods.length === 2 &&
    Number.isInteger(index) && index > 0 && index < 2 ** 31;
  if (!isValid) throw new TypeError("it holds no puzzle");
  // Older links have the text of the estimates in the option, and not the name of their file.
  const isInline = options.estimates !== undefined && !Object.hasOwn(files, options.estimates);
  const estimates = isInline && { files: { ...files, "estimates.txt": options.estimates }, options: { ...options, estimates: "estimates.txt" } };
  return { ...sourceOf(given), ...estimates, methods, rules, code: code ?? null, tab };
}
