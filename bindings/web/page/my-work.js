// The list of saved items.

import { element, find, write } from "#page/dom.js";
import { button, onClick } from "./controls.js";
import { fileOf, PYTHON } from "./formats.js";
import { openStored } from "./items.js";
import { download, stemOf } from "./saving.js";
import { messageOf, notify } from "./status.js";
import * as store from "./store.js";
import { change, item } from "./work.js";

const LINES_SHOWN = 6;
const TIMES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });

const dialog = find("#my-work", HTMLDialogElement);
const list = find("#items", HTMLElement);

export function offerMyWork() {
  onClick("#open-my-work", () => {
    list.replaceChildren(...store.entries().map(rowOf));
    markOpen();
    write("#my-work .fault", "");
    dialog.showModal();
  });
  const count = () => {
    write("#item-count", String(store.ids().length || ""));
    find("#unsaved", HTMLElement).hidden = !store.hasUnsaved();
  };
  store.listing.addEventListener("change", count);
  count();
  addEventListener("storage", () => item.time > 0 && !store.entryOf(item.id) && notify("This item was deleted in another tab. It is saved again if you change it."));
}

function markOpen() {
  for (const mark of list.querySelectorAll("span")) if (mark.dataset.id) mark.textContent = mark.dataset.id === item.id ? " · open now" : "";
}

/** @param {Entry} entry */
function rowOf({ id, time, work: { name = "", text, code, search, files = {} }, long }) {
  /** @type {(label: string, action: (entry: Entry) => Promise<unknown>) => HTMLButtonElement} */
  const control = (label, action) => button(label, () => actOn(id, action));
  /** @type {(label: string, content: string | undefined, field: "text" | "code" | "search", file: () => string) => HTMLElement} */
  const preview = (label, content, field, file) => {
    const save = control(label, async (entry) => download(new Blob([(await store.load(entry))[field] ?? ""]), file()));
    return element("figure", "", element("pre", "", content?.trim().split("\n", LINES_SHOWN).join("\n") ?? "A long text"), Object.assign(save, { className: "plain" }));
  };

  const row = element("li");
  const title = Object.assign(element("input"), { value: name, ariaLabel: "Name", spellcheck: false });
  title.oninput = () => title.value.trim() !== "" && actOn(id, (entry) => rename(entry, title.value.trim()));
  title.onblur = () => (title.value = title.value.trim() || (store.entryOf(id)?.work.name ?? name));
  const remarks = [TIMES.format(time), ...Object.keys(files).map((file) => `with ${file}`), store.isUnsaved(id) && "not saved"];
  const isOpen = element("span");
  isOpen.dataset.id = id;
  const buttons = [
    Object.assign(control("Open", (entry) => openStored(entry).then(() => dialog.close())), { className: "primary" }),
    control("Download", async (entry) => download(new Blob([fileOf(await store.load(entry))], { type: "application/json" }), `${stemOf(title.value)}.playground.json`)),
    control("Delete", (entry) => remove(entry, row)),
  ];
  const previews = [preview("Save the puzzle", text, "text", () => (stemOf(title.value) === title.value ? `${title.value}.txt` : title.value))];
  if (typeof code === "string" || long.includes("code")) previews.push(preview("Save the code", code ?? undefined, "code", () => PYTHON));
  if (typeof search === "string" || long.includes("search")) previews.push(preview("Save the search", search ?? undefined, "search", () => "my_search.py"));
  const about = element("div", "about", title, element("p", "soft", remarks.filter(Boolean).join(" · "), isOpen), element("div", "row", ...buttons));
  row.append(about, ...previews);
  return row;
}

/**
 * The list may be older than the store, so each action reads its item again.
 * @param {string} id
 * @param {(entry: Entry) => Promise<unknown>} action
 */
function actOn(id, action) {
  const entry = store.entryOf(id);
  const done = entry ? action(entry) : Promise.reject(new Error("that item was deleted in another tab"));
  done.catch((error) => write("#my-work .fault", messageOf(error)));
}

/** @type {(entry: Entry, name: string) => Promise<void>} */
async function rename(entry, name) {
  if (entry.id === item.id) change({ name });
  else store.save(entry.id, entry.time, { ...(await store.load(entry)), name, isAsOpened: false }, ["name", "isAsOpened"]);
}

/**
 * The item can be brought back for as long as the list is open.
 * @param {Entry} entry
 * @param {HTMLElement} row
 */
async function remove(entry, row) {
  const [{ id, time }, work] = [entry, await store.load(entry).catch(() => store.shortPartOf(entry))];
  store.remove(id);
  if (id === item.id) await openStored(store.entries()[0]);
  const restore = button("Undo", () => {
    const newId = store.entryOf(id) ? store.newId() : id;
    store.save(newId, time, work);
    const back = rowOf({ id: newId, time, work, long: [] });
    gone.replaceWith(back);
    find("button", HTMLElement, back).focus();
  });
  const gone = element("li", "deleted", element("span", "", `${work.name} was deleted.`), restore);
  row.replaceWith(gone);
  markOpen();
  restore.focus();
}
