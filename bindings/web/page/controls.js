// Making the controls of a form.

import { element, find } from "#page/dom.js";
import { complain, notify, sentence } from "./news.js";
import { keep, opened, work } from "./work.js";

/**
 * @param {string} selector
 * @param {() => void} action
 */
export function onClick(selector, action) {
  find(selector, HTMLElement).addEventListener("click", action);
}

/**
 * @param {string} text
 * @param {() => void} action
 */
export function button(text, action) {
  return Object.assign(element("button", "", text), { type: "button", onclick: action });
}

/**
 * @param {string} label
 * @param {string[][]} choices Each a value, and perhaps its text and its explanation.
 * @param {string} value
 * @param {(value: string) => void} onChange
 */
export function menu(label, choices, value, onChange = () => {}) {
  const select = element("select");
  select.ariaLabel = label;
  select.append(...choices.map(([one, text = one, title = ""]) => Object.assign(new Option(text, one, false, one === value), { title })));
  select.onchange = () => onChange(select.value);
  return select;
}

/**
 * A field whose text is saved at each keystroke, as a draft, and applied when the visitor leaves it.
 * @param {string} label
 * @param {Partial<HTMLInputElement>} properties
 * @param {((input: HTMLInputElement) => unknown) | null} apply Without it, the draft stays until its form takes it.
 * @param {(text: string) => string} faultOf What is wrong with a text, beyond what `properties` say.
 */
export function field(label, properties, apply = null, faultOf = () => "") {
  const input = element("input");
  Object.assign(input, { ariaLabel: label, spellcheck: false, ...properties });
  const owner = opened;
  let applied = input.value;
  const fit = () => input.style.setProperty("--letters", String(input.value.length));
  fit();
  input.toggleAttribute("data-applies", apply !== null);
  input.oninput = () => {
    if (["radio", "checkbox"].includes(input.type) || owner !== opened) return;
    input.dataset.typing = String(owner);
    input.setCustomValidity(faultOf(input.value));
    fit();
    keep({ drafts: { ...work.drafts, [label]: input.value } });
  };
  input.onblur = () => apply && owner === opened && "typing" in input.dataset && input.value === applied && dropDrafts([input]);
  input.onchange = async () => {
    delete input.dataset.typing;
    if (!apply || owner !== opened) return;
    if (input.checkValidity()) {
      applied = input.value;
      await Promise.resolve(apply(input)).catch(complain);
    } else {
      notify(`${label} was not changed. ${sentence(input.validationMessage)}`);
      input.value = applied;
      input.setCustomValidity("");
      fit();
    }
    if (owner === opened && !("typing" in input.dataset)) dropDrafts([input]);
  };
  return input;
}

/** @param {Iterable<Element>} fields */
export function dropDrafts(fields) {
  const labels = [...fields].map(({ ariaLabel }) => ariaLabel);
  keep({ drafts: Object.fromEntries(Object.entries(work.drafts).filter(([label]) => !labels.includes(label))) });
}

/**
 * `table` with `name` set, or without it if `value` is empty.
 * @param {Record<string, string>} table
 * @param {string} name
 * @param {string} value
 */
export function withEntry(table, name, value) {
  return Object.fromEntries(Object.entries({ ...table, [name]: value }).filter(([, kept]) => kept !== ""));
}

/** Settled when no pointer is pressed. A control that is replaced under one would lose its click. */
let release = Promise.resolve();
addEventListener("pointerdown", ({ target }) => {
  // A menu's list takes the pointer away, and never gives it back.
  if (target instanceof HTMLSelectElement) return;
  release = new Promise((resolve) => {
    for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, () => setTimeout(resolve), { once: true });
  });
});

/** @type {WeakMap<HTMLElement, {children: (string | Node)[], filledFor?: number}>} What each holder is to hold, and for which piece it was last filled. */
const orders = new WeakMap();

/**
 * Replaces what is in `holder`, once the key, the click or the typing that is in hand has done its work.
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

/**
 * @param {HTMLElement} holder
 * @param {boolean} isJustOpened If so, a field that had the cursor when its piece was closed is applied now.
 */
function restoreDrafts(holder, isJustOpened) {
  for (const input of holder.querySelectorAll("input")) {
    const label = input.ariaLabel ?? "";
    if (!Object.hasOwn(work.drafts, label) || (input.hasAttribute("data-applies") && !isJustOpened)) continue;
    input.value = work.drafts[label];
    for (const kind of ["input", "change"]) input.dispatchEvent(new Event(kind));
  }
}
