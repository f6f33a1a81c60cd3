// Replacing the controls of a form, without losing a click, the focus or a half-typed value.

import { opened, work } from "./work.js";

/** Settled when no pointer is pressed. A control that is replaced under one would lose its click. */
let release = Promise.resolve();
addEventListener("pointerdown", ({ target }) => {
  // While a menu's list or a context menu is open, the page is not told of the release.
  if (target instanceof HTMLSelectElement) return;
  release = new Promise((resolve) => {
    for (const kind of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(kind, () => setTimeout(resolve), { once: true });
  });
});

/** @type {WeakMap<HTMLElement, {children: (string | Node)[], filledFor?: number}>} What each holder is to hold, and for which item it was last filled. */
const orders = new WeakMap();

/**
 * Replaces what is in `holder`, once the current key press, click or typing has ended.
 * The focus goes to the control of the same label, or in the same place.
 * @param {HTMLElement} holder
 * @param {(string | Node)[]} children
 * @param {HTMLElement} [fallback] It gets the focus if no control is left.
 */
export async function refill(holder, children, fallback) {
  const { filledFor } = orders.get(holder) ?? {};
  const owner = opened;
  orders.set(holder, { children, filledFor });
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve));
    await release;
    const unfinished = holder.querySelector(`[data-typing="${opened}"]:focus`);
    if (unfinished === null) break;
    await new Promise((resolve) => ["change", "blur"].forEach((kind) => unfinished.addEventListener(kind, resolve, { once: true })));
  }
  if (orders.get(holder)?.children !== children || owner !== opened) return;
  orders.set(holder, { children, filledFor: owner });
  const controls = () => /** @type {HTMLElement[]} */ ([...holder.querySelectorAll("button, input, select")]);
  const focused = controls().findIndex((control) => control === document.activeElement);
  const label = document.activeElement?.ariaLabel;
  holder.replaceChildren(...children);
  restoreDrafts(holder, filledFor !== owner);
  if (focused < 0) return;
  const now = controls();
  (now.find((control) => label && control.ariaLabel === label) ?? now[focused] ?? now.at(-1) ?? fallback)?.focus();
}

/** @param {HTMLElement} holder It keeps its controls, if a `refill` of it still waits. */
export function cancelRefill(holder) {
  orders.set(holder, { ...orders.get(holder), children: [] });
}

/**
 * @param {HTMLElement} holder
 * @param {boolean} isJustOpened If so, a field that had the cursor when its item was closed is applied now.
 */
function restoreDrafts(holder, isJustOpened) {
  for (const input of holder.querySelectorAll("input")) {
    const label = input.ariaLabel ?? "";
    if (!Object.hasOwn(work.drafts, label) || (input.hasAttribute("data-applies") && !isJustOpened)) continue;
    input.value = work.drafts[label];
    for (const kind of ["input", "change"]) input.dispatchEvent(new Event(kind));
  }
}
