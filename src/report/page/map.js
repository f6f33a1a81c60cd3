// A search drawn on its map.

import { drawDots, drawRing, drawRoute, pixelOf, Raster } from "./marks.js";

/** Of a map that is larger than this each way, only the part that matters is shown. */
const LARGEST_WHOLE_MAP = 64;
/** Smaller cells are filled, and larger ones get a dot. */
const SMALLEST_DOTTED_CELL = 11;

/**
 * @param {MapScenery} map
 * @param {Boards} boards
 * @param {Frame} frame
 * @returns {Stage}
 */
export function mapStage(map, boards, { width, height, theme }) {
  const [[firstRow, rows], [firstCol, cols]] = [extent(map, boards, 0), extent(map, boards, 1)];
  const fitting = Math.min((width - theme.rem) / cols, (height - theme.rem) / rows, theme.rem * 3.5);
  const cell = fitting < 4 ? fitting : Math.floor(fitting);
  const [left, top] = [Math.round((width - cols * cell) / 2), Math.round((height - rows * cell) / 2)];
  const isDotted = cell >= SMALLEST_DOTTED_CELL;

  const raster = new Raster(cols, rows, theme);
  const [wall, ground] = [theme.wall, isDotted ? theme.tray : theme.marks[0]].map(pixelOf);
  // The more a cell of terrain costs, the closer its colour is to that of a wall.
  const costs = boards.terrain?.split("\n").map((line) => line.trim().split(/ +/).map((word) => Number(word.replace(/\D/g, ""))));
  const highestCost = costs?.flat().reduce((a, b) => Math.max(a, b), 1) ?? 1;
  /** @param {number} cost */
  const shade = (cost) => {
    const [from, to] = [ground, wall].map((pixel) => new Uint8Array(Uint32Array.of(pixel).buffer));
    return new Uint32Array(from.map((part, at) => part + (0.55 * cost * (to[at] - part)) / highestCost).buffer)[0];
  };
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const open = costs ? shade(costs[firstRow + row][firstCol + col]) : ground;
      raster.pixels[row * cols + col] = map.rows[firstRow + row][firstCol + col] === "#" ? wall : open;
    }
  }

  /** @param {number[]} place */
  const centre = ([row, col]) => [left + (col - firstCol + 0.5) * cell, top + (row - firstRow + 0.5) * cell];
  const states = [...boards.places.keys()];
  const spots = { x: new Float32Array(states.length), y: new Float32Array(states.length), states };
  const cellOf = Int32Array.from(boards.places, ([row, col]) => (row - firstRow) * cols + col - firstCol);
  boards.places.forEach((place, state) => ([spots.x[state], spots.y[state]] = centre(place)));
  const badge = Math.max(cell * 0.45, theme.rem * 0.6);

  /**
   * @param {Pen} pen
   * @param {string} letter
   * @param {number[]} place
   */
  function drawEnd(pen, letter, place) {
    const [x, y] = centre(place);
    pen.beginPath();
    pen.arc(x, y, badge, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: theme.ink }).fill();
    Object.assign(pen, { fillStyle: theme.card, font: `700 ${badge * 1.35}px ${theme.font}` });
    pen.fillText(letter, x, y + badge * 0.08);
  }

  return {
    spots,
    cells: { left: left - firstCol * cell, top: top - firstRow * cell, cell },
    reach: Math.max(cell * 0.7, theme.rem * 0.6),
    draw(pen, search, ringed) {
      if (!isDotted) raster.mark(states, cellOf, search.marks);
      raster.draw(pen, left, top, cell);
      if (isDotted) {
        const seen = states.filter((state) => search.marks[state] > 0);
        drawDots(pen, { ...spots, states: seen }, search.marks, cell * (costs ? 0.27 : 0.37), theme);
      }
      drawRoute(pen, spots, search, Math.max(cell * 0.37, 2), theme);
      drawEnd(pen, "S", boards.places[0]);
      drawEnd(pen, "G", map.goal);
      drawRing(pen, spots, ringed, badge * 1.25, theme);
    },
  };
}

/**
 * The first row (axis 0) or column (axis 1) to show, and how many.
 * @param {MapScenery} map
 * @param {Boards} boards
 * @param {0 | 1} axis
 */
function extent(map, boards, axis) {
  const size = axis === 0 ? map.rows.length : map.rows[0].length;
  if (size <= LARGEST_WHOLE_MAP) return [0, size];
  let [low, high] = [map.goal[axis], map.goal[axis]];
  for (const place of boards.places) {
    [low, high] = [Math.min(low, place[axis]), Math.max(high, place[axis])];
  }
  const border = 4 + Math.ceil((high - low) / 20);
  const first = Math.max(0, low - border);
  return [first, Math.min(size, high + border + 1) - first];
}
