import { cellPiece } from "#page/board.js";
import dots00 from "../../../../puzzles/dots00.lay";
import field from "../../../../puzzles/field.map";
import scenario from "../../../../puzzles/field.map.scen";
import maze00 from "../../../../puzzles/maze00.txt";
import maze01 from "../../../../puzzles/maze01.txt";
import { erase, fill, isGroundOn, wall } from "../board-editor.js";
import { pieceAt } from "../pad.js";

/** The cells of a larger map are too small to click. */
const LARGEST_SIDE = 64;

/** @type {Game} */
export const grid = {
  gallery: [
    { title: "A map with one wall", about: "The heuristic ignores walls. Paint more walls, and compare.", methods: "ucs astar", name: "maze01.txt", text: maze01 },
    { title: "A maze", about: "BFS uses a queue, and DFS uses a stack.", methods: "bfs dfs", name: "maze00.txt", text: maze00 },
    { title: "A game's map", about: "A Moving AI scenario, with diagonal moves.", methods: "ucs astar", name: "field.map.scen", text: scenario, files: { "field.map": field }, index: 2 },
    { title: "Eat all the dots", about: "A state is a position, and the dots that are left.", methods: "astar:remaining astar:mst", name: "dots00.lay", text: dots00 },
  ],
  example: ({ scenery }) => scenery === null ? [
    '{"at": [x, y], "left": [[x, y], ...], "goal": [x, y] or None}',
    "# Each dot that is left takes at least one move. Can you use the distances?",
    'return len(board["left"])',
  ] : [
    '{"at": [x, y], "goal": [x, y]}',
    '(x, y), (goal_x, goal_y) = board["at"], board["goal"]',
    "# The number of columns to the goal. Can you add the rows?",
    "return abs(x - goal_x)",
  ],
  editor({ file, options, best }, texts) {
    const lines = file.split("\n", LARGEST_SIDE + 1);
    const rows = lines.map((line) => cellsOf(line).map((cell) => (cell === "#" ? "#" : ".")).join(""));
    if (Math.max(rows.length, rows[0].length) > LARGEST_SIDE) return null;
    const ground = texts.map((text) => groundOf(text, rows)).find(Boolean);
    const editor = ground?.some((row) => row.includes("W")) ? withWater(mapEditor(file), ground) : mapEditor(file);
    const kept = { ...(best === "octile" && { neighbours: "8" }), ...(options.wall === "none" && { wall: "none" }) };
    return { ...editor, options: (tray) => ({ ...kept, ...editor.options?.(tray) }) };
  },
  rules: { neighbours: "Neighbours" },
  namedFile: /\.map$/i,
};

/** @param {string} line A row of a drawing. Only terrain has spaces or digits. */
const cellsOf = (line) => (/[\d ]/.test(line) ? line.trim().split(/ +/) : [...line]);

/**
 * A maze, or terrain. In terrain each cell has a cost, which it keeps when a wall, a dot, S or G is on it.
 * @param {string} drawing
 * @returns {BoardEditor}
 */
