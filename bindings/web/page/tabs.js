// The tabs Edit, Play, Heuristic and Predict.

import { find } from "#page/dom.js";
import { ARROWS } from "./pad.js";

/** Whether the tabs are above the searches, and not beside them. They can then be closed. */
export const isNarrow = () => matchMedia("(max-width: 1000px)").matches;

export class Tabs {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[role=tab]")]);
    this.panels = this.buttons.map((tab) => tab.getAttribute("aria-controls") ?? "");
    /** The id of the panel that is open, if any is. */
    this.current = "";
    this.buttons.forEach((tab, at) => {
      tab.onclick = () => this.open(isNarrow() && this.current === this.panels[at] ? "" : this.panels[at]);
      tab.onkeydown = ({ key }) => {
        const step = ARROWS[key]?.[1];
        const next = step ? this.buttons.at((at + step) % this.buttons.length) : undefined;
        next?.focus();
        next?.click();
      };
    });
  }

  /** @param {string} panel */
  open(panel) {
    this.current = panel;
    this.panels.forEach((one, at) => {
      Object.assign(this.buttons[at], { ariaSelected: String(one === panel), tabIndex: one === (panel || this.panels[0]) ? 0 : -1 });
      find(`#${one}`, HTMLElement).hidden = one !== panel;
    });
    this.onChange();
  }
}
