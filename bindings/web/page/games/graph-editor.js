// A picture of a graph, in which nodes are moved, and nodes and edges are added, by dragging.

import { element, shape } from "#page/dom.js";
import { field } from "../controls.js";
import { curveOf, distance, HEIGHT, sidesOf, Viewport, WIDTH } from "./graph-geometry.js";

/** @typedef {import("./graph-geometry.js").Point} Point */
/** @typedef {import("./graph.js").Graph} Graph */

/** @type {Record<string, string>} */
const TOOLS = {
  Move: "Drag a node to move it. The arrow keys move the node that has the focus.",
  Add: "Drag from a node to another node, or to an empty place, to add an edge of cost 1. Click an empty place to add a node.",
};
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In pixels: how near to a node a press must be, and how far a drag must go. */
const [REACH, LEAST_DRAG] = [18, 4];

/** The editor is made again after each change. These stay, so that nothing jumps. */
const kept = { tool: "Move", isWide: false, viewport: new Viewport([[0, 0]]) };

/**
 * @param {Graph} graph It has each change at once.
 * @param {Map<string, Point>} positions Those of all its nodes. It too has each change at once.
 * @param {(part: Partial<Graph>) => unknown} edit
 */
export function dragEditor(graph, positions, edit) {
  if (!kept.viewport.suits([...positions.values()])) kept.viewport = new Viewport([...positions.values()]);
  const { viewport } = kept;
  const lines = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" });
  const sheet = Object.assign(element("div", "sheet", lines), { role: "group", ariaLabel: "The graph" });
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map();
  /** @typedef {{positions: Map<string, Point>, edges: Graph["edges"]}} Draft */
  /** @type {{id: number, name: string | undefined, at: Point, grip: Point} | null} */
  let press = null;

  /** @param {Draft} draft */
  function show(draft) {
    const points = new Map([...draft.positions].map(([name, position]) => [name, viewport.pointOf(position)]));
    lines.replaceChildren(...edgeShapes(draft.edges, points, graph.directed));
    for (const [name, button] of buttons) button.hidden = !points.has(name);
    const sides = sidesOf([...points]);
    [...points].forEach(([name, [x, y]], at) => {
      const button = buttons.get(name) ?? addButton(name);
      Object.assign(button.style, { left: `${(100 * x) / WIDTH}%`, top: `${(100 * y) / HEIGHT}%` });
      button.dataset.side = sides[at];
    });
  }

  /** @param {string} name */
  function addButton(name) {
    const kind = `${name === graph.start ? "start" : ""} ${graph.goals.includes(name) ? "goal" : ""}`;
    const button = Object.assign(element("button", kind, element("span", "", name)), { type: "button", ariaLabel: `Move ${name}` });
    button.addEventListener("keydown", (key) => {
      const [way, position] = [ARROWS[key.key], positions.get(name)];
      if (!way || !position || key.ctrlKey || key.metaKey || key.altKey) return;
      key.preventDefault();
      const [[x, y], step] = [viewport.pointOf(position), key.shiftKey ? 25 : 5];
      const moved = viewport.positionOf([x + step * way[0], y + step * way[1]]);
      commit(withNode(name, way[0] === 0 ? [position[0], moved[1]] : [moved[0], position[1]]));
    });
    buttons.set(name, button);
    return sheet.appendChild(button);
  }

  /** @type {(name: string, position: Point) => Draft} */
  const withNode = (name, position) => ({ positions: new Map(positions).set(name, position), edges: graph.edges });

  /** @param {Draft} draft */
  function commit(draft) {
    for (const [name, position] of draft.positions) positions.set(name, position);
    show(draft);
    edit({ edges: draft.edges, nodes: [...(graph.nodes ?? []), ...positions.keys()], positions: Object.fromEntries(positions) });
  }

  const pixel = () => WIDTH / lines.getBoundingClientRect().width;

  /** @type {(event: PointerEvent) => Point} */
  function pointOf({ clientX, clientY }) {
    const { left, top } = lines.getBoundingClientRect();
    return [(clientX - left) * pixel(), (clientY - top) * pixel()];
  }

  /** @param {Point} point */
  function nodeAt(point) {
    const all = [...positions].map(([name, position]) => ({ name, gap: distance(viewport.pointOf(position), point) }));
    return all.filter(({ gap }) => gap < REACH * pixel()).sort((one, other) => one.gap - other.gap)[0]?.name;
  }

  /**
   * The graph if the press ends with `event`, or null if it is unchanged.
   * @param {PointerEvent} event
   * @returns {Draft | null}
   */
  function draftOf(event) {
    // The press may have ended the typing of a new name for its node.
    if (press === null || (press.name !== undefined && !positions.has(press.name))) return null;
    const [{ name, at, grip }, point] = [press, pointOf(event)];
    const isDrag = distance(at, point) > LEAST_DRAG * pixel();
    if (kept.tool === "Move") return name !== undefined && isDrag ? withNode(name, viewport.positionOf([point[0] + grip[0], point[1] + grip[1]])) : null;
    const target = nodeAt(point);
    const isOutside = Math.min(point[0], point[1], WIDTH - point[0], HEIGHT - point[1]) < 0;
    if (isOutside || (name === undefined ? target !== undefined : !isDrag || target === name)) return null;
    const end = target ?? unusedName(graph.nodes ?? []);
    const draft = withNode(end, positions.get(end) ?? viewport.positionOf(point));
    return name === undefined ? draft : { ...draft, edges: [...graph.edges, [name, end, 1]] };
  }

  const showAsItIs = () => show({ positions, edges: graph.edges });
  sheet.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || press !== null) return;
    const at = pointOf(event);
    const name = nodeAt(at) ?? [...buttons].find(([, button]) => button.contains(/** @type {Node} */ (event.target)))?.[0];
    const centre = viewport.pointOf(positions.get(name ?? "") ?? [0, 0]);
    press = { id: event.pointerId, name, at, grip: [centre[0] - at[0], centre[1] - at[1]] };
    sheet.setPointerCapture(event.pointerId);
  });
  sheet.addEventListener("pointermove", (event) => event.pointerId === press?.id && show(draftOf(event) ?? { positions, edges: graph.edges }));
  for (const kind of /** @type {const} */ (["pointerup", "pointercancel"])) {
    sheet.addEventListener(kind, (event) => {
      if (event.pointerId !== press?.id) return;
      const draft = kind === "pointerup" ? draftOf(event) : null;
      buttons.get(press.name ?? "")?.focus({ preventScroll: true });
      press = null;
      if (draft) commit(draft);
      else showAsItIs();
    });
  }
  showAsItIs();

  const help = element("p", "soft");
  const choose = (/** @type {string} */ tool) => (help.textContent = TOOLS[(sheet.dataset.tool = kept.tool = tool)]);
  choose(kept.tool);
  const tools = Object.keys(TOOLS).map((tool) => element("label", "tool", field(tool, { type: "radio", name: "graph-tool", checked: tool === kept.tool }, () => choose(tool)), tool));
  const wide = element("label", "widen", field("Wide editor", { type: "checkbox", checked: kept.isWide }, ({ checked }) => (kept.isWide = checked)), " Wide editor");
  return element("div", "graph-editor", sheet, element("div", "row", ...tools, wide), help);
}

/**
 * @param {Graph["edges"]} edges
 * @param {Map<string, Point>} points
 * @param {boolean} isDirected
 */
function edgeShapes(edges, points, isDirected) {
  return edges.flatMap((edge) => {
    const [from, to] = edge;
    const twins = edges.filter(([a, b]) => (a === from && b === to) || (a === to && b === from));
    const lane = from === to ? twins.indexOf(edge) : (twins.indexOf(edge) - (twins.length - 1) / 2) * (from < to ? 1 : -1);
    const { path, middle, angle } = curveOf(points.get(from) ?? [0, 0], points.get(to) ?? [0, 0], lane, [...points.values()]);
    const arrow = shape("path", { class: "arrow", d: "M5 0L-4 4V-4z", transform: `translate(${middle}) rotate(${angle})` });
    return [shape("path", { d: path }), ...(isDirected ? [arrow] : [])];
  });
}

/**
 * The first of A to Z, A2 to Z2, and so on, that no node has.
 * @param {string[]} nodes
 */
function unusedName(nodes) {
  for (let count = 0; ; count++) {
    const name = String.fromCharCode(65 + (count % 26)) + (count < 26 ? "" : Math.floor(count / 26) + 1);
    if (!nodes.includes(name)) return name;
  }
}
