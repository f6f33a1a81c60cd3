// Makes a diagram from its block in a lesson.

import { embeddingInLesson } from "../embedding.js";
import { puzzleIn } from "../folder.js";
import { FIRST, gameFileOf, methodsIn } from "../formats.js";
import { Diagram } from "./diagram.js";
import { strictFactsOf } from "./facts.js";
import { addPainting, addSlider } from "./inputs.js";
import { Settings } from "./settings.js";
import { LessonError, rethrowAt } from "./errors.js";

const KEYS = ["name", "caption", "methods", "puzzle", "game", "option", "rule", "show", "step", "slider", "paint"];

/** @type {(block: string, place: Place, lesson: string) => Promise<Diagram>} */
export async function diagramFrom(block, place, lesson) {
  const settings = new Settings(block, place, KEYS);
  const [name, step, methods] = [settings.get("name"), settings.get("step"), methodsIn(settings.get("methods"))];
  if (!/^[\w-]+$/.test(name)) throw new LessonError(settings.placeOf("name"), 'a diagram needs a name of one word, such as "name: maze"');
  if (methods.length > 2 || methods[0].algorithm === "") throw new LessonError(settings.placeOf("methods"), 'a diagram needs one method or two, such as "methods: bfs astar"');
  if (!/^\d*$/.test(step)) throw new LessonError(settings.placeOf("step"), "the step must be a whole number");
  if ((settings.get("puzzle") === "") === (settings.text.trim() === "")) throw new LessonError(place, 'a diagram needs one puzzle: either "puzzle: FILE", or its text after an empty line');

  const read = await puzzleIn(settings.get("puzzle"), settings.get("game")).catch(rethrowAt(settings.placeOf(settings.get("puzzle") ? "puzzle" : "game")));
  const source = { ...FIRST, ...read, name: read.name || name, text: read.text || settings.text, options: settings.table("option") };
  // The code of a game comes from the same place as the page.
  const work = { ...source, methods, rules: settings.table("rule"), gameRan: source.files[gameFileOf(source)] ?? null };
  const options = { caption: settings.get("caption") || name, shows: settings.words("show", ["code", "frontier"]), step: step ? Number(step) : undefined };
  const diagram = new Diagram(await strictFactsOf(work), { ...options, address: embeddingInLesson(lesson, name) });
  for (const slider of settings.all("slider")) await addSlider(diagram, slider.value).catch(rethrowAt(slider.place));
  if (settings.words("paint", ["walls"]).length > 0) await addPainting(diagram).catch(rethrowAt(settings.placeOf("paint")));
  return diagram;
}
