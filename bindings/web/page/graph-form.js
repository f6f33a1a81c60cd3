// Editing a graph: its nodes, edges, costs and estimates, as a form.

import { element } from "#page/dom.js";
import { button, dropDrafts, field, menu } from "./controls.js";

/**
 * @typedef {{start: string, goals: string[], directed: boolean, edges: [string, string, number][],
 *   nodes?: string[], estimates?: Record<string, number | null>}} Graph A graph's file. `nodes` are those with no edge.
 */

const MOST_EDGES = 150;
const COST = { type: "number", min: "0", step: "any", required: true };
const ESTIMATE = { pattern: "\\d+\\.?\\d*|\\.\\d+|inf", title: "A number, or inf for a dead end", inputMode: "decimal" };

/**
 * The form, or nothing if the graph is too large for one, or has a number that a script cannot hold.
 * @param {string} file
 * @param {(text: string) => Promise<void>} onEdit
 */
export function graphForm(file, onEdit) {
  /** @type {Graph} */
  const graph = JSON.parse(file);
  const { start, goals, directed, edges, estimates } = graph;
  const numbers = [...edges.map((edge) => edge[2]), ...Object.values(estimates ?? {})];
  if (edges.length > MOST_EDGES || numbers.some((one) => (one ?? 0) > Number.MAX_SAFE_INTEGER)) return [];
  // A node stays when its last edge goes.
  const names = (graph.nodes = namesOf(graph));
  /** @type {(typed: string, own?: string) => string} */
  const faultOfName = (typed, own) => (typed.trim() === "" ? "A node needs a name." : typed.trim() !== own && graph.nodes?.includes(typed.trim()) ? `There is a node called ${typed.trim()} already.` : "");
  /** @param {Partial<Graph>} part */
  const edit = (part) => onEdit(textOf(Object.assign(graph, part)));
  /** @type {(name: string, typed: string) => Graph["estimates"]} */
  const estimated = (name, typed) => (typed === "" && !graph.estimates ? undefined : { ...graph.estimates, [name]: typed === "inf" ? null : Number(typed) });

  /** @type {(old: string, name: string) => Promise<void>} */
  const rename = (old, name) => {
    const anew = (/** @type {string} */ one) => (one === old ? name : one);
    const renamed = graph.estimates && Object.fromEntries(Object.entries(graph.estimates).map(([one, value]) => [anew(one), value]));
    for (const edge of graph.edges) [edge[0], edge[1]] = [anew(edge[0]), anew(edge[1])];
    return edit({ start: anew(graph.start), goals: graph.goals.map(anew), nodes: graph.nodes?.map(anew), estimates: renamed });
  };
  /** @param {string} name */
  const removeNode = (name) => {
    const without = (/** @type {string[]} */ all) => all.filter((one) => one !== name);
    return edit({ edges: graph.edges.filter(([from, to]) => from !== name && to !== name), goals: without(graph.goals), nodes: without(graph.nodes ?? []) });
  };
  /** @param {number} at The click that ends a renaming comes before the form is made again. */
  const now = (at) => graph.nodes?.[at] ?? "";
  const nodeRows = names.map((name, at) => [
    field(`Name of node ${at + 1}`, { value: name, className: "name" }, ({ value }) => rename(now(at), value.trim()), (typed) => faultOfName(typed, now(at))),
    field(`Estimate of ${name}`, { ...ESTIMATE, value: estimates ? String(estimates[name] ?? "inf") : "" }, ({ value }) => edit({ estimates: estimated(now(at), value) })),
    field(`${name} is the start`, { type: "radio", name: "start", checked: name === start }, () => edit({ start: now(at) })),
    field(`${name} is a goal`, { type: "checkbox", checked: goals.includes(name), disabled: goals.length === 1 && goals[0] === name }, ({ checked }) => edit({ goals: checked ? [...graph.goals, now(at)] : graph.goals.filter((goal) => goal !== now(at)) })),
    name === start || (goals.length === 1 && goals[0] === name) ? "" : remover(name, () => removeNode(now(at))),
  ]);
  const edgeRows = edges.map((edge, at) => {
    const [from, to, cost] = edge;
    const twins = edges.slice(0, at).filter((other) => other[0] === from && other[1] === to).length;
    const name = `${from} ${directed ? "→" : "–"} ${to}${twins > 0 ? ` (${twins + 1})` : ""}`;
    return [
      element("span", "name", name),
      field(`Cost of ${name}`, { ...COST, value: String(cost) }, ({ valueAsNumber }) => ((edge[2] = valueAsNumber), edit({}))),
      remover(name, () => edit({ edges: graph.edges.filter((other) => other !== edge) })),
    ];
  });

  const nodes = names.map((name) => [name]);
  const [newName, newEstimate] = [field("Name of the new node", { required: true }, null, faultOfName), field("Estimate of the new node", { ...ESTIMATE, value: estimates ? "0" : "" })];
  const [neighbour, firstCost] = [menu("Where its edge comes from", nodes, start), field("Cost of its edge", { ...COST, value: "1" })];
  const addNode = () => {
    const name = newName.value.trim();
    edit({ edges: [...graph.edges, [now(neighbour.selectedIndex), name, firstCost.valueAsNumber]], estimates: estimated(name, newEstimate.value) });
  };
  const [tail, head, price] = [menu("From", nodes, start), menu("To", nodes, goals[0]), field("Cost of the new edge", { ...COST, value: "1" })];

  return [
    table("nodes", ["Node", "Estimate", "Start", "Goal", ""], nodeRows),
    form("Add node", addNode, { name: newName, estimate: newEstimate, from: neighbour, cost: firstCost }),
    table("edges", ["Edge", "Cost", ""], edgeRows),
    form("Add edge", () => edit({ edges: [...graph.edges, [now(tail.selectedIndex), now(head.selectedIndex), price.valueAsNumber]] }), { from: tail, to: head, cost: price }),
    element("label", "", field("Edges lead one way", { type: "checkbox", checked: directed }, ({ checked }) => edit({ directed: checked })), " Edges lead one way"),
  ];
}

/** @param {Graph} graph */
function namesOf({ start, goals, edges, nodes = [] }) {
  return [...new Set([start, ...edges.flatMap(([from, to]) => [from, to]), ...goals, ...nodes])];
}

/** @param {Graph} graph */
export function textOf(graph) {
  const { start, goals, directed, edges, estimates } = graph;
  const lines = Object.entries({ start, goals, directed }).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);
  lines.push(`"edges": [\n${edges.map((edge) => `    ${JSON.stringify(edge)}`).join(",\n")}\n  ]`);
  const alone = namesOf(graph).filter((name) => !edges.some(([from, to]) => from === name || to === name));
  if (alone.length > 0) lines.push(`"nodes": ${JSON.stringify(alone)}`);
  // A file has an estimate for each of its nodes and no other, or none at all.
  const entries = namesOf(graph).map((name) => [name, estimates && Object.hasOwn(estimates, name) ? estimates[name] : 0]);
  if (estimates) lines.push(`"estimates": ${JSON.stringify(Object.fromEntries(entries))}`);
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
