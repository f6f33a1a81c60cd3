// A small graph, with its costs and estimates, where `layouts.rs` has put them.

import { NONE } from "./data.js";
import { BACK_EXPANDED, BACK_FRONTIER, CUT_OFF, DROPPED, EXPANDED, FRONTIER, UNSEEN } from "./search.js";
import { number } from "./words.js";

/** @typedef {import("./data.js").Point} Point */
/** @typedef {import("./data.js").Plan} Plan */

/** A plan's font size and line height. */
const [PLAN_FONT, PLAN_LINE] = [14, 14];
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

    /** @param {Plan} plan */
    const fit = ({ bounds }) => Math.min(width / bounds[2], height / bounds[3]);
    // A plan is good enough if its font is large, or nearly as large as any plan's. One that is a strip is a last resort.
    const large = ((plans.hasPositions ? 1 : 1.25) * theme.rem) / PLAN_FONT;
    const isStrip = (/** @type {Plan} */ { bounds }) => !plans.hasPositions && Math.abs(Math.log2((bounds[2] * height) / (bounds[3] * width))) > 1;
    /** @param {Plan[]} all */
    const enough = (all) => {
      const good = all.filter((one) => fit(one) >= Math.min(large, 0.96 * Math.max(...all.map(fit))));
      return good.find((one) => !isStrip(one)) ?? good[0];
    };
    const withSums = enough(plans.ways.filter((one) => !one.isBrief));
    const plan = PLAN_FONT * fit(withSums) >= READABLE_FONT ? withSums : enough(plans.ways);
    const [left, top, across, down] = plan.bounds;
    this.isSmall = fit(plan) < (0.85 * READABLE_FONT) / PLAN_FONT;
    const scale = this.isSmall && isEnlarged ? READABLE_FONT / PLAN_FONT : Math.min(fit(plan), (1.4 * theme.rem) / PLAN_FONT);
    if (scale > fit(plan)) this.size = [Math.max(width - SCROLL_BAR, across * scale), Math.max(height - SCROLL_BAR, down * scale)];
    const room = this.size ?? [width, height];

    // The nodes move apart to fill the room, and keep their size. Positions keep most of their shape.
    const spare = [room[0] / scale / across, room[1] / scale / down];
    const [wider, taller] = spare.map((one) => Math.min(one, (plans.hasPositions ? 1.25 : 2) * Math.min(...spare), 3));
    /** @type {(point: number[]) => Point} */
    const spread = ([x, y]) => [(x - left - across / 2) * wider, (y - top - down / 2) * taller];
    /** @type {Plan} */
    this.plan = {
      ...plan,
      nodes: plan.nodes.map(([x, y, w, h]) => areaAt(spread([x + w / 2, y + h / 2]), w, h)),
      edges: plan.edges.map(([curve, label]) => [curve.map(spread), spread(label)]),
    };
    this.arrows = graph.directed ? this.plan.edges.map(([curve], edge) => arrowOf(curve, this.plan.nodes[graph.edges[edge][1]])) : [];
    this.view = new DOMMatrix([scale, 0, 0, scale, room[0] / 2, room[1] / 2]);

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
    plan.edges.forEach((_, edge) => this.drawEdge(pen, edge, styles.get(edge) ?? [theme.edge, 1.8]));

    pen.font = `600 ${PLAN_FONT - 2}px ${theme.font}`;
    const labels = plan.edges.map(([, at], edge) => {
      const text = this.plans.labels[edge];
      const area = areaAt(at, pen.measureText(text).width + 2, PLAN_FONT - 2);
      Object.assign(pen, { fillStyle: theme.card }).fillRect(...area);
      Object.assign(pen, { fillStyle: theme.ink }).fillText(text, at[0], at[1] + 1);
      return area;
    });
    const tags = plan.nodes.map((_, place) => this.drawNode(pen, search, place, this.places[ringed] === place));
    const taken = [...plan.nodes, ...labels];
    tags.forEach((texts, place) => texts.forEach((text) => this.drawTag(pen, text, plan.nodes[place], taken)));
  }

  /**
   * @param {Pen} pen
   * @param {number} edge
   * @param {[string, number]} style
   */
  drawEdge(pen, edge, [colour, width]) {
    const [[first, ...others]] = this.plan.edges[edge];
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: width }).stroke(new Path2D(`M${first}C${others}`));
    if (!this.graph.directed) return;
    const [[x, y, heading], length] = [this.arrows[edge], 10 + width];
    pen.beginPath();
    pen.moveTo(x, y);
    for (const aside of [0.45, -0.45]) pen.lineTo(x - length * Math.cos(heading + aside), y - length * Math.sin(heading + aside));
    pen.fill();
  }

  /**
   * Returns its tags, which are drawn above all nodes.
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
    const note = mark !== UNSEEN ? noteOf(search, node, this.plan.isBrief) : estimate === null ? "" : `h ${number(estimate)}`;
    const lines = this.plans.names[place];
    const first = y + height / 2 + 1 - ((lines.length - Number(note === "")) * PLAN_LINE) / 2;
    pen.fillStyle = mark === EXPANDED || mark === BACK_EXPANDED ? "#ffffff" : isInFrontier ? "#141b26" : theme.ink;
    pen.font = `700 ${PLAN_FONT}px ${theme.font}`;
    lines.forEach((line, row) => pen.fillText(line.trimEnd(), x + width / 2, first + row * PLAN_LINE, width - 6));
    pen.font = `${PLAN_FONT - 2}px ${theme.font}`;
    pen.fillText(note, x + width / 2, first + lines.length * PLAN_LINE, width - 4);

    const tag = isInFrontier ? search.tagOf(node) : mark === CUT_OFF || mark === DROPPED ? search.lossOf(node) : "";
    const roles = [state === 0 && "start", this.graph.goals.includes(place) && "goal"].filter(Boolean).join(", ");
    return [roles, tag].filter(Boolean);
  }

  /**
   * Draws `text` at the corner of `node` where it covers the least of `taken`, and adds its area to those.
   * @param {Pen} pen
   * @param {string} text
   * @param {number[]} node
   * @param {number[][]} taken
   */
  drawTag(pen, text, [x, y, across, down], taken) {
    pen.font = `700 10px ${this.theme.font}`;
    const width = pen.measureText(text).width + 8;
    const spots = [-5, 8, 16].flatMap((out) => [y - 4, y + down + 4].flatMap((level) => [x + width / 2 - 10 - out, x + across - width / 2 + 10 + out].map((at) => areaAt([at, level], width, 12))));
    const [left, right] = [-this.view.e / this.view.a, this.view.e / this.view.a];
    /** @param {number[]} area */
    const covered = (area) => taken.reduce((sum, other) => sum + (other[0] === x && other[1] === y ? 0 : sharedArea(area, other)), area[0] < left || area[0] + width > right ? 1000 : 0);
    const area = spots.reduce((best, other) => (covered(other) < covered(best) ? other : best));
    taken.push(area);
    pen.beginPath();
    pen.roundRect(...area, 6);
    Object.assign(pen, { fillStyle: this.theme.ink }).fill();
    Object.assign(pen, { fillStyle: this.theme.card }).fillText(text, area[0] + width / 2, area[1] + 6.5);
  }
}

