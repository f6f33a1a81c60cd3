// The item that this tab has open: changing it, saving it, and undoing a change.
//
// Two tabs never write over each other. One that finds its item changed by another goes on with a copy.

import { CONTENT, FIRST, NO_PROGRESS } from "./formats.js";
import * as store from "./store.js";

const MOST_UNDOS = 100;
/** @type {(keyof Work)[]} */
const PUZZLE = ["text", "files", "game", "options", "index"];
/** Code has the editor's own history. */
const UNDONE = [...PUZZLE, "name", "origin", "methods", "rules"];

/** @type {Work} */
export const work = { ...FIRST };
/** Its `time` is that of the stored item when this tab last read or wrote it. */
export const item = { id: store.newId(), time: 0, wasChangedHere: false };
/** How many items this page has opened. What was begun for one item must not change the next. */
export let opened = 0;
/** Fires `open` for another item, `change` if a new search is needed, `keep` after each save, and `show` when another tab or search is shown. */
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
 * @param {Partial<Work>} given
 */
export function keep(given) {
  const part = changedBy(given).some((field) => PUZZLE.includes(field)) ? { ...given, ...progressFor({ ...work, ...given }) } : given;
  const fields = changedBy(part);
  if (fields.length === 0) return;
  const isAsOpened = work.isAsOpened && !fields.some((field) => CONTENT.includes(field));
  Object.assign(work, { isAsOpened }, part);
  if (isChangedElsewhere()) item.id = store.newId();
  Object.assign(item, { time: Math.max(Date.now(), item.time + 1), wasChangedHere: true });
  store.save(item.id, item.time, { ...work }, [...fields, "tab", "isAsOpened"]);
  // The link that it came from no longer describes it.
  noteInHistory("");
  announce("keep");
}

/**
 * Each puzzle has its own game and predictions. They are stored when the puzzle changes, and restored when it changes back.
 * @param {Work} next
 */
function progressFor(next) {
  const { turns, predictions } = work;
  const earlier = { ...work.earlier, ...((turns.length > 0 || predictions.some(Boolean)) && { [hashOf(work)]: { turns, predictions } }) };
  if (Object.keys(earlier).length === 0) return NO_PROGRESS;
  const { [hashOf(next)]: own = NO_PROGRESS, ...others } = earlier;
  return { ...own, earlier: others };
}

/** @param {Work} one FNV-1a, of its puzzle. */
function hashOf(one) {
  let hash = 0x811c9dc5;
  for (const letter of JSON.stringify(PUZZLE.map((field) => one[field]))) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return hash.toString(36);
}

/**
 * Like `keep`, as a step for Undo.
 * @param {Partial<Work>} part
 * @param {boolean} isNewStep False if it goes on with the last step.
 */
export function revise(part, isNewStep = true) {
  const before = valuesOf(fieldsOf(part).filter((field) => UNDONE.includes(field)));
  if (changedBy(part).some((field) => field in before)) {
    undos.push({ ...before, ...(!isNewStep && undos.pop()) });
    undos.splice(0, undos.length - MOST_UNDOS);
    redos.length = 0;
  }
  keep(part);
}

/** @param {Partial<Work>} part */
export function change(part) {
  revise(part);
  announce("change");
}

/**
 * Makes the change in a copy, and leaves the item as it is stored.
 * @param {Partial<Work>} part
 */
export function changeCopy(part) {
  // A draft that stayed behind would be applied again there.
  const { drafts } = work;
  keep({ drafts: {} });
  item.id = store.newId();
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
 * Makes `content` the work that is open.
 * @param {{id: string, time: number, wasChangedHere?: boolean}} which
 * @param {Work} content
 * @param {boolean} isInAddress Whether the browser has made an entry in its history for it.
 */
export function show({ id, time, wasChangedHere = false }, content, isInAddress) {
  const isSame = id === item.id;
  Object.assign(item, { id, time, wasChangedHere: wasChangedHere || (isSame && item.wasChangedHere) });
  Object.assign(work, content);
  [undos.length, redos.length, opened] = [0, 0, opened + 1];
  noteInHistory(isInAddress ? location.hash : "", isInAddress || isSame ? "replaceState" : "pushState");
  announce("open", "change");
}

/**
 * Each entry in the history names its item, so a reload, Back and Forward find it.
 * @param {string} hash
 * @param {"replaceState" | "pushState"} how
 */
function noteInHistory(hash, how = "replaceState") {
  const state = { id: item.id, wasChangedHere: item.wasChangedHere, tab: work.tab };
  // Browsers limit how often a page may do this.
  if (hash === location.hash && JSON.stringify(state) === JSON.stringify(history.state)) return;
  history[how](state, "", location.pathname + location.search + hash);
}

/** Whether another tab has changed this item. */
const isChangedElsewhere = () => (store.entryOf(item.id)?.time ?? item.time) !== item.time;

// What was typed in this tab stays under My work, though another tab has typed over it.
store.listing.addEventListener("change", () => {
  if (!item.wasChangedHere || !isChangedElsewhere()) return;
  item.id = store.newId();
  noteInHistory(location.hash);
  store.save(item.id, item.time, { ...work });
});
