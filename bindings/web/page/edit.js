// The Edit tab: a puzzle by hand, as text, and its options.

import { element, find, write } from "#page/dom.js";
import { field, menu, onClick, refill, withEntry } from "./controls.js";
import { Editor } from "./editor.js";
import { quick, slow, Stopped } from "./engine.js";
import { graphForm } from "./graph-form.js";
import { complain, sentence } from "./news.js";
import { Pad } from "./pad.js";
import { sketchOf } from "./sketch.js";
import { change, PLAIN, sourceOf, undo, work } from "./work.js";

/** @typedef {import("./engine.js").Puzzle} Puzzle */

const MILLISECONDS_AFTER_TYPING = 300;
/** @type {Record<string, number[] | undefined>} The sides of the boards that each game can shuffle. */
const SIDES = { fifteen: [2, 3, 4, 5], traffic: [5, 6], rushhour: [5, 6] };
/** The options that a board's own text makes needless, and those that only `generate` takes. */
const [WRITTEN, NOT_READ] = [["size", "from", "to", "directed", "estimates", "form", "cost", "wall"], ["exam", "nodes"]];

/** @type {Record<string, string | undefined>} The options that change the game, and not how its text is read. */
const RULES = { metric: "A move is", goal: "Goal", neighbours: "Neighbours" };

