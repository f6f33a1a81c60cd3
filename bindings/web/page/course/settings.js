// The block of a diagram or an exercise: lines of `key: value`, then an empty line, then its text.

import { below, errorAt, LessonError, unknown } from "./errors.js";

export class Settings {
  /**
   * @param {string} block
   * @param {Place} place That of its opening fence.
   * @param {string[]} keys
   */
  constructor(block, place, keys) {
    const lines = [...block.split("\n"), ""];
    const first = Math.max(lines.findIndex((line) => line.trim() !== ""), 0);
    const gap = lines.findIndex((line, index) => index >= first && line.trim() === "");
    this.place = place;
    this.text = lines.slice(gap + 1).join("\n");
    this.textPlace = below(place, gap + 2);
    this.lines = lines.slice(first, gap).map((line, index) => {
      const [at, [, key, value]] = [below(place, first + index + 1), /^\s*([a-z]+)\s*:(.*)$/i.exec(line) ?? []];
      if (key === undefined) throw new LessonError(at, 'this line must be "key: value"; put an empty line between those lines and the text');
      if (!keys.includes(key.toLowerCase())) throw errorAt(at, unknown("key", key, keys));
      return { key: key.toLowerCase(), value: value.trim(), place: at };
    });
  }

  /** @param {string} key */
  all(key) {
    return this.lines.filter((line) => line.key === key);
  }

  /** @param {string} key Its value, or an empty string. */
  get(key) {
    return this.all(key).at(-1)?.value ?? "";
  }

  /** @param {string} key Its line, or else the block's. */
  placeOf(key) {
    return this.all(key).at(-1)?.place ?? this.place;
  }

  /** @type {(key: string, known: string[]) => string[]} */
  words(key, known) {
    const words = this.get(key).split(/[\s,]+/).filter(Boolean);
    const odd = words.find((word) => !known.includes(word));
    if (odd) throw errorAt(this.placeOf(key), unknown(`choice for ${key} called`, odd, known));
    return words;
  }

  /** @param {string} key Each of its lines is a name and a value. */
  table(key) {
    return Object.fromEntries(this.all(key).map(({ value, place }) => {
      const [, name, rest] = /^(\S+)\s+(.+)$/.exec(value) ?? [];
      if (name === undefined) throw new LessonError(place, `${key} needs a name, a space and a value`);
      return [name, rest];
    }));
  }
}
