// The clock of the searches in one view, and its controls.

import { find, write } from "./dom.js";
import { counted, number } from "./words.js";

/** In steps a second. */
const SPEEDS = [1, 2, 5, 10, 30, 100, 300, 1000, 3000, 10_000];
/** The first speed is the slowest that plays everything within this many seconds. */
const DEFAULT_SECONDS = 25;

export class Timeline {
  /**
   * It begins at the end, where the two pictures differ most.
   * @param {HTMLElement} holder
   * @param {number} end
   * @param {() => void} onChange
   */
  constructor(holder, end, onChange) {
    holder.replaceChildren(document.importNode(find("#timeline", HTMLTemplateElement).content, true));
    this.holder = holder;
    this.end = end;
    this.time = end;
    this.onChange = onChange;
    this.animation = 0;
    /** @type {(time: number) => number} What the clock calls a time. */
    this.numberOf = (time) => time;
    this.button = find(".play", HTMLButtonElement, holder);
    this.slider = find(".time", HTMLInputElement, holder);
    this.speed = find(".speed", HTMLSelectElement, holder);
    for (const speed of SPEEDS) this.speed.add(new Option(`${counted(speed, "step")}/s`));
    this.speed.selectedIndex = SPEEDS.findIndex((speed) => speed * DEFAULT_SECONDS >= end);

    this.button.addEventListener("click", () => this.toggle());
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
    const keyOfButton = { ".to-start": "Home", ".back": "ArrowLeft", ".forward": "ArrowRight", ".to-end": "End" };
    for (const [name, key] of Object.entries(keyOfButton)) find(name, HTMLElement, holder).addEventListener("click", this.keys(1)[key]);
    this.show();
  }

  /**
   * What each key does.
   * @param {number} stride
   * @returns {Record<string, () => void>}
   */
  keys(stride) {
    return {
      " ": () => this.toggle(),
      ArrowLeft: () => this.jump(this.time - stride),
      ArrowRight: () => this.jump(this.time + stride),
      Home: () => this.jump(0),
      End: () => this.jump(this.end),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      "-": () => this.changeSpeed(-1),
    };
  }

  /** @param {number} steps */
  changeSpeed(steps) {
    this.speed.selectedIndex = Math.min(Math.max(this.speed.selectedIndex + steps, 0), SPEEDS.length - 1);
  }

  /** @param {number} time */
  jump(time) {
    this.pause();
    this.set(time);
  }

  /** @param {number} time */
  set(time) {
    this.time = Math.min(Math.max(time, 0), this.end);
    this.show();
    this.onChange();
  }

  show() {
    this.slider.max = String(this.end);
    this.slider.valueAsNumber = this.time;
    write(".clock", `step ${number(this.numberOf(this.time))} of ${number(this.numberOf(this.end))}`, this.holder);
  }

  toggle() {
    if (this.animation !== 0) return this.pause();
    if (this.time === this.end) this.set(0);
    let [exact, before] = [this.time, performance.now()];
    /** @param {number} now */
    const advance = (now) => {
      // A tab that was hidden goes on from where it was.
      exact += (SPEEDS[this.speed.selectedIndex] * Math.min(Math.max(now - before, 0), 200)) / 1000;
      before = now;
      this.animation = requestAnimationFrame(advance);
      if (Math.floor(exact) > this.time) this.set(Math.floor(exact));
      if (this.time === this.end) this.pause();
    };
    this.animation = requestAnimationFrame(advance);
    this.button.ariaPressed = "true";
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    this.button.ariaPressed = "false";
  }
}
