// The Edit tab: a puzzle by hand, as text, and its options.

import { element, find, write } from "#page/dom.js";
import { field, menu, onClick, withEntry } from "./controls.js";
import { generator, quick, Stopped } from "./engine.js";
import { PLAIN, sourceOf } from "./formats.js";
import { graphForm, textOf as textOfGraph } from "./graph-form.js";
import { complain, messageOf, sentence } from "./news.js";
import { Pad } from "./pad.js";
import { openNew, openStored } from "./pieces.js";
import { refill } from "./refill.js";
import { stemOf } from "./saving.js";
import { sketchOf } from "./sketch.js";
import { entryOf, listing } from "./store.js";
import { Texts } from "./texts.js";
import { change, changeCopy, changes, opened, piece, redo, redos, undo, undos, work } from "./work.js";

/** @typedef {import("./engine.js").Puzzle} Puzzle */

/** @type {Record<string, number[] | undefined>} The sides of the boards that each game can shuffle. */
const SIDES = { fifteen: [2, 3, 4, 5], traffic: [5, 6], rushhour: [5, 6] };
/** The options that a board's own text makes needless, and those that only `generate` takes. */
const [WRITTEN, NOT_READ] = [["size", "from", "to", "directed", "estimates", "form", "cost", "wall", "symbols"], ["exam", "nodes"]];

/** @type {Record<string, string | undefined>} The options that change the game, and not how its text is read. */
const RULES = { metric: "A move is", goal: "Goal", neighbours: "Neighbours" };

export class EditTab {
  /** @param {import("./engine.js").Catalog} catalog */
  constructor(catalog) {
    this.catalog = catalog;
    /** @type {import("./engine.js").Reading} */
    this.reading = { game: null, hasMore: false };
    /** The value of `opened` when that was read. */
    this.owner = 0;
    /** @type {import("./sketch.js").Sketch | null} */
    this.sketch = null;
    /** @type {string[]} The texts that hold nothing but the puzzle, so that a hand edit loses nothing of them. */
    this.bare = [];
    /** The text that Shuffle made last. */
    this.shuffled = "";
    this.tool = "";
    this.pad = new Pad(find("#edit-board", HTMLElement), "The puzzle", (trail, isDone) => this.drag(trail, isDone));
    this.texts = new Texts();
    onClick("#undo", undo);
    onClick("#redo", redo);
    onClick("#open-origin", () => openStored(entryOf(work.origin)).catch(complain));
    for (const kind of ["change", "keep"]) {
      changes.addEventListener(kind, () => {
        find("#undo", HTMLElement).ariaDisabled = String(undos.length === 0);
        find("#redo", HTMLElement).ariaDisabled = String(redos.length === 0);
      });
    }
    changes.addEventListener("open", () => ((this.tool = ""), generator.stop()));
    listing.addEventListener("change", showOrigin);
    find("#shuffle", HTMLElement).onsubmit = (submit) => (submit.preventDefault(), this.shuffle());
  }

  /** @param {import("./engine.js").Reading} reading */
  show(reading) {
    const { game: name, hasMore, puzzle, mistake } = reading;
    const game = this.catalog.games.find((one) => one.name === name);
    [this.reading, this.owner] = [reading, opened];
    this.sketch = puzzle ? sketchOf(puzzle, [work.text, ...Object.values(work.files)]) : null;
    write("#puzzle-name", work.name);
    write("#aim", game ? sentence(game.about) : "");
    write("#mistake", mistake ? explained(mistake) : "");
    showOrigin();

    const graph = puzzle?.scenery?.kind === "graph" ? graphForm(puzzle.file, (text) => this.rewrite(text)) : [];
    this.bare = [this.sketch?.write(this.sketch.tray) ?? (puzzle && graph.length > 0 ? textOfGraph(JSON.parse(puzzle.file)) : "")];
    refill(find("#graph-editor", HTMLElement), graph);
    // While the text has a slip in it, the board stays, so that the editor does not jump.
    if (puzzle || !this.texts.main.view.hasFocus) this.showTools();
    this.showOptions(game, hasMore);
    if (!this.sketch && graph.length === 0) find("#as-text", HTMLDetailsElement).open = true;
    const fileOption = game?.options.find(({ isFile }) => isFile)?.name ?? "";
    find("#add-estimates", HTMLElement).hidden = fileOption === "";
    this.texts.show(fileOption, mistake);
  }

  showTools() {
    const { sketch, reading: { puzzle } } = this;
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
    refill(find("#shuffle-settings", HTMLElement), [
      Object.assign(menu("Size", [...sizes].map((size) => [size, size.replace("x", " × ")]), now), { id: "shuffle-size" }),
      element("label", "", field("Moves", { id: "shuffle-moves", type: "number", min: "1", max: "200", value: "14", required: true }), " moves"),
    ]);
  }

