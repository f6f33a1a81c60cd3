import { element } from "#page/dom.js";
import errands from "../../../../puzzles/errands.json";
import graph00 from "../../../../puzzles/graph00.json";
import graph01 from "../../../../puzzles/graph01.json";
import romania from "../../../../puzzles/romania.json";
import { button, dropDrafts, field, menu } from "../controls.js";
import { dragEditor } from "./graph-editor.js";
import { positionsOf } from "./graph-geometry.js";

/**
 * @typedef {{start: string, visit?: string[], goals: string[], directed: boolean, edges: [string, string, number][],
 *   nodes?: string[], estimates?: Record<string, number | null>, positions?: Record<string, [number, number]>}} Graph
 *   A graph's file. `nodes` are those with no edge.
 */

const MOST_EDGES = 150;
const COST = { type: "number", min: "0", step: "any", required: true };
const ESTIMATE = { pattern: "\\d+\\.?\\d*|\\.\\d+|inf", title: "A number, or inf for a dead end", inputMode: "decimal" };

/** @type {Game} */
export const graph = {
  gallery: [
    { title: "Romania", about: "Russell and Norvig's map, with straight-line distances as estimates.", methods: "ucs astar", name: "romania.json", text: romania },
    { title: "An exam graph", about: "Each edge has a cost, and each node has an estimate.", methods: "greedy astar", name: "graph00.json", text: graph00 },
    { title: "An inconsistent heuristic", about: "A* must reopen a node.", methods: "astar idastar", name: "graph01.json", text: graph01 },
    { title: "Errands", about: "Visit three places in any order, and come home.", methods: "ucs astar:mst", name: "errands.json", text: errands },
  ],
  // A JSON string is a Python string too, so a name cannot become code.
  example: ({ board, picture }) => picture.kind === "visit"
    ? ['{"at": name, "left": [name, ...], "goals": [name, ...]}', "# This is admissible if each edge costs at least 1.", 'return len(board["left"])']
    : ["The name of a node.", `estimates = {${board}: 1}`, "return estimates.get(board, 0)"],
  form: ({ scenery, file, drawnAt }, onEdit) =>
    scenery?.kind === "graph" ? graphForm({ goals: [], ...JSON.parse(file) }, drawnAt && new Map(drawnAt.map((point, at) => [scenery.names[at], point])), onEdit) : null,
  playHelp: "Choose the next node. The two pictures show the graph.",
  hiddenOptions: ["exam", "nodes"],
  isOptionFile: areEstimates,
  isInScript: ({ puzzle, mistake }) => Boolean(puzzle || mistake?.options?.some((name) => ["from", "to", "directed"].includes(name))),
};

/**
 * Estimates with a mistake count too: most of their words are in the graph, and each name has about one number.
 * A list of edges has two names for each number.
 * @type {(file: {name: string, text: string}, graphText: string) => boolean}
 */
function areEstimates({ name, text }, graphText) {
  const [words, known] = [text, graphText].map((one) => [...one.matchAll(/\p{L}[\p{L}\d_]*/gu)].map(String));
  const inGraph = new Set(known);
  const [names, numbers] = [words.filter((word) => inGraph.has(word)).length, text.match(/\b\d[\d.]*/g)?.length ?? 0];
  return /^(estimat|heurist)(?!.*\.py$)/i.test(name) || (2 * names > words.length && 3 * numbers >= 2 * names && 2 * numbers <= 3 * names);
}

/**
 * A form for the nodes, edges, costs and estimates. It is null if there are too many edges, or a number is too large for JavaScript.
 * @param {Graph} edited
 * @param {Map<string, [number, number]> | null} drawnAt Where the engine draws each node. A large graph has no picture to drag in.
 * @param {(text: string) => Promise<void>} onEdit
 */
