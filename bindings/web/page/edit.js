// The Edit tab: a puzzle by hand, as text, and its options.

import { element, find, write } from "#page/dom.js";
import { targetOf } from "./board-editor.js";
import { catalog, fileOptionOf } from "./catalog.js";
import { field, menu, onClick, withEntry } from "./controls.js";
import { generator, quick, Stopped } from "./engine.js";
import { fileOfGame, gameFileOf, isPsvn, PLAIN, sourceOf } from "./formats.js";
import { gameOf, GAMES } from "./games/index.js";
import { openNew, openStored } from "./items.js";
import { Pad } from "./pad.js";
import { cancelRefill, refill } from "./refill.js";
import { stemOf } from "./saving.js";
import { messageOf, notify, sentence, showError } from "./status.js";
import { entryOf, listing } from "./store.js";
import { Texts } from "./texts.js";
import { announce, change, changeCopy, changes, item, opened, redo, redos, undo, undos, work } from "./work.js";

/** @type {Record<string, string | undefined>} The label of each option that changes a game. These options stay when the text is rewritten. */
const RULES = Object.assign({}, ...Object.values(GAMES).map((game) => game.rules));
/** @param {Puzzle | undefined} puzzle */
const rulesOf = (puzzle) => Object.fromEntries(Object.entries(puzzle?.options ?? {}).filter(([name]) => name in RULES));
/** It differs for each item and puzzle. */
const keyOfPuzzle = () => JSON.stringify([opened, { ...sourceOf(work), name: "" }]);
const OUTDATED = "That change was not made, because the puzzle had just changed.";

/** @typedef {{puzzle: Puzzle | undefined, key: string}} Base What a board or form was drawn from. Its own edits keep `key` current. */