  /**
   * They have the names by which messages ask for them.
   * @param {import("./engine.js").Catalog["games"][0] | undefined} game
   * @param {boolean} hasMore
   */
  showOptions(game, hasMore) {
    const known = game?.options.filter(({ name }) => !NOT_READ.includes(name)) ?? [];
    const foreign = Object.keys(work.options).filter((name) => known.every((option) => option.name !== name));
    const all = [...known.filter(({ choices, isFile }) => choices.length !== 1 && !isFile), ...foreign.map((name) => ({ name, help: "", choices: [] }))];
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
    const { tray, tools, write: textOf, options = () => ({}) } = this.sketch;
    const made = trail.length === 0 ? tray : { ...tray, pieces: tools[this.tool][0](tray, trail) };
    this.pad.show(made);
    if (!isDone) return;
    const [before, after] = [tray, made].map((one) => textOf(one) + JSON.stringify(options(one)));
    if (before !== after) this.rewrite(textOf(made), made).catch(complain);
  }

  /**
   * Takes `text` in place of the puzzle, under the same rules, unless the engine refuses it.
   * @param {string} text
   * @param {import("#page/data.js").Tray} [tray] What it should read as.
   */
  async rewrite(text, tray) {
    const { reading, sketch, owner } = this;
    const { puzzle } = reading;
    if (!puzzle) return;
    // The next drag may come before the engine's answer.
    if (sketch && tray) this.sketch = { ...sketch, tray };
    const kept = Object.entries(puzzle.options).filter(([name, value]) => !WRITTEN.includes(name) || (name === "wall" && value === "none"));
    const options = { ...(puzzle.best === "octile" && { neighbours: "8" }), ...Object.fromEntries(kept), ...(tray && sketch?.options?.(tray)) };
    /** @param {import("#page/data.js").Picture | undefined} picture */
    const targetOf = (picture) => (picture?.kind === "tray" ? picture.pieces.find(({ role }) => role === "target")?.label : undefined);
    const target = targetOf(puzzle.picture);
    const plain = { ...PLAIN, name: work.name, text, options };
    const spelledOut = { ...plain, game: puzzle.game, options: target && tray ? { ...options, target, size: `${tray.rows}x${tray.cols}` } : options };
    let mistake;
    for (const source of [plain, spelledOut]) {
      const tried = await quick.ask("read", { source });
      if (owner !== opened) return;
      if (tried.puzzle?.game === puzzle.game && targetOf(tried.puzzle.picture) === target) return this.accept(source);
      mistake = tried.mistake;
    }
    this.show(this.reading);
    write("#mistake", mistake ? `That was not done: ${mistake.message.replace(/^--(from|to) /, "")}.` : "");
  }

  /**
   * A hand edit writes the puzzle alone. If the text has more, such as comments or other puzzles, a copy is edited.
   * @param {import("./formats.js").Source} source
   */
  accept(source) {
    const squeezed = (/** @type {string} */ text) => text.replace(/\s/g, "");
    const isBare = Object.values(work.files).join("") === "" && this.bare.some((text) => squeezed(text) === squeezed(work.text));
    const isOneOfMany = this.reading.hasMore || work.index > 1;
    this.bare.push(source.text);
    if (isBare) return change({ ...source, name: work.name });
    const name = `${stemOf(work.name).replace(/ \(edited\)$/, "")}${isOneOfMany ? `, puzzle ${work.index}` : ""} (edited)`;
    changeCopy({ ...source, name, origin: piece.id });
  }

  async shuffle() {
    const [size, moves] = [find("#shuffle-size", HTMLSelectElement).value, find("#shuffle-moves", HTMLInputElement).valueAsNumber];
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const options = Object.fromEntries(Object.entries(this.reading.puzzle?.options ?? {}).filter(([name]) => ![...WRITTEN, "target"].includes(name)));
    write("#mistake", "");
    try {
      generator.stop();
      const text = `${await generator.ask("generate", { source: sourceOf(work), size, moves, seed })}\n`;
      const made = { ...PLAIN, name: `Shuffled, ${size}`, text, options };
      // One shuffle after another would fill My work with boards that nobody chose.
      if (work.isAsOpened && work.text === this.shuffled && work.turns.length === 0 && !work.predictions.some(Boolean)) change({ ...made, isAsOpened: true });
      else openNew({ ...made, drafts: { Moves: String(moves) } });
      this.shuffled = text;
    } catch (error) {
      if (!(error instanceof Stopped)) write("#mistake", `No puzzle was made. ${messageOf(error)}`);
    }
  }
}

function showOrigin() {
  find("#origin", HTMLElement).hidden = !entryOf(work.origin);
}

/** @param {import("./engine.js").Mistake} mistake */
function explained({ message, file, place }) {
  const where = [file !== work.name && file, place && `line ${place.line}, column ${place.column}`].filter(Boolean).join(", ");
  // What a browser says of any file on the disk.
  const cause = message.replace(/cannot be read: operation not supported.*/, "is not here; open it together with the puzzle's file");
  const told = sentence(where ? `${where}: ${cause}` : cause);
  // A file's name keeps its case.
  return file && file !== work.name ? `In ${file}${told.slice(file.length)}` : told;
}