export class EditTab {
  /** @param {import("./engine.js").Catalog} catalog */
  constructor(catalog) {
    this.catalog = catalog;
    /** @type {Puzzle | undefined} */
    this.puzzle = undefined;
    /** @type {import("./sketch.js").Sketch | null} */
    this.sketch = null;
    this.tool = "";
    this.pad = new Pad(find("#edit-board", HTMLElement), "The puzzle", (trail, isDone) => this.drag(trail, isDone));
    this.typing = 0;
    this.isAllNew = false;
    this.editor = new Editor(find("#puzzle-editor", HTMLElement), "The puzzle as text", (_, isAllNew) => {
      this.isAllNew ||= isAllNew;
      clearTimeout(this.typing);
      this.typing = setTimeout(() => this.takeText(), MILLISECONDS_AFTER_TYPING);
    });
    addEventListener("pagehide", () => this.typing && this.takeText());
    onClick("#undo", undo);
    addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
      if (key === "z" && (ctrlKey || metaKey) && !(target instanceof Element && target.closest("input, .editor"))) undo();
    });
    find("#shuffle", HTMLElement).onsubmit = (submit) => (submit.preventDefault(), this.shuffle().catch(complain));
  }

  /** The options of one puzzle would be mistakes in the next. */
  takeText() {
    const fresh = this.isAllNew ? { ...PLAIN, name: "Your puzzle" } : {};
    [this.typing, this.isAllNew] = [0, false];
    change({ ...fresh, text: this.editor.text });
  }

  /** @param {import("./engine.js").Reading} reading */
  show({ game: name, hasMore, puzzle, mistake }) {
    const game = this.catalog.games.find((one) => one.name === name);
    if (find("#puzzle-name", HTMLElement).textContent !== work.name) this.tool = "";
    this.puzzle = puzzle;
    this.sketch = puzzle ? sketchOf(puzzle) : null;
    write("#puzzle-name", work.name);
    write("#aim", game ? sentence(game.about) : "");
    if (this.typing === 0) this.editor.text = work.text;
    this.editor.mark(mistake?.file === work.name ? mistake : undefined);
    write("#mistake", mistake ? explained(mistake) : "");

    const graph = puzzle?.scenery?.kind === "graph" ? graphForm(puzzle.file, (text) => this.rewrite(text)) : [];
    refill(find("#graph-editor", HTMLElement), graph);
    // While the text has a slip in it, the board stays, so that the editor does not jump.
    if (puzzle || !this.editor.view.hasFocus) this.showTools();
    this.showOptions(game, hasMore);
    if (!this.sketch && graph.length === 0) find("#as-text", HTMLDetailsElement).open = true;
  }

  showTools() {
    const { sketch, puzzle } = this;
    const sides = SIDES[puzzle?.game ?? ""];
    find("#by-hand", HTMLElement).hidden = sketch === null;
    find("#shuffle", HTMLElement).hidden = sides === undefined;
    if (sketch === null) return;
    this.pad.show(sketch.tray);
    const names = Object.keys(sketch.tools);
    const choose = (/** @type {string} */ name) => write("#tool-help", sketch.tools[(this.tool = name)][1]);
    choose(names.includes(this.tool) ? this.tool : names[0]);
    const radios = names.map((name) => element("label", "", field(name, { type: "radio", name: "tool", checked: name === this.tool }, () => choose(name)), name));
    refill(find("#tools", HTMLElement), names.length > 1 ? radios : []);
    const now = `${sketch.tray.rows}x${sketch.tray.cols}`;
    // A goal that is written out has only one size.
    const sizes = new Set([...(/\d/.test(puzzle?.options.goal ?? "") ? [] : (sides ?? [])).map((side) => `${side}x${side}`), now]);
    find("#shuffle-size", HTMLElement).replaceChildren(...[...sizes].map((size) => new Option(size.replace("x", " × "), size, false, size === now)));
  }

  /**
   * They have the names by which messages ask for them.
   * @param {import("./engine.js").Catalog["games"][0] | undefined} game
   * @param {boolean} hasMore
   */
  showOptions(game, hasMore) {
    const known = game?.options.filter(({ name }) => !NOT_READ.includes(name)) ?? [];
    const foreign = Object.keys(work.options).filter((name) => known.every((option) => option.name !== name));
    const all = [...known.filter(({ choices }) => choices.length !== 1), ...foreign.map((name) => ({ name, help: "", choices: [] }))];
    const options = all.map(({ name, help, choices }) => {
      const [label, value] = [`--${name}`, work.options[name] ?? ""];
      /** @param {string} typed */
      const set = (typed) => change({ options: withEntry(work.options, name, typed.trim()) });
      const control = choices.length > 0 ? menu(label, [["", "default"], ...choices.map((one) => [one])], value, set) : field(label, { value }, (input) => set(input.value));
      return Object.assign(element("label", "", RULES[name] ?? label, control), { title: help });
    });
    const games = [["", game ? `recognised: ${game.name}` : "recognise it"], ...this.catalog.games.map(({ name }) => [name])];
    const index = field("--index", { type: "number", min: "1", max: "1000000", required: true, value: String(work.index) }, (input) => change({ index: input.valueAsNumber }));
    const chooser = element("label", "", "--game", menu("--game", games, work.game, (name) => change({ game: name })));
    refill(find("#choices-of-rules", HTMLElement), [
      ...(hasMore || work.index > 1 ? [element("label", "", "Puzzle in the file", index)] : []),
      ...options.filter((_, at) => all[at].name in RULES),
    ]);
    refill(find("#options", HTMLElement), [chooser, ...options.filter((_, at) => !(all[at].name in RULES))]);
  }

  /**
   * @param {import("./pad.js").Cell[]} trail
   * @param {boolean} isDone
   */
  drag(trail, isDone) {
    if (this.sketch === null) return;
    const { tray, tools, write: textOf } = this.sketch;
    const made = trail.length === 0 ? tray : { ...tray, pieces: tools[this.tool][0](tray, trail) };
    this.pad.show(made);
    if (isDone && textOf(made) !== textOf(tray)) this.rewrite(textOf(made), made);
  }

  /**
   * Takes `text` in place of the puzzle, under the same rules, unless the engine refuses it.
   * @param {string} text
   * @param {import("#page/data.js").Tray} [tray] What it should read as.
   */
  async rewrite(text, tray) {
    const { puzzle, sketch } = this;
    if (!puzzle) return;
    // The next drag may come before the engine's answer.
    if (sketch && tray) this.sketch = { ...sketch, tray };
    const options = Object.fromEntries(Object.entries(puzzle.options).filter(([name, value]) => !WRITTEN.includes(name) || (name === "wall" && value === "none")));
    if (puzzle.best === "octile") options.neighbours = "8";
    /** @param {import("#page/data.js").Picture | undefined} picture */
    const targetOf = (picture) => (picture?.kind === "tray" ? picture.pieces.find(({ role }) => role === "target")?.label : undefined);
    const target = targetOf(puzzle.picture);
    const plain = { ...PLAIN, name: work.name, text, options };
    const spelledOut = { ...plain, game: puzzle.game, options: target && tray ? { ...options, target, size: `${tray.rows}x${tray.cols}` } : options };
    let mistake;
    for (const source of [plain, spelledOut]) {
      const reading = await quick.ask("read", { source }).catch(complain);
      if (reading?.puzzle?.game === puzzle.game && targetOf(reading.puzzle.picture) === target) return change(source);
      mistake = reading?.mistake;
    }
    this.show({ game: puzzle.game, hasMore: false, puzzle });
    write("#mistake", mistake ? `That was not done: ${mistake.message}.` : "");
  }

  async shuffle() {
    const [size, moves] = [find("#shuffle-size", HTMLSelectElement).value, find("#shuffle-moves", HTMLInputElement).valueAsNumber];
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    try {
      slow.stop();
      const text = await slow.ask("generate", { source: sourceOf(), size, moves, seed });
      const options = withEntry(withEntry(this.puzzle?.options ?? {}, "size", ""), "target", "");
      change({ ...PLAIN, name: `Shuffled, ${size}`, text: `${text}\n`, options });
    } catch (error) {
      if (!(error instanceof Stopped)) write("#mistake", `None was made: ${error instanceof Error ? error.message : error}.`);
    }
  }
}

/** @param {import("./engine.js").Mistake} mistake */
function explained({ message, file, place }) {
  const where = [file !== work.name && file, place && `line ${place.line}, column ${place.column}`].filter(Boolean).join(", ");
  // What a browser says of any file on the disk.
  const cause = message.replace(/cannot be read: operation not supported.*/, "is not here; open it together with the puzzle's file");
  return sentence(where ? `${where}: ${cause}` : cause);
}