export class EditTab {
  constructor() {
    /** @type {Reading} */
    this.reading = { game: null, hasMore: false };
    /** The key of the puzzle that was read. */
    this.key = "";
    /** @type {Base} That of the board. */
    this.base = { puzzle: undefined, key: "" };
    /** @type {BoardEditor | null} */
    this.editor = null;
    /** @type {string[]} The texts that hold nothing but the puzzle, so that editing by hand loses nothing. */
    this.bare = [];
    /** @type {Promise<unknown> | null} The last hand edit, until the engine has read it. The board or form has it already. */
    this.pending = null;
    /** The text that Shuffle made last. */
    this.shuffled = "";
    this.tool = "";
    this.pad = new Pad(find("#edit-board", HTMLElement), "The puzzle", (trail, isDone) => this.drag(trail, isDone));
    this.texts = new Texts();
    onClick("#undo", undo);
    onClick("#redo", redo);
    onClick("#open-origin", () => openStored(entryOf(work.origin)).catch(showError));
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

  /** @param {Reading} reading */
  show(reading) {
    const { game: name, about, hasMore, puzzle, mistake } = reading;
    const game = catalog.games.find((one) => one.name === name);
    const base = { puzzle, key: keyOfPuzzle() };
    [this.reading, this.key] = [reading, base.key];
    const editor = (puzzle && gameOf(puzzle.game).editor?.(puzzle, [work.text, ...Object.values(work.files)])) ?? null;
    write("#puzzle-name", work.name);
    write("#aim", (game?.about ?? about) ? sentence(game?.about ?? about ?? "") : "");
    write("#mistake", mistake ? (mistakeInPython() ?? explained(mistake)) : "");
    showOrigin();

    const form = puzzle && gameOf(puzzle.game).form?.(puzzle, (text) => this.rewrite(base, text));
    this.bare = [editor?.write(editor.tray) ?? form?.text ?? ""];
    // This reading lacks a pending edit. If it were drawn, the next edit would begin from it, and undo that one.
    if (this.pending === null) {
      if (base.key !== this.base.key && this.pad.cancel()) notify(OUTDATED);
      [this.editor, this.base] = [editor, base];
      refill(find("#puzzle-form", HTMLElement), form?.controls ?? []);
      // While the text has a mistake, the board stays, so that the text editor does not move.
      if (puzzle || !this.texts.main.view.hasFocus) this.showTools();
    }
    this.showOptions(game, hasMore);
    if (!editor && !form) find("#as-text", HTMLDetailsElement).open = true;
    const fileOption = fileOptionOf(name);
    Object.assign(find("#open-option-file", HTMLElement), { hidden: fileOption === "", textContent: `Open a file of ${fileOption}…` });
    this.texts.show(fileOption, mistake);
  }

  showTools() {
    const { editor, reading: { puzzle } } = this;
    const sides = puzzle && gameOf(puzzle.game).shuffleSides?.(puzzle);
    find("#by-hand", HTMLElement).hidden = editor === null;
    find("#shuffle", HTMLElement).hidden = sides === undefined;
    if (editor === null) return;
    this.pad.show(editor.tray);
    const names = Object.keys(editor.tools);
    const choose = (/** @type {string} */ name) => write("#tool-help", editor.tools[(this.tool = name)][1]);
    choose(names.includes(this.tool) ? this.tool : names[0]);
    const radios = names.map((name) => element("label", "", field(name, { type: "radio", name: "tool", checked: name === this.tool }, () => choose(name)), name));
    refill(find("#tools", HTMLElement), names.length > 1 ? radios : []);
    const now = `${editor.tray.rows}x${editor.tray.cols}`;
    const sizes = new Set([...(sides ?? []).map((side) => `${side}x${side}`), now]);
    refill(find("#shuffle-settings", HTMLElement), [
      Object.assign(menu("Size", [...sizes].map((size) => [size, size.replace("x", " × ")]), now), { id: "shuffle-size" }),
      element("label", "", field("Moves", { id: "shuffle-moves", type: "number", min: "1", max: "200", value: "14", required: true }), " moves"),
    ]);
  }

  /**
   * Options are labelled as on the command line, because messages use those names.
   * @param {import("./engine.js").Catalog["games"][0] | undefined} game
   * @param {boolean} hasMore
   */
  showOptions(game, hasMore) {
    const known = game?.options.filter(({ name }) => !gameOf(game.name).hiddenOptions?.includes(name)) ?? [];
    const ofOtherGames = Object.keys(work.options).filter((name) => known.every((option) => option.name !== name));
    const all = [...known.filter(({ choices, isFile }) => choices.length !== 1 && !isFile), ...ofOtherGames.map((name) => ({ name, help: "", choices: [] }))];
    const options = all.map(({ name, help, choices }) => {
      const [label, value] = [`--${name}`, work.options[name] ?? ""];
      /** @param {string} typed */
      const set = (typed) => change({ options: withEntry(work.options, name, typed.trim()) });
      const control = choices.length > 0 ? menu(label, [["", "default"], ...choices.map((one) => [one])], value, set) : field(label, { value }, (input) => set(input.value));
      return Object.assign(element("label", "", RULES[name] ?? label, control), { title: help });
    });
    const games = [["", game ? `recognised: ${game.name}` : "recognise from the text"], ...catalog.games.map(({ name }) => [name]), ...ownGames().map((name) => [name])];
    const index = field("--index", { type: "number", min: "1", max: "1000000", required: true, value: String(work.index) }, (input) => change({ index: input.valueAsNumber }));
    const chooser = element("label", "", "--game", menu("--game", games, work.game, (name) => change({ game: name })));
    refill(find("#choices-of-rules", HTMLElement), [
      ...(hasMore || work.index > 1 ? [element("label", "", "Puzzle in the file", index)] : []),
      ...options.filter((_, at) => all[at].name in RULES),
    ]);
    refill(find("#options", HTMLElement), [chooser, ...options.filter((_, at) => !(all[at].name in RULES))]);
  }

  /**
   * @param {Cell[]} trail
   * @param {boolean} isDone
   */
  drag(trail, isDone) {
    if (this.editor === null) return;
    const { tray, tools, write: textOf, options = () => ({}) } = this.editor;
    const made = trail.length === 0 ? tray : { ...tray, pieces: tools[this.tool][0](tray, trail) };
    this.pad.show(made);
    if (!isDone) return;
    const [before, after] = [tray, made].map((one) => textOf(one) + JSON.stringify(options(one)));
    if (before !== after) this.rewrite(this.base, textOf(made), made).catch(showError);
  }

  /**
   * Replaces the puzzle with `text`, and keeps its rules, unless the engine refuses it.
   * @param {Base} base
   * @param {string} text
   * @param {Tray} [tray] The board that `text` describes.
   */
  async rewrite(base, text, tray) {
    const [{ puzzle }, { editor }] = [base, this];
    if (!puzzle) return;
    // The next edit may come before the engine's answer, so what is shown now stays.
    if (editor && tray) this.editor = { ...editor, tray };
    cancelRefill(find("#puzzle-form", HTMLElement));
    const options = { ...rulesOf(puzzle), ...(tray && editor?.options?.(tray)) };
    const plain = { ...PLAIN, name: work.name, text, options };
    const explicit = { ...plain, game: puzzle.game, options: { ...options, ...editor?.explicitOptions } };
    const mine = Promise.allSettled([this.pending]).then(async () => {
      const { source, mistake } = await firstReadAs(puzzle, [plain, explicit]);
      if (base.key !== keyOfPuzzle()) {
        // Stop may have ended the reading of the new puzzle.
        if (this.key !== keyOfPuzzle()) announce("change");
        return notify(OUTDATED);
      }
      if (source) this.accept(source);
      base.key = keyOfPuzzle();
      return mistake;
    });
    this.pending = mine;
    const mistake = await mine.finally(() => {
      if (this.pending !== mine) return;
      this.pending = null;
      // Otherwise a new reading is on its way.
      if (this.key === keyOfPuzzle()) this.show(this.reading);
    });
    if (mistake) write("#mistake", `That change was not made: ${mistake.message}.`);
  }

  /**
   * A hand edit writes the puzzle alone. If the text has more, such as comments or other puzzles, a copy is edited.
   * @param {Source} source
   */
  accept(source) {
    const withoutSpaces = (/** @type {string} */ text) => text.replace(/\s/g, "");
    const isBare = Object.values(work.files).join("") === "" && this.bare.some((text) => withoutSpaces(text) === withoutSpaces(work.text));
    const isOneOfMany = this.reading.hasMore || work.index > 1;
    this.bare.push(source.text);
    if (isBare) return change({ ...source, name: work.name });
    const name = `${stemOf(work.name).replace(/ \(edited\)$/, "")}${isOneOfMany ? `, puzzle ${work.index}` : ""} (edited)`;
    changeCopy({ ...source, name, origin: item.id });
  }

  async shuffle() {
    const [size, moves] = [find("#shuffle-size", HTMLSelectElement).value, find("#shuffle-moves", HTMLInputElement).valueAsNumber];
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const options = rulesOf(this.reading.puzzle);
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

/**
 * The first of `sources` that is read with the game and the target of `puzzle`, or else the mistake in the last.
 * @param {Puzzle} puzzle
 * @param {Source[]} sources
 * @returns {Promise<{source?: Source, mistake?: Mistake}>}
 */
async function firstReadAs(puzzle, sources) {
  let mistake;
  for (const source of sources) {
    const tried = await quick.ask("read", { source });
    if (tried.puzzle?.game === puzzle.game && targetOf(tried.puzzle.picture) === targetOf(puzzle.picture)) return { source };
    mistake = tried.mistake;
  }
  return { mistake };
}

/** The values of `--game` that would choose a file of the work. */
const ownGames = () => (gameFileOf(work) ? [work.game] : Object.keys(work.files).filter((name) => fileOfGame(name) === name));

/** What to say in place of the engine's message, for a game in Python. */
function mistakeInPython() {
  if (gameFileOf(work) === "" || isPsvn(work.game)) return null;
  return work.gameRan === null ? "" : work.text.trim() === "" ? "Type a puzzle below, or give the game an `example`." : null;
}

function showOrigin() {
  find("#origin", HTMLElement).hidden = !entryOf(work.origin);
}

/** @param {Mistake} mistake */
function explained({ message, file, place }) {
  const where = [file !== work.name && file, place && `line ${place.line}, column ${place.column}`].filter(Boolean).join(", ");
  const told = sentence(where ? `${where}: ${message}` : message);
  // A file's name keeps its case.
  return file && file !== work.name ? `In ${file}${told.slice(file.length)}` : told;
}
