// Puzzles to begin from, each with the two methods that it tells apart.

import { element, find } from "#page/dom.js";
import field from "../../../puzzles/field.map";
import trips from "../../../puzzles/field.map.scen";
import fifteen01 from "../../../puzzles/fifteen01.txt";
import fifteen02 from "../../../puzzles/fifteen02.txt";
import fifteen04 from "../../../puzzles/fifteen04.txt";
import graph00 from "../../../puzzles/graph00.json";
import graph01 from "../../../puzzles/graph01.json";
import klotski02 from "../../../puzzles/klotski02.txt";
import maze00 from "../../../puzzles/maze00.txt";
import maze01 from "../../../puzzles/maze01.txt";
import rushhour01 from "../../../puzzles/rushhour01.txt";
import sokoban02 from "../../../puzzles/sokoban02.xsb";
import traffic00 from "../../../puzzles/traffic00.txt";
import { button } from "./controls.js";
import { quick } from "./engine.js";
import { PLAIN } from "./formats.js";
import { complain } from "./news.js";
import { openNew } from "./pieces.js";

/** Each as its file's name and text, its methods, its title and its lesson. */
const EXHIBITS = [
  ["traffic00.txt", traffic00, "bfs astar", "Traffic Jam", "A* sees a quarter of what BFS sees."],
  ["rushhour01.txt", rushhour01, "astar:blocking astar:better", "Rush Hour", "A better heuristic saves more."],
  ["fifteen01.txt", fifteen01, "bfs astar", "The Eight Puzzle", "Small enough to follow each step."],
  ["fifteen02.txt", fifteen02, "astar:displaced astar:manhattan", "Two ways to count tiles", "Misplaced tiles against Manhattan distance."],
  ["fifteen04.txt", fifteen04, "astar:manhattan idastar:manhattan", "The Fifteen Puzzle", "IDA* trades time for memory."],
  ["klotski02.txt", klotski02, "bfs astar", "Klotski", "Where a heuristic hardly helps."],
  ["fifteen02.txt", fifteen02, "bfs bidirectional:zero", "From both ends", "Two small searches cost less than a large one."],
  ["sokoban02.xsb", sokoban02, "astar:manhattan astar:deadlocks", "Sokoban", "Knowing a dead end is half of the work."],
  ["maze01.txt", maze01, "ucs astar", "A wall on a plain", "A heuristic cannot see walls. Paint some more."],
  ["maze00.txt", maze00, "bfs dfs", "A maze", "A queue against a stack."],
  ["field.map.scen", trips, "ucs astar", "A game's map", "Diagonal moves, from a Moving AI scenario."],
  ["graph00.json", graph00, "greedy astar", "An exam graph", "Costs on edges, and estimates on nodes."],
  ["graph01.json", graph01, "astar idastar", "An inconsistent heuristic", "A* has to reopen a node."],
];

/** @param {import("./formats.js").Source} source */
async function pictureUrl(source) {
  return `data:image/svg+xml,${encodeURIComponent(await quick.ask("figure", { source }))}`;
}

export function openGallery() {
  const [dialog, exhibits] = [find("#gallery", HTMLDialogElement), find("#exhibits", HTMLElement)];
  for (const [name, text, pair, title, lesson] of exhibits.childElementCount === 0 ? EXHIBITS : []) {
    const source = { ...PLAIN, name, text, ...(text === trips && { files: { "field.map": field }, index: 2 }) };
    const methods = pair.split(" ").map((method) => method.split(":")).map(([algorithm, heuristic = ""]) => ({ algorithm, heuristic }));
    const card = button("", () => {
      dialog.close();
      openNew({ ...source, methods, rules: {} });
    });
    const image = Object.assign(element("img"), { alt: "" });
    pictureUrl(source).then((url) => (image.src = url), complain);
    card.append(image, element("b", "", title), element("span", "soft", lesson));
    exhibits.append(card);
  }
  dialog.showModal();
}
