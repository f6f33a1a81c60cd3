// A small graph, with its costs and estimates, where `plan.rs` has put them.

import { NONE } from "./data.js";
import { BACK_EXPANDED, BACK_FRONTIER, CUT_OFF, EXPANDED, FRONTIER, UNSEEN } from "./search.js";
import { number } from "./words.js";

/** A plan's font size and line height. */
const [PLAN_FONT, PLAN_LINE] = [14, 16];
/** A graph whose font is smaller than this, in pixels, can be enlarged, and is then scrolled. */
const READABLE_FONT = 12;
const SCROLL_BAR = 14;

/** @implements {Stage} */
export class GraphStage {
  /**
   * @param {import("./data.js").GraphScenery} graph
   * @param {import("./data.js").Plans} plans
   * @param {Boards} boards
   * @param {Frame} frame
   * @param {boolean} isEnlarged
   */
  constructor(graph, plans, boards, { width, height, theme }, isEnlarged) {
    this.graph = graph;
    this.plans = plans;
    this.theme = theme;
    /** The graph's node for each state. */
    this.places = boards.places.map(([place]) => place);

    /** @param {import("./data.js").Plan} plan */
    const fit = ({ bounds }) => Math.min(width / bounds[2], height / bounds[3]);
    this.plan = plans.ways.reduce((best, other) => (fit(other) > fit(best) ? other : best));
    const [left, top, across, down] = this.plan.bounds;
    this.isSmall = fit(this.plan) < (0.85 * READABLE_FONT) / PLAN_FONT;
    const scale = this.isSmall && isEnlarged ? READABLE_FONT / PLAN_FONT : Math.min(fit(this.plan), (1.3 * theme.rem) / PLAN_FONT);
    if (scale > fit(this.plan)) this.size = [Math.max(width - SCROLL_BAR, across * scale), Math.max(height - SCROLL_BAR, down * scale)];
    const room = this.size ?? [width, height];
    this.view = new DOMMatrix([scale, 0, 0, scale, room[0] / 2 - (left + across / 2) * scale, room[1] / 2 - (top + down / 2) * scale]);

    const centres = this.places.map((place) => this.plan.nodes[place]).map(([x, y, w, h]) => this.view.transformPoint({ x: x + w / 2, y: y + h / 2 }));
    this.spots = { x: Float32Array.from(centres, ({ x }) => x), y: Float32Array.from(centres, ({ y }) => y), states: [...this.places.keys()] };
    this.reach = 0.6 * scale * Math.max(...this.plan.nodes.flatMap((area) => area.slice(2)));
  }

  /**
   * The cheapest edge from one state to another, which is the one that a path takes.
   * @param {number[]} states
   */
  edgeOf(states) {
    const { edges, directed } = this.graph;
    const [from, to] = states.map((state) => this.places[state]);
    const joining = edges.filter(([a, b]) => (a === from && b === to) || (!directed && a === to && b === from));
    return edges.indexOf(joining.sort((a, b) => a[2] - b[2])[0]);
  }

  /**
   * @param {Pen} pen
   * @param {Search} search
   * @param {number} ringed
   */
  draw(pen, search, ringed) {
    const { theme, plan, view } = this;
    pen.transform(view.a, 0, 0, view.d, view.e, view.f);
    /** @type {Map<number, [string, number]>} The colour and width of the edges that stand out. */
    const styles = new Map();
    for (const node of search.nodeOf) {
      if (node === NONE || search.parent[node] === NONE) continue;
      const [ends, mark] = search.isBackward[node] ? [[node, search.parent[node]], BACK_EXPANDED] : [[search.parent[node], node], EXPANDED];
      styles.set(this.edgeOf(ends.map((end) => search.nodes.state[end])), [theme.marks[mark], 2.6]);
    }
    const path = search.showsSolution ? search.recording.path : [];
    path.slice(1).forEach((to, index) => styles.set(this.edgeOf([path[index], to]), [theme.ink, 4.4]));
    plan.edges.forEach(([points], edge) => this.drawEdge(pen, points, styles.get(edge) ?? [theme.edge, 1.5]));

    pen.font = `600 ${PLAN_FONT - 1}px ${theme.font}`;
    plan.edges.forEach(([, [x, y]], edge) => {
      const text = this.plans.labels[edge];
      const width = pen.measureText(text).width + 4;
      Object.assign(pen, { fillStyle: theme.card }).fillRect(x - width / 2, y - PLAN_FONT / 2, width, PLAN_FONT);
      Object.assign(pen, { fillStyle: theme.ink }).fillText(text, x, y + 1);
    });
    plan.nodes.forEach((_, place) => this.drawNode(pen, search, place, this.places[ringed] === place));
  }

