// The code of a game that is written in Python or PSVN: its editor, its Run button and its mistakes.

import { find, write } from "#page/dom.js";
import { onClick } from "./controls.js";
import { Editor } from "./editor.js";
import { generator, quick, slow, Stopped } from "./engine.js";
import { gameFileOf, isPsvn, runnable } from "./formats.js";
import { download } from "./saving.js";
import { showError } from "./status.js";
import { announce, changes, keep, opened, work } from "./work.js";

/**
 * `source`, with its game's example if it has no text. This runs the game.
 * @template {Source & {gameRan: string | null}} T
 * @param {T} source
 */
export async function withExample(source) {
  if (source.text.trim() !== "") return source;
  try {
    const { example } = await quick.ask("read", { source: runnable(source) });
    return example ? { ...source, text: `${example}\n` } : source;
  } catch (error) {
    // Code that had to be stopped does not start again by itself.
    return error instanceof Stopped ? { ...source, gameRan: null } : source;
  }
}

export class GameCode {
  constructor() {
    /** How often Run was pressed. The same code may be run again. */
    this.runs = 0;
    const onType = (/** @type {string} */ code) => {
      keep({ files: { ...work.files, [gameFileOf(work)]: code } });
      queueMicrotask(() => this.editor.mark());
      if (isPsvn(work.game)) announce("change");
    };
    this.editor = new Editor(find("#game-editor", HTMLElement), "The code of the game", onType, () => this.run().catch(showError));
    onClick("#run-game", () => this.run().catch(showError));
    onClick("#save-game", () => download(new Blob([this.editor.text]), gameFileOf(work)));
    changes.addEventListener("open", () => this.report(null));
    for (const kind of ["change", "keep"]) changes.addEventListener(kind, () => this.show());
    for (const engine of [quick, slow, generator]) engine.onGameMistake = (mistake) => this.report(mistake);
    quick.onPrint = (line) => find("#game-printed", HTMLElement).append(`${line}\n`);
  }

  show() {
    const file = gameFileOf(work);
    find("#game-code", HTMLElement).hidden = file === "";
    if (file === "") return;
    this.editor.text = work.files[file];
    write("#game-file", file);
    const changed = work.gameRan === this.editor.text ? "" : "You have changed the code since it ran. Press Run to use the new code.";
    find("#run-game", HTMLElement).hidden = isPsvn(file);
    write("#game-not-run", isPsvn(file) ? "" : work.gameRan === null ? "This game has not run. Read its code, and then press Run." : changed);
  }

  async run() {
    if (isPsvn(work.game)) return;
    const [gameRan, owner] = [this.editor.text, opened];
    // The earlier code may be in a loop that never ends.
    quick.stop();
    this.report(null);
    const { text, gameRan: stillRuns } = await withExample({ ...work, gameRan });
    if (owner !== opened || stillRuns === null) return;
    this.runs++;
    keep({ gameRan, ...(work.text.trim() === "" && { text }) });
    announce("change");
  }

  /** @param {Mistake | null} mistake */
  report(mistake) {
    write("#game-traceback", mistake?.message ?? "");
    if (mistake === null) write("#game-printed", "");
    this.editor.mark(mistake && work.gameRan === this.editor.text ? mistake : undefined);
  }
}
