// Saving and sharing: links, pages, pictures and files.

import { element, find, write } from "#page/dom.js";
import { penOf, readTheme } from "#page/marks.js";
import { counted, methodOf, statusOf } from "#page/words.js";
import { embeddingOf, fieldsForEmbedding } from "./embedding.js";
import { quick } from "./engine.js";
import { linkTo } from "./formats.js";
import { notify } from "./status.js";
import { work } from "./work.js";

export async function share() {
  const address = await linkTo(work);
  if (address === null) return notify("This puzzle is too large for a link. Download it under My work, or save the page.");
  const box = Object.assign(find("#link", HTMLInputElement), { value: address });
  find("#embedding", HTMLElement).replaceChildren(...fieldsForEmbedding(embeddingOf(address), `Two searches of ${work.name}`));
  write("#copied", "Copy it from the box.");
  find("#sharing", HTMLDialogElement).showModal();
  box.focus();
  box.select();
  navigator.clipboard?.writeText(address).then(() => write("#copied", "The link is copied."), () => {});
}

/** @param {Viewer} viewer */
export async function savePage({ replay }) {
  download(new Blob([await quick.ask("page", { data: JSON.stringify(replay) })], { type: "text/html" }), `${stemOf(work.name)}.html`);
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
  pen.canvas.toBlob((blob) => blob && download(blob, `${stemOf(work.name)}.png`));
}

/** @param {string} name */
export const stemOf = (name) => name.replace(/\.[a-z]\w*$/i, "");

/** @type {(blob: Blob, name: string) => void} */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
