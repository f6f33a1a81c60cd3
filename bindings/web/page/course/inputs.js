// Changing the puzzle of a diagram: sliders, and painting on a map.

import { element } from "#page/dom.js";
import { number } from "#page/words.js";
import { button } from "../controls.js";
import { textOf } from "../games/graph.js";
import { gameOf } from "../games/index.js";
import { Pad } from "../pad.js";

/** @typedef {import("./diagram.js").Diagram} Diagram */

/** The margin that a board has around its cells, in cells. */
const RIM = 0.22;

/** @type {(diagram: Diagram, edit: (graph: any) => void) => Partial<Work>} */
function withGraph({ work, facts }, edit) {
  // An earlier change may still wait for its search.
  const graph = JSON.parse(work.text === facts.work.text ? facts.puzzle.file : work.text);
  edit(graph);
  return { text: textOf({ goals: [], ...graph }), options: {} };
}

/** @type {Record<string, (diagram: Diagram, names: string) => [string, (value: number) => Partial<Work>]>} Each has a label, and makes a change. */
const SLIDERS = {
  h: (diagram, name) => [`Estimate h(${name})`, (value) => withGraph(diagram, (graph) => (graph.estimates[name] = value))],
  cost: (diagram, ends) => {
    const [from, to] = diagram.facts.endsIn(ends);
    return [`Cost from ${from} to ${to}`, (value) => withGraph(diagram, ({ edges, directed }) => {
      for (const edge of edges) if ((edge[0] === from && edge[1] === to) || (!directed && edge[0] === to && edge[1] === from)) edge[2] = value;
    })];
  },
  weight: (diagram) => ["Weight", (value) => ({ rules: { ...diagram.work.rules, weight: String(value) } })],
};

/** @type {(diagram: Diagram, setting: string) => Promise<void>} The setting is a value, its least, its most, and perhaps a step. */
export async function addSlider(diagram, setting) {
  const [, path = "", min, max, step = "1"] = /^(.+?)\s+([\d.]+)\s+([\d.]+)(?:\s+([\d.]+))?$/.exec(setting) ?? [];
  const [kind, ...names] = path.split(".");
  if (!Object.hasOwn(SLIDERS, kind)) throw new Error('a slider is written like "h.A 0 9", "cost.A.B 1 9" or "weight 1 3 0.5"');
  const [label, changeTo] = SLIDERS[kind](diagram, names.join("."));
  const value = Number(await diagram.facts.value(path));
  if (kind === "h" && !JSON.parse(diagram.facts.puzzle.file).estimates) throw new Error("this graph has no estimates");
  if (!(Number(min) <= value && value <= Number(max))) throw new Error(`${path} is ${number(value)}, which is not between ${min} and ${max}`);
  const shown = Object.assign(element("b", "", number(value)), { ariaHidden: "true" });
  const slider = Object.assign(element("input"), { type: "range", min, max, step, value: String(value) });
  slider.oninput = () => {
    shown.textContent = number(slider.valueAsNumber);
    diagram.change(changeTo(slider.valueAsNumber));
  };
  diagram.inputs.append(element("label", "", label, slider, shown));
}

/** @param {Diagram} diagram The workbench's editor lies over each picture. Only its cursor is seen. */
export async function addPainting(diagram) {
  const { puzzle, work } = diagram.facts;
  const editor = puzzle.scenery?.kind === "map" && gameOf(puzzle.game).editor?.(puzzle, [work.text]);
  if (!editor) throw new Error("only a small map can be painted");
  const [[tool, help]] = Object.values(editor.tools);
  const rules = Object.fromEntries(Object.entries(puzzle.options).filter(([name]) => name in (gameOf(puzzle.game).rules ?? {})));
  let { tray } = editor;
  /** @param {Tray} made */
  const search = (made) => editor.write(made) !== diagram.work.text && diagram.change({ text: editor.write(made), options: { ...rules, ...editor.options?.(made) } });
  const pads = diagram.panes.map(() => new Pad(diagram.view.appendChild(element("div", "pad")), "The map", (trail, isDone) => {
    const made = trail.length === 0 ? tray : { ...tray, pieces: tool(tray, trail) };
    if (isDone) keep(made);
    search(made);
  }));
  /** @param {Tray} made */
  function keep(made) {
    tray = made;
    for (const pad of pads) pad.show(tray);
  }
  keep(tray);

  diagram.addEventListener("layout", () => diagram.panes.forEach(({ stage, frame }, side) => {
    const { left = 0, top = 0, cell = 0 } = stage?.cells ?? {};
    const [outer, inner] = [diagram.view, frame].map((one) => one.getBoundingClientRect());
    const area = { left: inner.left - outer.left + left - RIM * cell, top: inner.top - outer.top + top - RIM * cell, width: (tray.cols + 2 * RIM) * cell, height: (tray.rows + 2 * RIM) * cell };
    for (const [name, pixels] of Object.entries(area)) pads[side].holder.style.setProperty(name, `${pixels}px`);
  }));
  const reset = button("Reset", () => (keep(editor.tray), search(tray)));
  diagram.inputs.append(element("p", "", element("span", "soft", help, element("span", "by-keys", " With keys: move with the arrows, and press Space to begin and to end.")), reset));
}