function mapEditor(drawing) {
  const isTerrain = /\d/.test(drawing);
  const cells = drawing.split("\n").map(cellsOf);
  /** @type {Record<string, string | undefined>} */
  const roles = { "#": "wall", S: "target", "@": "target", G: "tile", o: "goal" };
  const pieces = cells.flatMap((line, row) =>
    line.flatMap((cell, col) => (cell === "." ? [] : [cellPiece(roles[cell[0]] ? cell[0] : cell, roles[cell[0]] ?? "ground", [row, col])])),
  );
  /** @type {(letter: string) => Tool} */
  const place = (letter) => (tray, trail) => {
    const cell = trail[trail.length - 1];
    const under = pieceAt(tray, cell);
    if (under && "SG@".includes(under.label)) return tray.pieces;
    const rest = tray.pieces.filter((piece) => piece !== under && piece.label !== letter);
    const other = letter === "S" ? "G" : "S";
    return [...rest.map((piece) => (piece.label === "@" ? { ...piece, label: other } : piece)), cellPiece(letter, roles[letter] ?? "", cell)];
  };
  /** @type {Tool} */
  const paint = (tray, trail) => {
    const first = pieceAt(tray, trail[0]);
    if (first?.role === "target" || first?.role === "tile") return place(first.label === "G" ? "G" : "S")(tray, trail);
    return (first?.role === "wall" ? erase : wall)(tray, trail);
  };
  /** @type {Tool} */
  const dots = (tray, trail) => {
    const touched = trail.map((cell) => pieceAt(tray, cell));
    if (touched[0]?.role === "goal") return tray.pieces.filter((piece) => piece.role !== "goal" || !touched.includes(piece));
    return fill(tray, trail, "o", "goal");
  };
  /** @type {Tool} */
  const goal = (tray, trail) => (pieceAt(tray, trail[trail.length - 1])?.label === "G" ? tray.pieces.filter(({ label }) => label !== "G") : place("G")(tray, trail));
  /** @type {BoardEditor["tools"]} */
  const places = {
    Dots: [dots, "Drag to add dots, or from a dot to erase. A solution must visit every dot."],
    Goal: [goal, "Click a cell to put G there. Click G to remove it: a solution then ends at its last dot."],
  };
  /** @param {Tray} tray */
  const write = (tray) => {
    const costs = cells.map((line) => line.map((cell) => (isTerrain ? cell.replace(/\D/g, "") || "1" : "")));
    const made = costs.map((line) => line.map((cost) => cost || "."));
    for (const { label, role, row, col } of tray.pieces) {
      made[row][col] = role === "wall" || role === "ground" ? label : label + costs[row][col];
    }
    return made.map((line) => `${line.join(isTerrain ? " " : "")}\n`).join("");
  };
  const help = "Drag to paint walls, or from a wall to erase. Drag S or G to move it.";
  /** @type {(more: number) => Tool} */
  const addCost = (more) => (tray, trail) => tray.pieces.map((piece) => (isGroundOn(trail, piece) ? { ...piece, label: String(Math.max(1, Number(piece.label) + more)) } : piece));
  /** @type {BoardEditor["tools"]} */
  const brushes = isTerrain ? { Costlier: [addCost(1), "Drag over cells to add 1 to their cost."], Cheaper: [addCost(-1), "Drag over cells to subtract 1 from their cost."] } : {};
  return { tray: { kind: "tray", rows: cells.length, cols: cells[0].length, pieces, exit: null }, tools: { Paint: [paint, help], ...brushes, ...places }, write };
}

/**
 * The cells of the Moving AI map in `text`, if that is the map whose walls `rows` show. A scenario may have scaled it.
 * @param {string} text
 * @param {string[]} rows
 */
function groundOf(text, rows) {
  const lines = text.split(/^\W*map\W*?$/m)[1]?.split(/[\r\n]+/).map((line) => line.trim()).filter((line) => /^[.GS@OTW#]+$/.test(line));
  if (!lines?.length) return undefined;
  const cells = rows.map((row, y) => [...row].map((_, x) => lines[Math.floor((y * lines.length) / rows.length)][Math.floor((x * lines[0].length) / row.length)]));
  const isShown = (/** @type {string} */ open) => cells.every((line, y) => line.every((cell, x) => open.includes(cell) === (rows[y][x] === ".")));
  return isShown(".GS") || isShown("W") ? cells : undefined;
}

/**
 * Only a Moving AI map can hold water, so it is written as one, and its start, goal and dots as options.
 * @param {BoardEditor} editor Of the part of the map that the start is in: the ground, or the water.
 * @param {string[][]} ground
 * @returns {BoardEditor}
 */
function withWater(editor, ground) {
  const ends = editor.tray.pieces.filter(({ role }) => role !== "wall");
  const rest = ground.flatMap((line, row) =>
    line.flatMap((cell, col) => (".GS".includes(cell) || pieceAt({ ...editor.tray, pieces: ends }, [row, col]) ? [] : [cell === "W" ? cellPiece("~", "water", [row, col]) : cellPiece("#", "wall", [row, col])])),
  );
  /** @param {Tray} tray */
  const write = (tray) => {
    const walls = new Set(tray.pieces.filter(({ role }) => role === "wall").map(({ row, col }) => `${row} ${col}`));
    /** @type {(cell: string, isWall: boolean) => string} A cell that was not edited keeps its letter. */
    const letter = (cell, isWall) => (cell === "W" || "@OT#".includes(cell) === isWall ? cell : isWall ? "@" : ".");
    const lines = ground.map((line, row) => line.map((cell, col) => letter(cell, walls.has(`${row} ${col}`))).join(""));
    return `type octile\nheight ${tray.rows}\nwidth ${tray.cols}\nmap\n${lines.join("\n")}\n`;
  };
  /** @type {(tray: Tray, letter: string) => string} */
  const placeOf = ({ pieces }, letter) => pieces.filter(({ label }) => label === letter || (label === "@" && letter !== "o")).map(({ row, col }) => `${col},${row}`).join(" ");
  /** @param {Tray} tray */
  const options = (tray) => Object.fromEntries([["from", "S"], ["to", "G"], ["visit", "o"]].map(([name, letter]) => [name, placeOf(tray, letter)]).filter(([, places]) => places));
  return { ...editor, tray: { ...editor.tray, pieces: [...rest, ...ends] }, write, options };
}
