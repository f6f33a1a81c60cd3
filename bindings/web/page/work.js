// The piece of work that this tab has open: changing it, undoing that, and opening another.
//
// Two tabs never write over each other. One that finds its piece changed by another goes on with a copy.

import { FIRST, fromLink, isLink, NO_PROGRESS, sourceOf } from "./formats.js";
import * as store from "./store.js";

/** @typedef {import("./formats.js").Work} Work */

const MOST_UNDOS = 100;
const PUZZLE = ["text", "files", "game", "options", "index"];
/** Code has the editor's own history. */
const UNDONE = [...PUZZLE, "name", "origin", "methods", "rules", ...Object.keys(NO_PROGRESS)];

/** @type {Work} */
export const work = { ...FIRST };
/** Its `time` is that of the stored piece when this tab last read or wrote it. */
export const piece = { id: store.newId(), time: 0, wasChangedHere: false };
/** How many pieces this page has opened. What was begun for one piece must not change the next. */
export let opened = 0;
/** Tells that another piece is `open`, of a `change` that needs a new search, and of each `keep`. */
export const changes = new EventTarget();
/** @type {Partial<Work>[][]} */
export const [undos, redos] = [[], []];

/** @param {string[]} kinds */
export const announce = (...kinds) => kinds.forEach((kind) => changes.dispatchEvent(new Event(kind)));

/** @param {Partial<Work>} part */
const fieldsOf = (part) => /** @type {(keyof Work)[]} */ (Object.keys(part));
/** @param {(keyof Work)[]} fields */
const valuesOf = (fields) => Object.fromEntries(fields.map((field) => [field, work[field]]));
/** @param {Partial<Work>} part */
const changedBy = (part) => fieldsOf(part).filter((field) => part[field] !== work[field] && JSON.stringify(part[field]) !== JSON.stringify(work[field]));

/**
 * Changes the work and saves it, with no new search and no step for Undo.
 * @param {Partial<Work>} part
 */
export function keep(part) {
  const fields = changedBy(part);
  if (fields.length === 0) return;
  Object.assign(work, part);
  if (isOvertaken()) piece.id = store.newId();
  Object.assign(piece, { time: Math.max(Date.now(), piece.time + 1), wasChangedHere: true });
  store.save(piece.id, piece.time, { ...work }, [...fields, "tab"]);
  // The link that it came from no longer describes it.
  noteInHistory("");
  announce("keep");
}

/**
 * Like `keep`, as a step for Undo.
 * @param {Partial<Work>} part
 * @param {boolean} isNewStep False if it goes on with the last step.
 */
export function revise(part, isNewStep = true) {
  const whole = changedBy(part).some((field) => PUZZLE.includes(field)) ? { ...part, ...NO_PROGRESS } : part;
  const before = valuesOf(fieldsOf(whole).filter((field) => UNDONE.includes(field)));
  if (changedBy(whole).some((field) => field in before)) {
    undos.push({ ...before, ...(!isNewStep && undos.pop()) });
    undos.splice(0, undos.length - MOST_UNDOS);
    redos.length = 0;
  }
  keep(whole);
}

/** @param {Partial<Work>} part */
export function change(part) {
  revise(part);
  announce("change");
}

/**
 * Makes the change in a copy, and leaves the piece as it is stored.
 * @param {Partial<Work>} part
 */
export function changeCopy(part) {
  // A draft that stayed behind would be applied again there.
  const { drafts } = work;
  keep({ drafts: {} });
  piece.id = store.newId();
  noteInHistory("", "pushState");
  change({ ...part, drafts });
}

/** @type {(from: Partial<Work>[], to: Partial<Work>[]) => void} */
function step(from, to) {
  const part = from.pop();
  if (!part) return;
  to.push(valuesOf(fieldsOf(part)));
  keep(part);
  announce("change");
}

export const [undo, redo] = [() => step(undos, redos), () => step(redos, undos)];

/** @param {string} tab Looking at a tab changes no work, so only the history keeps it. */
export function noteTab(tab) {
  work.tab = tab;
  noteInHistory(location.hash);
}

