// A space of boards, drawn from left to right by moves from the start. Every state has a cell of
// its own, so the area that a search covers is the work that it did.

import { NONE } from "./data.js";
import { drawDots, drawRing, drawRoute, Raster } from "./marks.js";
import { number } from "./words.js";

/** @typedef {import("./layers.js").Layer} Layer */

/** Smaller cells are pixels, not dots. */
const SMALLEST_DOT = 6;
const MOST_STATES_WITH_EDGES = 1200;

/**
 * @param {Layer[]} layers
 * @param {number} stateCount
 * @param {Frame} frame
 * @returns {Stage}
 */
export function spaceStage(layers, stateCount, { width, height, theme }) {
  const margin = Math.round(theme.rem * 0.8);
  const room = { width: width - 2 * margin, height: height - margin - theme.rem * 2.6 };
  const { cell, bands } = fitBands(layers, room, theme.rem * 1.8);
  const isDense = cell < SMALLEST_DOT;
  const radius = cell * (bands.every((band) => band.cols === 1) ? 0.46 : 0.38);
  const [cols, rows] = [room.width, room.height].map((size) => Math.ceil(size / cell) + 1);
  const raster = isDense ? new Raster(cols, rows, theme) : null;

  const states = layers.flatMap((layer) => layer.states);
  const spots = { x: new Float32Array(stateCount), y: new Float32Array(stateCount), states };
  const cellOf = new Int32Array(stateCount);
  const gap = (room.width - bands.reduce((sum, band) => sum + band.width, 0)) / bands.length;
  let left = 0;
  const middles = bands.map((band, index) => {
    const middle = left + (band.width + gap) / 2;
    const pitch = isDense ? cell : Math.max(cell, Math.min(band.height / band.rows, 4 * cell));
    const [x, y] = [middle - (band.cols * cell) / 2, (room.height - band.rows * pitch) / 2];
    const [firstCol, firstRow] = [Math.round(x / cell), Math.round(y / cell)];
    layers[index].states.forEach((state, place) => {
      const [col, row] = [place % band.cols, Math.floor(place / band.cols)];
      cellOf[state] = (firstRow + row) * cols + firstCol + col;
      spots.x[state] = margin + (isDense ? firstCol * cell : x) + (col + 0.5) * cell;
      spots.y[state] = margin + (isDense ? firstRow * cell : y) + (row + 0.5) * pitch;
    });
    left += band.width + gap;
    return margin + middle;
  });

  /** @param {Pen} pen */
  function drawAxis(pen) {
    Object.assign(pen, { font: `${theme.rem * 0.85}px ${theme.font}`, fillStyle: theme.soft });
    let free = -Infinity;
    layers.forEach(({ depth }, index) => {
      const half = pen.measureText(number(depth)).width / 2;
      const isRound = layers.length < 40 || index % 5 === 0;
      if (!isRound || middles[index] - half < free || middles[index] + half > width) return;
      pen.fillText(number(depth), middles[index], height - theme.rem * 1.7);
      free = middles[index] + half + theme.rem * 0.6;
    });
    pen.fillText("moves from the start", width / 2, height - theme.rem * 0.55);
  }

  return {
    spots,
    reach: Math.max(cell, theme.rem * 1.2),
    draw(pen, search, ringed) {
      drawAxis(pen);
      if (raster === null) {
        if (states.length <= MOST_STATES_WITH_EDGES) drawTree(pen, spots, search, theme.edge);
        drawDots(pen, spots, search.marks, radius, theme);
      } else {
        raster.mark(states, cellOf, search.marks);
        raster.draw(pen, margin, margin, cell);
        // The solution's line would hide all that a good heuristic explores, so that is drawn larger.
        const few = search.nodes.state.length < states.length / 20 ? [...new Set(search.nodes.state)] : [];
        drawDots(pen, { ...spots, states: few.filter((state) => search.marks[state] > 0) }, search.marks, theme.rem * 0.36, theme);
      }
      drawRoute(pen, spots, search, radius, theme);
      drawRing(pen, spots, ringed, radius * 1.7, theme);
    },
  };
}

/**
 * The largest cell with which every layer's band fits. A fuller layer is both taller and wider.
 * @param {Layer[]} layers
 * @param {{width: number, height: number}} room
 * @param {number} largest
 */
function fitBands(layers, room, largest) {
  const fullest = Math.max(...layers.map((layer) => layer.states.length));
  // A tree is clearest with one column a layer, so dots shrink somewhat to allow that.
  const inOneColumn = room.height / (fullest + 1);
  const narrowest = (0.3 * room.width) / layers.length;
  for (let cell = inOneColumn > largest / 3 ? Math.min(largest, inOneColumn) : largest; ; cell *= 0.96) {
    const bands = layers.map(({ states }) => {
      const height = room.height * (states.length / fullest) ** 0.33;
      const cols = Math.ceil(states.length / Math.max(1, Math.floor(height / cell)));
      const rows = Math.ceil(states.length / cols);
      return { height, cols, rows, width: Math.max((cols + (cell < SMALLEST_DOT ? 0 : 0.3)) * cell, narrowest) };
    });
    const fits = bands.reduce((sum, band) => sum + band.width, 0) <= room.width;
    if (fits || cell < 0.1) return { cell, bands };
  }
}

/**
 * A line from each state that the search has reached to its parent.
 * @param {Pen} pen
 * @param {import("./marks.js").Spots} spots
 * @param {Search} search
 * @param {string} colour
 */
function drawTree(pen, { x, y, states }, search, colour) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: states.length > 50 ? 1 : 2, globalAlpha: states.length > 300 ? 0.4 : 0.9 });
  for (const state of states) {
    const node = search.nodeOf[state];
    if (node === NONE || search.parent[node] === NONE) continue;
    const parent = search.nodes.state[search.parent[node]];
    pen.beginPath();
    pen.moveTo(x[parent], y[parent]);
    pen.lineTo(x[state], y[state]);
    pen.stroke();
  }
  pen.globalAlpha = 1;
}