/** @type {(centre: Point, width: number, height: number) => [number, number, number, number]} */
const areaAt = ([x, y], width, height) => [x - width / 2, y - height / 2, width, height];

/** @type {(one: number[], other: number[]) => number} */
function sharedArea(one, other) {
  const [across, down] = [0, 1].map((axis) => Math.max(0, Math.min(one[axis] + one[axis + 2], other[axis] + other[axis + 2]) - Math.max(one[axis], other[axis])));
  return across * down;
}

/**
 * The x, the y and the heading of the arrow with which `curve` enters its last node.
 * @param {Point[]} curve
 * @param {number[]} node
 */
function arrowOf(curve, node) {
  const [a, b, c, d] = curve.slice(-4);
  const back = Array.from({ length: 401 }, (_, step) => {
    const [s, t] = [step / 400, 1 - step / 400];
    return /** @type {Point} */ ([0, 1].map((axis) => s ** 3 * a[axis] + 3 * s * s * t * b[axis] + 3 * s * t * t * c[axis] + t ** 3 * d[axis]));
  });
  const outside = back.slice(back.findIndex((point) => sharedArea(areaAt(point, 0.1, 0.1), node) === 0));
  const [x, y] = outside[0];
  const tail = outside.find((point) => Math.hypot(point[0] - x, point[1] - y) > 10) ?? a;
  return [x, y, Math.atan2(y - tail[1], x - tail[0])];
}

/**
 * The numbers under a name: those that the algorithm looks at.
 * @param {Search} search
 * @param {number} node
 * @param {boolean} isBrief Whether there is no room for a sum.
 */
function noteOf(search, node, isBrief) {
  const { nodes, result } = search;
  const [g, h] = [nodes.g[node], nodes.h[node]];
  if (result.heuristic === null) return `g ${number(g)}`;
  if (search.recording.byEstimate) return `h ${number(h)}`;
  if (search.isBidirectional && result.heuristic === "zero") return `g ${number(g)}`;
  if (isBrief || nodes.f) return `f ${number(search.f(node))}`;
  if (result.weight !== undefined) return `${number(g)}+${result.weight}×${number(h)}`;
  return `${number(g)}+${number(h)}=${number(g + h)}`;
}
