// Reads the files that a course puts beside the page.

import { quick } from "./engine.js";
import { fileOfGame } from "./formats.js";

/** @param {string} name */
export async function bytesOf(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`there is no file ${name} beside the page`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {string} name It is decoded as the command would decode it. */
export const textOf = async (name) => quick.ask("decode", { name, bytes: await bytesOf(name) });

/** @type {(name: string, text: string) => any} */
export function jsonIn(name, text) {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`the file ${name} is not valid JSON: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/**
 * @param {string} puzzle A file, or an empty string.
 * @param {string} game A file, a built-in game, or an empty string.
 */
export async function puzzleIn(puzzle, game) {
  const [file, base] = [fileOfGame(game), (/** @type {string} */ path) => path.replace(/.*\//, "")];
  const files = file === "" ? {} : { [base(file)]: await textOf(file) };
  return { name: base(puzzle), text: puzzle && (await textOf(puzzle)), game: base(game), files };
}
