// Opening an item: a new one, a link, a saved one, or the one that the browser's history names.

import { FIRST, fromLink, gameFileOf, isLink, sourceOf } from "./formats.js";
import { messageOf, notify } from "./status.js";
import * as store from "./store.js";
import { show, work } from "./work.js";

/**
 * Opens a new item. It has the puzzle, the methods and the code of `base`, except for those in `part`.
 * If the same was opened before, and has not been changed, that item is opened again.
 * @param {Partial<Work>} part
 */
export function openNew(part, base = work, isInAddress = false) {
  const { methods, rules, code, search, checked, ran, isFromLink, tab } = base;
  const hasOwnCode = "code" in part && part.code !== code;
  const made = { ...FIRST, ...sourceOf(base), methods, rules, code, search, checked, tab, ...part, ...(!hasOwnCode && { ran, isFromLink }), isAsOpened: true };
  const same = store.sameAs(made);
  const [before, after] = [base, made].map((one) => one.files[gameFileOf(one)]);
  const gameRan = part.gameRan ?? (before === after ? base.gameRan : null) ?? same?.work.gameRan ?? null;
  const { id, time } = same ?? { id: store.newId(), time: Date.now() };
  show({ id, time }, { ...made, ...same?.work, gameRan, tab: made.tab }, isInAddress);
  if (!same) store.save(id, time, { ...work });
  else if (gameRan !== (same.work.gameRan ?? null)) store.save(id, time, { ...work }, ["gameRan"]);
}

/**
 * Opens a link as a new item. One without code keeps the user's own.
 * @param {string} hash
 */
export async function openLink(hash, isInAddress = false) {
  const { code, ...rest } = await fromLink(hash);
  if (isInAddress && hash !== location.hash) return;
  openNew(code === null ? rest : { ...rest, code, isFromLink: true }, work, isInAddress);
}

/**
 * An item that cannot be read whole is given a new id, so that nothing is saved over it.
 * @param {Entry | undefined} entry Without one, it is what a new user sees.
 */
async function read(entry, id = store.newId()) {
  if (!entry) return { which: { id, time: 0 }, content: FIRST, notice: "" };
  return store.load(entry).then(
    (content) => ({ which: entry, content, notice: "" }),
    (error) => ({ which: { id: store.newId(), time: 0 }, content: store.shortPartOf(entry), notice: `${messageOf(error)} A copy of the rest is open.` }),
  );
}

/** @param {Entry | undefined} entry */
export async function openStored(entry) {
  const { which, content, notice } = await read(entry);
  show(which, content, false);
  notify(notice);
}

/**
 * Opens what the browser's history names: an item, or else a link.
 * @param {boolean} isPageLoad Whether the page has just loaded. It then begins with the latest item.
 */
export async function followHistory(isPageLoad) {
  const [noted, { hash }] = [history.state, location];
  const migrated = isPageLoad ? await store.migrate() : "";
  const own = store.entryOf(noted?.id);
  const entry = own ?? (isPageLoad ? (store.entryOf(migrated) ?? store.entries()[0]) : undefined);
  const { which, content, notice } = await read(entry, noted?.id);
  if (history.state?.id !== noted?.id) return;
  const tab = entry && !own ? content.tab : (noted?.tab ?? "");
  if (isPageLoad || noted) show({ ...which, wasChangedHere: Boolean(own && noted.wasChangedHere) }, { ...content, tab }, true);
  notify(notice);
  if (!own && isLink(hash)) await openLink(hash, true);
}