  /**
   * @param {Pen} pen
   * @param {import("./data.js").Point[]} points
   * @param {[string, number]} style
   */
  drawEdge(pen, points, [colour, width]) {
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: width }).beginPath();
    pen.moveTo(...points[0]);
    points.slice(1).forEach(([x, y], index) => {
      const [fromX, fromY] = points[index];
      if (this.plan.isDown) pen.bezierCurveTo(fromX, (fromY + y) / 2, x, (fromY + y) / 2, x, y);
      else pen.bezierCurveTo((fromX + x) / 2, fromY, (fromX + x) / 2, y, x, y);
    });
    pen.stroke();
    if (!this.graph.directed) return;
    const [[fromX, fromY], [x, y]] = points.slice(-2);
    const [heading, length] = [Math.atan2(y - fromY, x - fromX), 11 + width];
    pen.beginPath();
    pen.moveTo(x, y);
    for (const aside of [0.45, -0.45]) pen.lineTo(x - length * Math.cos(heading + aside), y - length * Math.sin(heading + aside));
    pen.fill();
  }

  /**
   * @param {Pen} pen
   * @param {Search} search
   * @param {number} place
   * @param {boolean} isRinged
   */
  drawNode(pen, search, place, isRinged) {
    const { theme } = this;
    const [x, y, width, height] = this.plan.nodes[place];
    const state = this.places.indexOf(place);
    const [mark, node] = [search.marks[state] ?? UNSEEN, search.nodeOf[state]];
    const isInFrontier = mark === FRONTIER || mark === BACK_FRONTIER;
    /** @param {number} margin */
    const outline = (margin) => {
      pen.beginPath();
      pen.roundRect(x - margin, y - margin, width + 2 * margin, height + 2 * margin, (isInFrontier ? 1 : 9) + margin);
    };
    outline(0);
    Object.assign(pen, { fillStyle: mark === CUT_OFF ? theme.card : theme.marks[mark] }).fill();
    if (mark === CUT_OFF) Object.assign(pen, { strokeStyle: theme.marks[mark], lineWidth: 2.5 }).stroke();
    if (isRinged) {
      outline(3.5);
      Object.assign(pen, { strokeStyle: theme.ring, lineWidth: 2.8 }).stroke();
    }

    const estimate = search.recording.estimates[place] ?? null;
    const note = mark !== UNSEEN ? noteOf(search, node) : estimate === null ? "" : `h ${number(estimate)}`;
    const lines = this.plans.names[place];
    const first = y + height / 2 + 1 - ((lines.length - Number(note === "")) * PLAN_LINE) / 2;
    pen.fillStyle = mark === EXPANDED || mark === BACK_EXPANDED ? "#ffffff" : isInFrontier ? "#141b26" : theme.ink;
    pen.font = `700 ${PLAN_FONT}px ${theme.font}`;
    lines.forEach((line, row) => pen.fillText(line.trimEnd(), x + width / 2, first + row * PLAN_LINE, width - 6));
    pen.font = `${PLAN_FONT - 2}px ${theme.font}`;
    pen.fillText(note, x + width / 2, first + lines.length * PLAN_LINE, width - 4);

    const tag = isInFrontier ? search.tagOf(node) : mark === CUT_OFF ? "cut off" : "";
    const roles = [state === 0 && "start", this.graph.goals.includes(place) && "goal"].filter(Boolean).join(", ");
    this.drawTag(pen, roles, x, y - 2);
    this.drawTag(pen, tag, x, y + height + 3);
  }

  /**
   * @param {Pen} pen
   * @param {string} text
   * @param {number} x
   * @param {number} y
   */
  drawTag(pen, text, x, y) {
    if (text === "") return;
    pen.font = `700 10px ${this.theme.font}`;
    const width = pen.measureText(text).width + 8;
    pen.beginPath();
    pen.roundRect(x - 5, y - 6.5, width, 13, 6);
    Object.assign(pen, { fillStyle: this.theme.ink }).fill();
    Object.assign(pen, { fillStyle: this.theme.card }).fillText(text, x - 5 + width / 2, y + 0.5);
  }
}

/**
 * The numbers under a name: those that the algorithm looks at.
 * @param {Search} search
 * @param {number} node
 */
function noteOf({ nodes, result }, node) {
  const [g, h] = [nodes.g[node], nodes.h[node]];
  if (result.heuristic === null) return `g ${number(g)}`;
  if (result.algorithm === "greedy") return `h ${number(h)}`;
  if (nodes.f) return result.heuristic === "zero" ? `g ${number(g)}` : `f ${number(nodes.f[node])}`;
  if (result.weight !== undefined) return `${number(g)}+${result.weight}×${number(h)}`;
  return `${number(g)}+${number(h)}=${number(g + h)}`;
}
