// Choosing, dropping or pasting a puzzle, code or a link. Each opens as a new item.

import { find } from "#page/dom.js";
import { onClick } from "./controls.js";
import { quick } from "./engine.js";
import { fromFile, PLAIN, TYPED } from "./formats.js";
import { identify, withOptionFile } from "./identify.js";
import { openLink, openNew } from "./items.js";
import { notify, showError } from "./status.js";
import { work } from "./work.js";

/** The most that the engine reads as one puzzle. */
const MOST_BYTES = 32 << 20;

/** @param {() => string} fileOption Gives the name of the open game's option that takes a file. */
export function acceptFiles(fileOption) {
  offerChooser("#open-file", "#files", open);
  offerChooser("#open-option-file", "#option-file", async ([file]) => openNew(withOptionFile(work, fileOption(), file)));
  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(kind, (drag) => {
      if (!drag.dataTransfer?.types.includes("Files")) return;
      drag.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") decode([...drag.dataTransfer.files]).then(open).catch(showError);
    });
  }
  // This runs before an editor's own handler, which may take the target out of the page.
  document.addEventListener("paste", (paste) => receive(paste)?.catch(showError), { capture: true });
}

/** @type {(button: string, input: string, action: (files: Source[]) => Promise<void>) => void} */
function offerChooser(button, input, action) {
  const chooser = find(input, HTMLInputElement);
  onClick(button, () => chooser.click());
  chooser.onchange = () => decode([...(chooser.files ?? [])]).then((files) => (files.length > 0 ? action(files) : undefined)).catch(showError).finally(() => (chooser.value = ""));
}

/** @param {ClipboardEvent} paste */
function receive(paste) {
  const { target, clipboardData } = paste;
  const text = clipboardData?.getData("text") ?? "";
  /** @param {string} selector */
  const isIn = (selector) => target instanceof Element && target.closest(selector) !== null;
  if (isIn("input, #python-editor, #search-editor, #game-editor") || document.querySelector("dialog[open]")) return;
  // Email breaks a long link into lines.
  const hash = /^https?:\/\/\S*?(#\d\.[\s\w-]+)$/.exec(text.trim())?.[1].replace(/\s/g, "");
  if (hash) {
    paste.preventDefault();
    paste.stopPropagation();
    return openLink(hash);
  }
  if (isIn(".editor")) return;
  if (/^https?:\/\/\S+$/.test(text.trim())) return notify("That address is not a link to a puzzle. To open a file from the web, download it first.");
  if (text.trim() !== "") return open([{ ...PLAIN, name: TYPED, text }]);
  return decode([...(clipboardData?.files ?? [])]).then(open);
}

/** @param {File[]} files */
async function decode(files) {
  const sources = [];
  for (const file of files) {
    if (file.size > MOST_BYTES) throw new RangeError(`the file ${file.name} is over ${MOST_BYTES >> 20} MiB; the command \`search\` reads longer files`);
    sources.push({ ...PLAIN, name: file.name, text: await quick.ask("decode", { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }) });
  }
  return sources;
}

/**
 * Opens the first puzzle of `files`, with the first code. The rest become items under My work.
 * @param {Source[]} files
 */
async function open(files) {
  const downloads = files.map(({ name, text }) => fromFile(name, text));
  const { puzzles, programs } = await identify(files.filter((_, at) => !downloads[at]));
  const codes = programs.map(({ text }) => (work.tab === "check" ? { search: text } : { code: text, tab: "python" }));

  const first = puzzles.length + codes.length > 0 ? [{ ...puzzles[0], ...codes[0] }] : [];
  const items = [...first, ...puzzles.slice(1), ...codes.slice(1), ...downloads.flatMap((one) => one ?? [])];
  const before = { ...work };
  for (const item of items.toReversed()) openNew(item, before);
  if (items.length > 1) notify(`${work.name} is open. The other files are under My work.`);
  else if (codes[0]?.code !== undefined && !/^(def heuristic\b|heuristic *=)/m.test(codes[0].code)) notify("This code has no function called `heuristic`. Give your function that name, and press Run. To check a search, open the Check tab first.");
}
