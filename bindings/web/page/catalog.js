// The engine's games, algorithms and options. A module that imports this one starts after the engine has loaded.

import { quick } from "./engine.js";
import { showSummary } from "./status.js";

export const catalog = await quick.ask("catalog", {}).catch((error) => {
  showSummary("The engine could not be loaded.", "Check your connection, and reload the page. It needs a web server, and a browser from 2025 or later.");
  throw error;
});

/** @type {(game: string | null) => string} The name of the game's option that takes a file, or an empty string. */
export const fileOptionOf = (game) => catalog.games.find(({ name }) => name === game)?.options.find(({ isFile }) => isFile)?.name ?? "";
