// What comes in and goes out: files, pasted text, links and pictures.

import { element, find, write } from "#page/dom.js";
import { penOf, readTheme } from "#page/marks.js";
import { counted, methodOf, statusOf } from "#page/words.js";
import { onClick } from "./controls.js";
import { quick } from "./engine.js";
import { complain, notify } from "./news.js";
import { change, link, PLAIN, replacing, work } from "./work.js";

/** @typedef {import("#page/viewer.js").Viewer} Viewer */

/** The most that the engine reads as one puzzle. */
const MOST_BYTES = 32 << 20;

/** Lets the visitor choose, drop or paste a puzzle. */
export function acceptFiles() {
  const chooser = find("#files", HTMLInputElement);
  onClick("#open-file", () => chooser.click());
  chooser.onchange = () => open([...(chooser.files ?? [])]).catch(complain).finally(() => (chooser.value = ""));
  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(kind, (drag) => {
      if (!drag.dataTransfer?.types.includes("Files")) return;
      drag.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") open([...drag.dataTransfer.files]).catch(complain);
    });
  }
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text") ?? "";
    if (target instanceof Element && target.closest("input, .editor")) return;
    if (clipboardData?.files.length && text === "") open([...clipboardData.files]).catch(complain);
    else if (text.trim() !== "") change({ ...PLAIN, name: "Your puzzle", text });
  });
}

/**
 * A puzzle may come with the files that it needs: a scenario's map, or a graph's estimates.
 * @param {File[]} files
 */
async function open(files) {
  const texts = [];
  for (const file of files) {
    if (file.size > MOST_BYTES) throw new RangeError(`${file.name} is over ${MOST_BYTES >> 20} MiB; the command \`search\` reads longer files`);
    texts.push([file.name, await quick.ask("decode", { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })]);
  }
  notify("");
  const code = texts.find(([, text]) => /^def heuristic\b/m.test(text));
  if (code) change({ ...replacing(code[1]), tab: "python" });
  const rest = texts.filter((one) => one !== code);
  const estimates = rest.length > 1 ? rest.find(([name]) => /estimat|heurist/i.test(name)) : undefined;
  const main = rest.find(([name]) => /\.scen$/i.test(name)) ?? rest.find((one) => one !== estimates);
  if (!main) return;
  const others = rest.filter((one) => one !== main && one !== estimates);
  const isScenario = /\.scen$/i.test(main[0]);
  if (others.length > 0 && !isScenario) notify(`Only ${main[0]} was opened: the playground shows one puzzle at a time.`);
  change({ ...PLAIN, name: main[0], text: main[1], files: isScenario ? Object.fromEntries(others) : {}, options: estimates ? { estimates: estimates[1] } : {} });
}

export async function share() {
  const address = await link();
  if (address === null) return notify("This puzzle is too large for a link. Share its file, or save the page.");
  const box = Object.assign(find("#link", HTMLInputElement), { value: address });
  write("#copied", "Copy it from the box.");
  find("#sharing", HTMLDialogElement).showModal();
  box.focus();
  box.select();
  navigator.clipboard?.writeText(address).then(() => write("#copied", "It is copied."), () => {});
}

/** @param {Viewer} viewer */
export async function savePage({ replay }) {
  download(new Blob([await quick.ask("page", { data: JSON.stringify(replay) })], { type: "text/html" }), "html");
}

/**
 * Both panes as they are now, under their headings.
 * @param {Viewer} viewer
 */
export function savePicture({ panes }) {
  const { card, ink, soft, font, rem } = readTheme();
  const [em, { width, height }] = [rem * devicePixelRatio, panes[0].canvas];
  const pen = penOf(Object.assign(element("canvas"), { width: 2 * width + 4 * em, height: height + 6.5 * em }));
  Object.assign(pen, { fillStyle: card }).fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  panes.forEach(({ search, canvas }, side) => {
    const left = em + side * (width + 2 * em);
    Object.assign(pen, { fillStyle: ink, font: `700 ${1.4 * em}px ${font}` }).fillText(methodOf(search), left, 2 * em, width);
    Object.assign(pen, { fillStyle: soft, font: `${em}px ${font}` }).fillText(`${counted(search.explored, "state")} explored · ${statusOf(search)}`, left, 3.4 * em, width);
    pen.drawImage(canvas, left, 4 * em);
  });
  let keyLeft = em;
  for (const key of document.querySelectorAll(".screen .legend li:not([hidden])")) {
    const { backgroundColor, borderColor, borderWidth } = getComputedStyle(find("i", HTMLElement, key));
    const colour = backgroundColor.startsWith("rgba") && borderWidth !== "0px" ? borderColor : backgroundColor;
    Object.assign(pen, { fillStyle: colour }).fillRect(keyLeft, height + 4.8 * em, 0.8 * em, 0.8 * em);
    Object.assign(pen, { fillStyle: soft }).fillText(key.textContent ?? "", keyLeft + 1.1 * em, height + 5.5 * em);
    keyLeft += pen.measureText(key.textContent ?? "").width + 2.2 * em;
  }
  pen.canvas.toBlob((blob) => blob && download(blob, "png"));
}

/** @type {(blob: Blob, extension: string) => void} */
function download(blob, extension) {
  const href = URL.createObjectURL(blob);
  Object.assign(element("a"), { href, download: `${work.name.replace(/\.\w+$/, "")}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
