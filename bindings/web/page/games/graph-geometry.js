// Where the graph editor draws things. A position is the file's, with y upwards. A point is the editor's, with y downwards.

/** @typedef {[number, number]} Point */

/** The editor's size, in units that are about a pixel. */
export const [WIDTH, HEIGHT] = [280, 250];
const BORDER = 10;

/**
 * The centre of `points`, and half their extent each way. No difference of two halves overflows.
 * @param {Point[]} points
 */
function extentOf(points) {
  const ranges = [0, 1].map((axis) => points.map((point) => point[axis] / 2)).map((all) => [Math.min(...all), Math.max(...all)]);
  return { centre: ranges.map(([least, most]) => least + most), half: ranges.map(([least, most]) => most - least) };
}

/**
 * `value` with as many digits as a `unit` can show.
 * @type {(value: number, unit: number) => number}
 */
function rounded(value, unit) {
  const step = 10 ** Math.floor(Math.log10(unit));
  return Number((Math.round(value / step) * step).toPrecision(15)) || 0;
}

/**
 * A position for each of `names`. A node that has none in the file is where the engine draws it.
 * @param {string[]} names
 * @param {Record<string, Point>} inFile
 * @param {Map<string, Point>} drawnAt
 * @returns {Map<string, Point>}
 */
export function positionsOf(names, inFile, drawnAt) {
  const drawn = (/** @type {string} */ name) => drawnAt.get(name) ?? [0, 0];
  const placed = names.filter((name) => Object.hasOwn(inFile, name));
  const [to, from] = [extentOf(placed.map((name) => inFile[name])), extentOf(placed.map(drawn))];
  const scale = placed.length === 1 ? 1 : Math.max(...to.half) / Math.max(...from.half);
  // Positions that are all the same say nothing, and the engine ignores them too.
  const hasScale = placed.length > 0 && scale > 0;
  /** @param {string} name */
  const converted = (name) => drawn(name).map((value, axis) => (hasScale ? rounded(to.centre[axis] + (value - from.centre[axis]) * scale, scale) : Math.round(value)));
  return new Map(names.map((name) => [name, hasScale && placed.includes(name) ? inFile[name] : /** @type {Point} */ (converted(name))]));
}

/** The part of the plane that the editor shows. */
export class Viewport {
  /** @param {Point[]} positions */
  constructor(positions) {
    const { centre, half } = extentOf(positions);
    this.centre = centre;
    /** The length of one of the editor's units. */
    this.unit = Math.max(half[0] / (0.42 * WIDTH), half[1] / (0.4 * HEIGHT)) || 1;
  }

  /** @type {(position: Point) => Point} */
  pointOf([x, y]) {
    return [WIDTH / 2 + (x - this.centre[0]) / this.unit, HEIGHT / 2 - (y - this.centre[1]) / this.unit];
  }

  /** @type {(point: Point) => Point} A point outside the editor counts as the nearest one inside. */
  positionOf(point) {
    const [x, y] = [WIDTH, HEIGHT].map((side, axis) => Math.min(Math.max(point[axis], BORDER), side - BORDER) - side / 2);
    return [rounded(this.centre[0] + x * this.unit, this.unit), rounded(this.centre[1] - y * this.unit, this.unit)];
  }

  /**
   * Whether `positions` are all inside, and not much smaller than it.
   * @param {Point[]} positions
   */
  suits(positions) {
    const isInside = (/** @type {Point} */ [x, y]) => Math.min(x, y, WIDTH - x, HEIGHT - y) > BORDER - 1;
    return positions.every((position) => isInside(this.pointOf(position))) && new Viewport(positions).unit > this.unit / 2;
  }
}

/** @type {(one: number[], other: number[]) => number} */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/**
 * An edge's path, with its middle and its direction there in degrees. It bends around a node that is in its way.
 * @param {Point} from
 * @param {Point} to
 * @param {number} lane How far to its left it is, among the edges between the same nodes.
 * @param {Point[]} nodes
 */
export function curveOf(from, to, lane, nodes) {
  const [[x, y], length] = [from, distance(from, to)];
  if (length === 0) {
    const reach = 30 + 14 * lane;
    return { path: `M${from}C${x - reach} ${y - reach} ${x + reach} ${y - reach} ${to}`, middle: [x, y - 0.75 * reach], angle: 0 };
  }
  const [cos, sin] = [(to[0] - x) / length, (to[1] - y) / length];
  const isInTheWay = (/** @type {Point} */ node) => Math.abs((node[0] - x) * sin - (node[1] - y) * cos) < 8 && Math.max(distance(node, from), distance(node, to)) < length - 8;
  const bend = 16 * lane + (nodes.some(isInTheWay) ? 22 : 0);
  const aside = (/** @type {number} */ by) => [(x + to[0]) / 2 + by * sin, (y + to[1]) / 2 - by * cos];
  return { path: `M${from}Q${aside(2 * bend)} ${to}`, middle: aside(bend), angle: (Math.atan2(sin, cos) * 180) / Math.PI };
}

/**
 * The side of each node on which its name covers the least.
 * @param {[string, Point][]} nodes
 */
export function sidesOf(nodes) {
  /** Each as its centre and half its size. */
  const taken = nodes.map(([, [x, y]]) => [x, y, 7, 7]);
  /** @type {(one: number[], other: number[]) => number} */
  const shared = (one, other) => [0, 1].reduce((area, axis) => area * Math.max(0, one[axis + 2] + other[axis + 2] - Math.abs(one[axis] - other[axis])), 1);
  return nodes.map(([name, [x, y]]) => {
    const half = 3 * Math.min(name.length, 14);
    const sides = Object.entries({ right: [x + 8 + half, y], left: [x - 8 - half, y], below: [x, y + 14], above: [x, y - 14] }).map(([side, centre]) => {
      const area = [...centre, half, 6];
      const outside = Math.max(0, Math.abs(centre[0] - WIDTH / 2) + half - WIDTH / 2, Math.abs(centre[1] - HEIGHT / 2) + 6 - HEIGHT / 2);
      return { side, area, cost: taken.reduce((sum, other) => sum + shared(area, other), 30 * outside) };
    });
    const best = sides.reduce((one, other) => (other.cost < one.cost ? other : one));
    taken.push(best.area);
    return best.side;
  });
}