function graphForm(edited, drawnAt, onEdit) {
  const { start, visit = [], goals, directed, edges, estimates } = edited;
  const numbers = [...edges.map((edge) => edge[2]), ...Object.values(estimates ?? {})];
  if (edges.length > MOST_EDGES || numbers.some((one) => (one ?? 0) > Number.MAX_SAFE_INTEGER)) return null;
  // A node stays when its last edge is removed.
  edited.nodes = namesOf(edited);
  /** The node of each row. */
  const names = [...edited.nodes];
  const positions = positionsOf(names, edited.positions ?? {}, drawnAt ?? new Map());
  /** @type {(typed: string, own?: string) => string} */
  const mistakeInName = (typed, own) => (typed.trim() === "" ? "A node needs a name." : typed.trim() !== own && edited.nodes?.includes(typed.trim()) ? `There is a node called ${typed.trim()} already.` : "");
  /** @param {Partial<Graph>} part */
  const edit = (part) => {
    edited.nodes = namesOf(Object.assign(edited, part));
    return onEdit(textOf(edited));
  };
  /** @type {(name: string, typed: string) => Graph["estimates"]} */
  const estimated = (name, typed) => (typed === "" && !edited.estimates ? undefined : { ...edited.estimates, [name]: typed === "inf" ? null : Number(typed) });

  /** @type {(at: number, name: string) => Promise<void>} */
  const rename = (at, name) => {
    const [old] = names.splice(at, 1, name);
    const newNameOf = (/** @type {string} */ one) => (one === old ? name : one);
    /** @type {<T>(values?: Record<string, T>) => Record<string, T> | undefined} */
    const renamed = (values) => values && Object.fromEntries(Object.entries(values).map(([one, value]) => [newNameOf(one), value]));
    const position = positions.get(old);
    if (position && positions.delete(old)) positions.set(name, position);
    for (const edge of edited.edges) [edge[0], edge[1]] = [newNameOf(edge[0]), newNameOf(edge[1])];
    return edit({ start: newNameOf(edited.start), visit: edited.visit?.map(newNameOf), goals: edited.goals.map(newNameOf), nodes: edited.nodes?.map(newNameOf), estimates: renamed(edited.estimates), positions: renamed(edited.positions) });
  };
  /** @type {Set<number>} The rows of removed nodes. They show until the form is rebuilt, and another node may take their name. */
  const removed = new Set();
  /** @param {number} at */
  const removeNode = (at) => {
    if (removed.has(at) || names[at] === edited.start) return;
    removed.add(at);
    const name = names[at];
    positions.delete(name);
    for (const values of [edited.estimates, edited.positions]) delete values?.[name];
    const without = (/** @type {string[]} */ all) => all.filter((one) => one !== name);
    return edit({ edges: edited.edges.filter(([from, to]) => from !== name && to !== name), visit: without(edited.visit ?? []), goals: without(edited.goals), nodes: without(edited.nodes ?? []) });
  };
  /** @param {number} at The current name of a row's node. A click can come after a renaming, but before the form is rebuilt. */
  const now = (at) => names[at];
  /** @type {(list: string[], name: string) => boolean} A puzzle needs a goal or a place to visit. */
  const isOnlyAim = (list, name) => goals.length + visit.length === 1 && list[0] === name;
  /** @type {(list: string[] | undefined, name: string, isIn: boolean) => string[]} */
  const toggled = (list = [], name, isIn) => (isIn ? [...list, name] : list.filter((other) => other !== name));
  /** @type {(at: number) => typeof field} */
  const fieldOf = (at) => (label, properties, apply, mistakeIn) => field(label, properties, (input) => removed.has(at) || apply?.(input), mistakeIn);
  const nodeRows = names.map((name, at) => [
    fieldOf(at)(`Name of node ${at + 1}`, { value: name, className: "name" }, ({ value }) => rename(at, value.trim()), (typed) => mistakeInName(typed, now(at))),
    fieldOf(at)(`Estimate of ${name}`, { ...ESTIMATE, value: estimates ? String(estimates[name] ?? "inf") : "" }, ({ value }) => edit({ estimates: estimated(now(at), value) })),
    fieldOf(at)(`${name} is the start`, { type: "radio", name: "start", checked: name === start }, () => edit({ start: now(at) })),
    fieldOf(at)(`${name} is a goal`, { type: "checkbox", checked: goals.includes(name), disabled: isOnlyAim(goals, name) }, ({ checked }) => edit({ goals: toggled(edited.goals, now(at), checked) })),
    fieldOf(at)(`${name} must be visited`, { type: "checkbox", checked: visit.includes(name), disabled: isOnlyAim(visit, name) || name === start || goals.join() === name }, ({ checked }) => edit({ visit: toggled(edited.visit, now(at), checked) })),
    name === start || isOnlyAim(goals, name) || isOnlyAim(visit, name) ? "" : remover(name, () => removeNode(at)),
  ]);
  const edgeRows = edges.map((edge, at) => {
    const [from, to, cost] = edge;
    const parallel = edges.slice(0, at).filter((other) => other[0] === from && other[1] === to).length;
    const name = `${from} ${directed ? "→" : "–"} ${to}${parallel > 0 ? ` (${parallel + 1})` : ""}`;
    return [
      element("span", "name", name),
      field(`Cost of ${name}`, { ...COST, value: String(cost) }, ({ valueAsNumber }) => ((edge[2] = valueAsNumber), edit({}))),
      remover(name, () => edit({ edges: edited.edges.filter((other) => other !== edge) })),
    ];
  });

  const nodes = names.map((name) => [name]);
  const [newName, newEstimate] = [field("Name of the new node", { required: true }, null, mistakeInName), field("Estimate of the new node", { ...ESTIMATE, value: estimates ? "0" : "" })];
  const [neighbour, firstCost] = [menu("Where its edge comes from", nodes, start), field("Cost of its edge", { ...COST, value: "1" })];
  const addNode = () => {
    const name = newName.value.trim();
    edit({ edges: [...edited.edges, [now(neighbour.selectedIndex), name, firstCost.valueAsNumber]], estimates: estimated(name, newEstimate.value) });
  };
  const [tail, head, newCost] = [menu("From", nodes, start), menu("To", nodes, goals[0] ?? visit[0]), field("Cost of the new edge", { ...COST, value: "1" })];

  const controls = [
    drawnAt ? dragEditor(edited, positions, edit) : element("p", "soft", "This graph is too large to drag in: the limit is 40 nodes and 100 edges. Use the tables."),
    table("nodes", ["Node", "Estimate", "Start", "Goal", "Visit", ""], nodeRows),
    form("Add node", addNode, { name: newName, estimate: newEstimate, from: neighbour, cost: firstCost }),
    table("edges", ["Edge", "Cost", ""], edgeRows),
    form("Add edge", () => edit({ edges: [...edited.edges, [now(tail.selectedIndex), now(head.selectedIndex), newCost.valueAsNumber]] }), { from: tail, to: head, cost: newCost }),
    element("label", "", field("Edges are directed", { type: "checkbox", checked: directed }, ({ checked }) => edit({ directed: checked })), " Edges are directed"),
  ];
  return { controls, text: textOf(edited) };
}

