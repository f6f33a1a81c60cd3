// Reads `lessons.json`, and the lessons that it lists. It does not wait for the engine.

import { bytesOf, jsonIn } from "../folder.js";
import { blocksIn, plainTextOf } from "./markdown.js";
import { LessonError } from "./errors.js";

/**
 * @typedef {{id: string, title: string, blocks: import("./markdown.js").Block[]}} Lesson Its `blocks` follow its title.
 * @typedef {{introduction?: string, lessons: string[]}} Contents
 */

const LIST = "lessons.json";

/** @param {string} file What a lesson is called in an address. */
export const idOf = (file) => file.replace(/.*\/|\.\w+$/g, "");

/** @returns {Promise<Contents>} */
export async function readContents() {
  // Some editors type curly quotes and no-break spaces.
  const json = (await proseIn(LIST)).replace(/[“”„]/g, '"').replaceAll("\u00a0", " ");
  const { introduction, lessons, ...others } = jsonIn(LIST, json) ?? {};
  if (!Array.isArray(lessons) || [introduction ?? "", ...lessons].some((file) => typeof file !== "string") || Object.keys(others).length > 0) {
    throw new Error(`the file ${LIST} must have a list of files called "lessons", and may have one file called "introduction"`);
  }
  const twice = lessons.map(idOf).find((id, at, ids) => ids.indexOf(id) < at);
  if (twice) throw new Error(`the file ${LIST} has two lessons called ${twice}; rename one of the files`);
  return { introduction, lessons };
}

/** @type {(file: string) => Promise<Lesson>} */
export async function readLesson(file) {
  const [first, ...blocks] = blocksIn(await proseIn(file), { file, line: 1 });
  if (first?.token.type !== "heading" || first.token.depth !== 1) throw new LessonError(first?.place ?? { file, line: 1 }, 'a lesson must begin with its title, such as "# Depth-first search"');
  return { id: idOf(file), title: plainTextOf(first.token), blocks };
}

/** @param {string} file It is in UTF-8, or in UTF-16 with a byte-order mark. The engine's reader would remove its code fences. */
async function proseIn(file) {
  const bytes = await bytesOf(file);
  const lines = new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]]).decode(bytes).split(/\r\n?|\n/);
  const unreadable = lines.findIndex((line) => /[\0\ufffd]/.test(line));
  if (unreadable >= 0) throw new LessonError({ file, line: unreadable + 1 }, "this line is not in UTF-8; save the file as UTF-8 text");
  return lines.join("\n");
}
