// The puzzle as text, and each file that belongs to it: an editor for each, which marks its own mistake.

import { element, find } from "#page/dom.js";
import { withEntry } from "./controls.js";
import { Editor } from "./editor.js";
import { gameFileOf, PLAIN, sourceOf, TYPED } from "./formats.js";
import { openNew } from "./items.js";
import { announce, changes, opened, revise, work } from "./work.js";

const MILLISECONDS_AFTER_TYPING = 300;

export class Texts {
  constructor() {
    /** The timer that ends a series of keystrokes. */
    this.typing = 0;
    /** @type {{source: Source, owner: number} | null} The puzzle that was typed over. Ctrl+Z restores it with its files and options. */
    this.replaced = null;
    this.main = new Editor(find("#puzzle-editor", HTMLElement), "The puzzle as text", (text, isAllNew) => {
      if (this.replaced?.owner === opened && text === this.replaced.source.text) return this.take(this.replaced.source);
      if (!isAllNew) return this.take({ text });
      const source = sourceOf(work);
      // The options and the files of one puzzle would be mistakes in the next.
      openNew({ ...PLAIN, ...(gameFileOf(work) && { game: work.game, files: work.files }), name: TYPED, text });
      this.replaced = { source, owner: opened };
    });
    /** @type {Map<string, {editor: Editor, box: HTMLElement}>} By the name of the file. */
    this.others = new Map();
    /** The name of the option that takes a file, if the game has one. */
    this.option = "";
    changes.addEventListener("change", () => {
      clearTimeout(this.typing);
      this.typing = 0;
      this.fill();
    });
  }

  /**
   * Each keystroke is saved at once, and the puzzle is read after the last.
   * @param {Partial<Work>} part
   */
  take(part) {
    revise(part, this.typing === 0);
    clearTimeout(this.typing);
    this.typing = setTimeout(() => announce("change"), MILLISECONDS_AFTER_TYPING);
  }

  fill() {
    this.main.text = work.text;
    const files = new Map(Object.entries(work.files).filter(([name]) => name !== gameFileOf(work)));
    if (this.option && files.size === 0) files.set(`${this.option}.txt`, "");
    for (const [name, { box }] of this.others) if (!files.has(name) && this.others.delete(name)) box.remove();
    for (const [name, text] of files) (this.others.get(name) ?? this.add(name)).editor.text = text;
  }

  /** @param {string} name */
  add(name) {
    const holder = element("div", "editor");
    holder.dataset.ownKeys = "";
    const editor = new Editor(holder, `${name} as text`, (text) => {
      const options = this.option ? withEntry(work.options, this.option, text.trim() && name) : work.options;
      this.take({ files: { ...work.files, [name]: text }, options });
    });
    const made = { editor, box: find("#other-files", HTMLElement).appendChild(element("div", "", element("h3", "", name), holder)) };
    this.others.set(name, made);
    return made;
  }

  /**
   * @param {string} option
   * @param {Mistake | undefined} mistake
   */
  show(option, mistake) {
    this.option = option;
    this.fill();
    this.main.mark(mistake?.file === work.name ? mistake : undefined);
    for (const [name, { editor }] of this.others) editor.mark(mistake?.file === name ? mistake : undefined);
  }
}