/**
 * Opens a new piece. It has the puzzle, the methods and the code of this one, but for `part`.
 * @param {Partial<Work>} part
 * @param {boolean} isInAddress Whether the browser has made an entry in its history for it.
 */
export function openNew(part, isInAddress = false) {
  const { methods, rules, code, ran, isFromLink, tab } = work;
  const isOtherCode = "code" in part && part.code !== code;
  const made = { ...FIRST, ...sourceOf(work), methods, rules, code, tab, ...part, ...(!isOtherCode && { ran, isFromLink }) };
  const same = store.sameAs(made);
  const { id, time } = same ?? { id: store.newId(), time: Date.now() };
  show({ id, time }, { ...made, ...same?.work, tab: made.tab }, isInAddress);
  if (!same) store.save(id, time, { ...work });
}

/**
 * Opens a link as a new piece. One without code keeps the visitor's own.
 * @param {string} hash
 */
export async function openLink(hash, isInAddress = false) {
  const { code, ...rest } = await fromLink(hash);
  if (isInAddress && hash !== location.hash) return;
  openNew(code === null ? rest : { ...rest, code, isFromLink: true }, isInAddress);
}

/** @param {import("./store.js").Entry | undefined} entry Without one, it is what a new visitor sees. */
export async function openStored(entry) {
  show(entry ?? { id: store.newId(), time: 0 }, entry ? await store.load(entry) : FIRST, false);
}

/**
 * Opens what the browser's history names: a piece, or else a link.
 * @param {boolean} isArrival Whether the page has just loaded. It then begins with the latest piece.
 */
export async function followHistory(isArrival) {
  const [noted, { hash }] = [history.state, location];
  const migrated = isArrival ? await store.migrate() : "";
  const own = store.entryOf(noted?.id);
  const entry = own ?? (isArrival ? (store.entryOf(migrated) ?? store.entries()[0]) : undefined);
  const loaded = entry ? await store.load(entry) : FIRST;
  if (history.state?.id !== noted?.id) return;
  if (own) return show({ ...own, wasChangedHere: noted.wasChangedHere }, { ...loaded, tab: noted.tab }, true);
  if (isArrival || noted) show(entry ?? { id: noted?.id ?? store.newId(), time: 0 }, { ...loaded, tab: entry ? loaded.tab : (noted?.tab ?? "") }, true);
  if (isLink(hash)) await openLink(hash, true);
}

/** @type {(which: {id: string, time: number, wasChangedHere?: boolean}, content: Work, isInAddress: boolean) => void} */
function show({ id, time, wasChangedHere = false }, content, isInAddress) {
  const isSame = id === piece.id;
  Object.assign(piece, { id, time, wasChangedHere: wasChangedHere || (isSame && piece.wasChangedHere) });
  Object.assign(work, content);
  [undos.length, redos.length, opened] = [0, 0, opened + 1];
  noteInHistory(isInAddress ? location.hash : "", isInAddress || isSame ? "replaceState" : "pushState");
  announce("open", "change");
}

/**
 * Each entry in the history names its piece, so a reload, Back and Forward find it.
 * @param {string} hash
 * @param {"replaceState" | "pushState"} how
 */
function noteInHistory(hash, how = "replaceState") {
  const state = { id: piece.id, wasChangedHere: piece.wasChangedHere, tab: work.tab };
  // Browsers limit how often a page may do this.
  if (hash === location.hash && JSON.stringify(state) === JSON.stringify(history.state)) return;
  history[how](state, "", location.pathname + location.search + hash);
}

/** Whether another tab has changed this piece. */
const isOvertaken = () => (store.entryOf(piece.id)?.time ?? piece.time) !== piece.time;

// What was typed in this tab stays under My work, though another tab has typed over it.
store.listing.addEventListener("change", () => {
  if (!piece.wasChangedHere || !isOvertaken()) return;
  piece.id = store.newId();
  noteInHistory(location.hash);
  store.save(piece.id, piece.time, { ...work });
});
