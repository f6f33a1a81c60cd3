// Puts the playground together. After each change of the work, the puzzle is read and searched again.

import { find } from "#page/dom.js";
import { CheckTab } from "./check.js";
import { offerThemes } from "./colours.js";
import { onClick } from "./controls.js";
import { EditTab } from "./edit.js";
import { quick, Refusal } from "./engine.js";
import { awaitsRun, gameFileOf, runnable } from "./formats.js";
import { openGallery } from "./gallery.js";
import { GameCode } from "./game-code.js";
import { HeuristicTab } from "./heuristic.js";
import { followHistory } from "./items.js";
import { showMethods } from "./methods.js";
import { offerMyWork } from "./my-work.js";
import { acceptFiles } from "./opening.js";
import { PlayTab } from "./play.js";
import { PredictTab } from "./predict.js";
import { savePage, savePicture, share } from "./saving.js";
import { Searches } from "./searches.js";
import { notify, showError, showSummary, watchProgress } from "./status.js";
import { openTab } from "./tabs.js";
import { changes, opened, redo, undo, work } from "./work.js";

const [editTab, playTab, predictTab] = [new EditTab(), new PlayTab(), new PredictTab()];
const gameCode = new GameCode();
const heuristicTab = new HeuristicTab(() => searches.forget());
const searches = new Searches(heuristicTab);
const checkTab = new CheckTab(searches);

/** @type {{key: string, puzzle?: Puzzle}} The source that was read last, as a key, and its puzzle. */
let read = { key: "" };
/** @type {{tab: string, owner: number} | null} The tab of a link, which opens after its game has run. */
let waiting = null;
const keyOfSource = () => JSON.stringify([opened, gameCode.runs, runnable(work)]);

async function refresh() {
  const key = keyOfSource();
  if (key !== read.key) {
    read = { key: "" };
    playTab.end();
    heuristicTab.show(undefined);
    searches.forget();
    const reading = await quick.ask("read", { source: runnable(work) }).catch(afterGameMistake);
    if (key !== keyOfSource()) return;
    read = { key, puzzle: reading.puzzle };
    if (awaitsRun(work) && work.tab !== "edit") waiting = { tab: work.tab, owner: opened };
    if (reading.puzzle && waiting?.owner === opened && waiting.tab) openTab(waiting.tab);
    if (reading.puzzle) waiting = null;
    if (!reading.puzzle && (gameFileOf(work) || !["python", "check"].includes(work.tab))) openTab("edit");
    editTab.show(reading);
    if (reading.mistake?.file === work.game) gameCode.editor.mark(reading.mistake);
  }
  const { puzzle } = read;
  heuristicTab.show(puzzle);
  if (puzzle === undefined && awaitsRun(work)) return showSummary("This game is Python code, and has not run.", "Read it in the Edit tab, and press Run.");
  if (puzzle === undefined) return showSummary("The puzzle cannot be read yet.", "The Edit tab says why.");
  showMethods(puzzle);
  followTab();
  if (!checkTab.shown) await searches.update(puzzle);
}

/**
 * The game's own editor shows the mistake.
 * @param {unknown} error
 * @returns {Reading}
 */
function afterGameMistake(error) {
  if (error instanceof Refusal && error.mistake.isGame) return { game: null, hasMore: false };
  throw error;
}

function followTab() {
  if (work.tab === "game") playTab.begin(read.puzzle);
  if (work.tab === "predict" && searches.shown) predictTab.begin(searches.shown);
  else predictTab.end();
}

/** @param {KeyboardEvent} press */
function obeyUndo(press) {
  const key = press.key.toLowerCase();
  const isTyping = press.composedPath().some((one) => one instanceof Element && one.matches("input:not([type=radio], [type=checkbox], [type=range]), .editor"));
  if (!(press.ctrlKey || press.metaKey) || !["z", "y"].includes(key) || isTyping || document.querySelector("dialog[open]")) return;
  // The browser would undo the last typing, in whichever field that was.
  press.preventDefault();
  const isUndo = key === "z" && !press.shiftKey;
  if (work.tab === "edit") (isUndo ? undo : redo)();
  if (work.tab === "game" && isUndo) playTab.takeBack();
}

watchProgress((progress) => checkTab.shown || searches.afterStop(progress).catch(showError));
acceptFiles(() => editTab.texts.option);
offerMyWork();
onClick("#open-gallery", openGallery);
onClick("#share", () => share().catch(showError));
onClick("#save-picture", () => searches.viewer && savePicture(searches.viewer));
onClick("#save-page", () => searches.viewer && savePage(searches.viewer).catch(showError));
offerThemes();
find(".skip", HTMLElement).onclick = (click) => (click.preventDefault(), find("#methods", HTMLElement).focus());
addEventListener("keydown", obeyUndo);
changes.addEventListener("show", followTab);
changes.addEventListener("change", () => (notify(""), refresh().catch(showError)));
addEventListener("popstate", () => followHistory(false).catch(showError));
const wantsMyWork = location.hash === "#my-work";
if (wantsMyWork) history.replaceState(history.state, "", location.pathname);
await followHistory(true).catch(showError);
find("#top fieldset", HTMLFieldSetElement).disabled = false;
find("#bench", HTMLElement).inert = false;
if (wantsMyWork) find("#open-my-work", HTMLElement).click();
