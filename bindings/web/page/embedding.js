// The address that shows only a diagram, and the HTML that puts it in another page.

import { element } from "#page/dom.js";

const PAGE = "embed.html";

/** @param {string} link One that opens the workbench. */
export const embeddingOf = (link) => new URL(PAGE + new URL(link).hash, location.href).href;

/** @type {(lesson: string, diagram: string) => string} */
export const embeddingInLesson = (lesson, diagram) => new URL(`${PAGE}?${new URLSearchParams({ lesson, diagram })}`, location.href).href;

/** @type {(address: string, title: string) => HTMLElement[]} */
export function fieldsForEmbedding(address, title) {
  const quoted = (/** @type {string} */ text) => `"${text.replace(/[&"<]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`;
  const html = `<iframe src=${quoted(address)} title=${quoted(title)} loading="lazy" style="width: 100%; height: 640px; border: 0"></iframe>`;
  /** @type {(label: string, box: HTMLInputElement | HTMLTextAreaElement, value: string) => HTMLElement} */
  const labelled = (label, box, value) => element("label", "", label, Object.assign(box, { value, readOnly: true, onfocus: () => box.select() }));
  return [labelled("This address shows only the diagram", element("input"), address), labelled("HTML for your own page", Object.assign(element("textarea"), { rows: 4 }), html)];
}
