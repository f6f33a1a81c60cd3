// The page that shows only a diagram: one of a lesson, or the searches in a workbench's link. It stores nothing.

import { element, find } from "#page/dom.js";
import { button } from "../controls.js";
import { awaitsRun, FIRST, fromLink, gameFileOf, PYTHON } from "../formats.js";
import { messageOf, showSummary } from "../status.js";
import { idOf, readContents, readLesson } from "./contents.js";
import { diagramFrom } from "./diagram-block.js";
import { Diagram } from "./diagram.js";
import { Facts } from "./facts.js";
import { widgetIn } from "./lesson.js";
import { rethrowAt, unknown } from "./errors.js";

const main = find("main", HTMLElement);

/** @type {(id: string, name: string) => Promise<Diagram>} */
async function ofLesson(id, name) {
  const { introduction, lessons } = await readContents();
  const file = lessons.concat(introduction ?? []).find((one) => idOf(one) === id);
  if (!file) throw unknown("lesson", id, lessons.map(idOf));
  const diagrams = (await readLesson(file)).blocks.flatMap((block) => [widgetIn(block)].flatMap((widget) => (widget?.kind === "diagram" ? [{ ...widget, ...block }] : [])));
  const found = diagrams.find((one) => one.name === name);
  if (!found) throw unknown("diagram", name, diagrams.map((one) => one.name));
  return diagramFrom(found.text, found.place, id).catch(rethrowAt(found.place));
}

/** @param {string} hash */
async function ofLink(hash) {
  const work = { ...FIRST, ...(await fromLink(hash)) };
  const gameRan = awaitsRun(work) ? work.files[gameFileOf(work)] : null;
  const ran = work.methods.some(({ heuristic }) => heuristic === PYTHON) ? work.code : null;
  const programs = [gameRan, ran].filter((code) => code !== null);
  if (programs.length > 0) await permissionFor(programs);
  const facts = await Facts.of({ ...work, gameRan, ran });
  // The headings name the heuristics that are used.
  facts.work.methods = facts.request.methods.map(({ algorithm, heuristic }) => ({ algorithm, heuristic: heuristic ?? "" }));
  return new Diagram(facts, { caption: work.name });
}

/** @param {string[]} programs It resolves when the user presses Run. */
async function permissionFor(programs) {
  const shown = programs.map((code) => Object.assign(element("pre", "card", code), { tabIndex: 0 }));
  main.append(...shown);
  await new Promise((resolve) => showSummary("This diagram needs Python code that came in its address.", "Read the code before you run it.", button("Run", () => resolve(null))));
  for (const one of shown) one.remove();
  showSummary("Running the code…");
}

const query = new URLSearchParams(location.search);
addEventListener("hashchange", () => location.reload());
(query.has("lesson") ? ofLesson(query.get("lesson") ?? "", query.get("diagram") ?? "") : ofLink(location.hash)).then(
  ({ root }) => find("#summary", HTMLElement).replaceWith(root),
  (error) => showSummary("The diagram cannot be shown.", messageOf(error)),
);
