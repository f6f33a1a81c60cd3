// The items that this browser keeps, each under its own key.
//
// `localStorage` writes at once, so a tab may close right after a keystroke. It holds only about 5 MB,
// so a long value goes to IndexedDB.

import { createStore, delMany, getMany, setMany } from "idb-keyval";

import { CONTENT, FIRST, fromVersion1 } from "./formats.js";

/**
 * @typedef {{id: string, time: number, work: Partial<Work>, long: (keyof Work)[]}} Entry
 *   `time` is that of the last change. The fields that are `long` are in IndexedDB. Until one is written there, `work` has its last short value.
 */

const VERSION_1 = "puzzle-search.playground.1";
const PREFIX = "puzzle-search.playground.2.";
const LONGEST_VALUE = 20_000;
const FIELDS = /** @type {(keyof Work)[]} */ (Object.keys(FIRST));

const database = createStore("puzzle-search.playground.2", "long values");
/** @type {Map<string, Entry>} The items that the browser refused. They last as long as this page. */
const unsaved = new Map();
/** @type {Set<Promise<unknown>>} */
const writing = new Set();

/** Fires `change` when the list changes, here or in another tab. */
export const listing = new EventTarget();
const announce = () => listing.dispatchEvent(new Event("change"));
addEventListener("storage", announce);
addEventListener("pageshow", announce);
addEventListener("beforeunload", (leave) => unsaved.size + writing.size > 0 && leave.preventDefault());

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {string} id */
export const isUnsaved = (id) => unsaved.has(id);
export const hasUnsaved = () => unsaved.size > 0;

/**
 * What `read` returns, or `otherwise` if the browser forbids storage or the value is damaged.
 * @template T
 * @param {() => T} read
 * @param {T} otherwise
 */
export function attempt(read, otherwise) {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} id
 * @returns {Entry | undefined}
 */
export function entryOf(id) {
  return unsaved.get(id) ?? attempt(() => JSON.parse(localStorage[PREFIX + id]), undefined);
}

export function ids() {
  const keys = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  return [...new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])];
}

/** The latest first. */
export const entries = () => ids().flatMap((id) => entryOf(id) ?? []).sort((a, b) => b.time - a.time);

/**
 * The item that has the same content as `work`, and is as it was opened if `work` is.
 * @param {Work} work
 */
export function sameAs(work) {
  const fields = CONTENT.concat("isAsOpened");
  return entries().find((entry) => entry.long.length === 0 && fields.every((field) => JSON.stringify(entry.work[field] ?? FIRST[field]) === JSON.stringify(work[field])));
}

/** @type {(entry: Entry) => Work} The part of an item that is not in IndexedDB. */
export const shortPartOf = ({ work }) => ({ ...FIRST, text: "", ...work });

/** @type {(id: string, fields: string[]) => string[]} */
const keysOf = (id, fields) => fields.map((field) => `${id}.${field}`);

/**
 * @param {Entry} entry
 * @returns {Promise<Work>}
 * @throws If a part of it cannot be read.
 */
export async function load(entry) {
  const { id, work, long } = entry;
  const values = long.length > 0 ? await attempt(() => getMany(keysOf(id, long), database), Promise.resolve([])).catch(() => []) : [];
  const found = long.map((field, at) => [field, values[at] ?? work[field]]);
  if (found.some(([, value]) => value === undefined)) throw new Error(`A long text of ${work.name} could not be read from this browser's storage.`);
  return { ...shortPartOf(entry), ...Object.fromEntries(found) };
}

/** @type {(id: string, fields: string[]) => void} */
const removeLong = (id, fields) => attempt(() => void delMany(keysOf(id, fields), database).catch(() => {}), undefined);

/** @type {(id: string, fields: (keyof Work)[]) => void} Called once `fields` are in IndexedDB. */
function removeShort(id, fields) {
  const entry = JSON.parse(localStorage[PREFIX + id] ?? "null");
  const outdated = fields.filter((field) => entry?.long.includes(field) && field in entry.work);
  for (const field of outdated) delete entry.work[field];
  if (outdated.length > 0) localStorage.setItem(PREFIX + id, JSON.stringify(entry));
}

/**
 * Writes `changed` fields of `work`, or all of them if the item is not stored yet.
 * @param {string} id
 * @param {number} time
 * @param {Work} work
 * @param {(keyof Work)[]} changed
 */
export function save(id, time, work, changed = FIELDS) {
  const wasUnsaved = unsaved.delete(id);
  const before = entryOf(id);
  const fields = before && !wasUnsaved ? changed : FIELDS;
  const long = fields.filter((field) => JSON.stringify(work[field]).length > LONGEST_VALUE);
  const values = Object.fromEntries(fields.filter((field) => !long.includes(field)).map((field) => [field, work[field]]));
  const entry = { id, time, work: { ...before?.work, ...values }, long: [...(before?.long ?? []).filter((field) => !fields.includes(field)), ...long] };
  const refuse = () => unsaved.set(id, { id, time: entryOf(id)?.time ?? time, work, long: [] });
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(entry));
    if (before?.long.some((field) => field in values)) removeLong(id, Object.keys(values));
    if (long.length > 0) {
      const pairs = keysOf(id, long).map((key, at) => /** @type {[string, unknown]} */ ([key, work[long[at]]]));
      const written = setMany(pairs, database).then(() => removeShort(id, long)).catch(() => (refuse(), announce()));
      writing.add(written);
      written.then(() => writing.delete(written));
    }
  } catch {
    unsaved.set(id, { id, time, work, long: [] });
  }
  announce();
}

/** @param {string} id */
export function remove(id) {
  unsaved.delete(id);
  attempt(() => localStorage.removeItem(PREFIX + id), undefined);
  removeLong(id, FIELDS);
  // There may be room now.
  for (const { id: other, time, work } of [...unsaved.values()]) save(other, time, /** @type {Work} */ (work));
  announce();
}

/** @param {Storage} storage */
const itemsOfVersion1 = (storage) => attempt(() => fromVersion1(storage[VERSION_1]), []);

/** Whether version 1 kept work that is not an item yet. */
export const hasVersion1 = () => attempt(() => [localStorage, sessionStorage], []).some((storage) => itemsOfVersion1(storage).length > 0);

/** Makes items of what version 1 kept for all tabs and for this one. Returns the id of the last. */
export async function migrate() {
  let [id, time] = ["", Date.now() - 4];
  for (const storage of attempt(() => [localStorage, sessionStorage], [])) {
    const items = itemsOfVersion1(storage);
    for (const work of items) {
      const same = sameAs(work);
      id = same?.id ?? newId();
      if (!same) save(id, ++time, work);
    }
    await Promise.all(writing);
    if (items.length > 0 && unsaved.size === 0) storage.removeItem(VERSION_1);
  }
  return id;
}
