// The tabs Edit, Play, Heuristic, Check and Predict.

import { find } from "#page/dom.js";
import { ARROWS } from "./pad.js";
import { announce, changes, noteTab, work } from "./work.js";

/** Whether the tabs are above the searches, and not beside them. They can then be closed. */
export const isNarrow = () => matchMedia("(max-width: 1000px)").matches;

const buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[role=tab]")]);
const panels = buttons.map((tab) => tab.getAttribute("aria-controls") ?? "");

/** @param {string} panel The id of a panel, or an empty string to close all of them. It becomes `work.tab`. */
export function openTab(panel) {
  panels.forEach((one, at) => {
    Object.assign(buttons[at], { ariaSelected: String(one === panel), tabIndex: one === (panel || panels[0]) ? 0 : -1 });
    find(`#${one}`, HTMLElement).hidden = one !== panel;
  });
  noteTab(panel);
  announce("show");
}

buttons.forEach((tab, at) => {
  tab.onclick = () => openTab(isNarrow() && work.tab === panels[at] ? "" : panels[at]);
  tab.onkeydown = ({ key }) => {
    const step = ARROWS[key]?.[1];
    const next = step ? buttons.at((at + step) % buttons.length) : undefined;
    next?.focus();
    next?.click();
  };
});
changes.addEventListener("open", () => openTab(panels.includes(work.tab) ? work.tab : isNarrow() ? "" : "edit"));
