// The gallery: example puzzles, each with two methods to compare. A course lists its own in `gallery.json`.

import { element, find, write } from "#page/dom.js";
import { button } from "./controls.js";
import { quick } from "./engine.js";
import { jsonIn, puzzleIn, textOf } from "./folder.js";
import { fileOfGame, gameFileOf, methodsIn, PLAIN } from "./formats.js";
import { withExample } from "./game-code.js";
import { GAMES } from "./games/index.js";
import { openNew } from "./items.js";
import { stemOf } from "./saving.js";
import { messageOf, showError } from "./status.js";

/** @typedef {import("./games/index.js").Card} Card */

const KEYS = ["game", "puzzle", "title", "about", "methods", "picture"];

let isFilled = false;

export function openGallery() {
  find("#gallery", HTMLDialogElement).showModal();
  if (isFilled) return;
  isFilled = true;
  const own = Object.values(GAMES).flatMap((game) => game.gallery ?? []);
  const show = (/** @type {Card[]} */ all) => find("#cards", HTMLElement).replaceChildren(...all.map(cardOf));
  write("#gallery .fault", "");
  ofTheCourse().then(({ cards, builtIn }) => show([...cards, ...(builtIn ? own : [])]), (error) => {
    isFilled = false;
    write("#gallery .fault", `The course's gallery could not be read. ${messageOf(error)}`);
    show(own);
  });
}

/** @param {Card} card */
function cardOf({ title, about, methods: pair, picture, ...puzzle }) {
  /** @type {Source} */
  const source = { ...PLAIN, ...puzzle };
  const methods = methodsIn(pair);
  // The code comes from the same place as the page.
  const gameRan = source.files[gameFileOf(source)] ?? null;
  const card = button("", () => {
    find("#gallery", HTMLDialogElement).close();
    const open = (/** @type {Source} */ whole) => openNew({ gameRan, ...whole, methods, rules: {} });
    if (source.text === "") withExample({ ...source, gameRan }).then(open).catch(showError);
    else open(source);
  });
  const image = Object.assign(element("img"), { alt: "" });
  // Drawing a game in Python would download Python.
  if (picture || gameRan !== null) image.src = picture ?? "icon.svg";
  else quick.ask("figure", { source }).then((svg) => (image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`), showError);
  card.append(image, element("b", "", title), element("span", "soft", about));
  return card;
}

/** @returns {Promise<{cards: Card[], builtIn: boolean}>} */
async function ofTheCourse() {
  const list = jsonIn("gallery.json", await textOf("gallery.json"));
  const { cards, "built-in": builtIn = true, ...others } = list ?? {};
  if (!Array.isArray(cards) || typeof builtIn !== "boolean" || Object.keys(others).length > 0) {
    throw new Error('the file gallery.json must have a list of "cards", and may have "built-in": false');
  }
  return { cards: await Promise.all(cards.map(courseCard)), builtIn };
}

/** @type {(entry: any, at: number) => Promise<Card>} */
async function courseCard(entry, at) {
  const where = `card ${at + 1} of gallery.json`;
  const odd = Object.entries(entry ?? {}).find(([key, value]) => !KEYS.includes(key) || typeof value !== "string");
  if (odd) throw new Error(`${where} has "${odd[0]}"; it may have ${KEYS.join(", ")}, each as text`);
  const { game = "", puzzle = "", methods = "bfs astar", about = "", picture } = entry ?? {};
  if (fileOfGame(game) === "" && puzzle === "") throw new Error(`${where} needs a "puzzle", or a "game" that is a .py or a .psvn file`);
  if (methodsIn(methods).length !== 2) throw new Error(`${where} needs two "methods", such as "bfs astar:gap"`);
  const read = await puzzleIn(puzzle, game);
  const title = entry.title ?? stemOf(read.name || fileOfGame(read.game));
  return { ...read, title, about, methods, picture, name: read.name || title };
}
