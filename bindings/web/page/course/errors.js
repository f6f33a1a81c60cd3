// Mistakes in a lesson's file. Each is shown where it is, and the rest of the lesson still works.

import { element } from "#page/dom.js";
import { sentence } from "../status.js";

/** @typedef {{file: string, line: number}} Place */

export class LessonError extends Error {
  /**
   * @param {Place} place
   * @param {string} message
   */
  constructor({ file, line }, message) {
    super(`In ${file}, line ${line}: ${message}`);
  }
}

/** @type {(place: Place, lines: number) => Place} */
export const below = ({ file, line }, lines) => ({ file, line: line + lines });

/** @type {(place: Place, error: unknown) => LessonError} It keeps a place that the error has already. */
export const errorAt = (place, error) => (error instanceof LessonError ? error : new LessonError(place, error instanceof Error ? error.message : String(error)));

/** @type {(place: Place) => (error: unknown) => Promise<never>} For a promise's `catch`. */
export const rethrowAt = (place) => (error) => Promise.reject(errorAt(place, error));

/** @param {Error} error */
export const noticeOf = ({ message }) => element("span", "fault", sentence(message));

/** @type {(what: string, given: string, known: string[]) => Error} */
export const unknown = (what, given, known) => new Error(`there is no ${what} "${given}"${known.length > 0 ? `; use one of: ${known.join(", ")}` : ""}`);
