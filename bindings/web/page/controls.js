// Making the controls of a form.

import { element, find } from "#page/dom.js";
import { notify, sentence, showError } from "./status.js";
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
 * A field whose text is saved at each keystroke, as a draft, and applied when the user leaves it.
 * @param {string} label
 * @param {Partial<HTMLInputElement>} properties
 * @param {((input: HTMLInputElement) => unknown) | null} apply Without it, the draft stays until its form takes it.
 * @param {(text: string) => string} mistakeIn What is wrong with a text, beyond what `properties` say.
 */
export function field(label, properties, apply = null, mistakeIn = () => "") {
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
    input.setCustomValidity(mistakeIn(input.value));
    fit();
    keep({ drafts: { ...work.drafts, [label]: input.value } });
  };
  input.onblur = () => apply && owner === opened && "typing" in input.dataset && input.value === applied && dropDrafts([input]);
  input.onchange = async () => {
    delete input.dataset.typing;
    if (!apply || owner !== opened) return;
    if (input.checkValidity()) {
      applied = input.value;
      await Promise.resolve(apply(input)).catch(showError);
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