/** @param {Graph} file */
function namesOf({ start, visit = [], goals, edges, nodes = [] }) {
  return [...new Set([start, ...edges.flatMap(([from, to]) => [from, to]), ...goals, ...visit, ...nodes])];
}

/** @param {Graph} file */
export function textOf(file) {
  const { start, visit, goals, directed, edges, estimates, positions = {} } = file;
  const lines = Object.entries({ start, ...(visit?.length && { visit }), ...(goals.length > 0 && { goals }), directed }).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);
  lines.push(`"edges": [\n${edges.map((edge) => `    ${JSON.stringify(edge)}`).join(",\n")}\n  ]`);
  const alone = namesOf(file).filter((name) => !edges.some(([from, to]) => from === name || to === name));
  if (alone.length > 0) lines.push(`"nodes": ${JSON.stringify(alone)}`);
  // A file has an estimate for each of its nodes and no other, or none at all.
  const entries = namesOf(file).map((name) => [name, estimates && Object.hasOwn(estimates, name) ? estimates[name] : 0]);
  if (estimates) lines.push(`"estimates": ${JSON.stringify(Object.fromEntries(entries))}`);
  const placed = namesOf(file).filter((name) => Object.hasOwn(positions, name));
  if (placed.length > 0) lines.push(`"positions": {\n${placed.map((name) => `    ${JSON.stringify(name)}: ${JSON.stringify(positions[name])}`).join(",\n")}\n  }`);
  return `{\n  ${lines.join(",\n  ")}\n}\n`;
}

/** @type {(name: string, action: () => void) => HTMLElement} */
const remover = (name, action) => Object.assign(button("×", action), { ariaLabel: `Remove ${name}` });

/** @type {(kind: string, heads: string[], rows: (string | Node)[][]) => HTMLElement} */
function table(kind, heads, rows) {
  const head = element("thead", "", element("tr", "", ...heads.map((text) => element("th", "", text))));
  const made = element("table", kind, head, element("tbody", "", ...rows.map((cells) => element("tr", "", ...cells.map((cell) => element("td", "", cell))))));
  for (const [column, property] of ["--longest", "--digits"].entries()) {
    const lengths = rows.map((cells) => cells[column]).map((cell) => (cell instanceof HTMLInputElement ? cell.value.length : 0));
    made.style.setProperty(property, String(Math.max(0, ...lengths)));
  }
  return made;
}

/** @type {(name: string, action: () => void, controls: Record<string, Node>) => HTMLElement} */
function form(name, action, controls) {
  const labelled = Object.entries(controls).map(([text, control]) => element("label", "", `${text} `, control));
  const made = element("form", "row", ...labelled, Object.assign(element("button", "", name), { ariaLabel: name }));
  made.onsubmit = (submit) => (submit.preventDefault(), action(), dropDrafts(made.elements));
  return made;
}
