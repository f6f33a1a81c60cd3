// Shows a lesson's text at once. Its diagrams, exercises and numbers follow when the engine has loaded.

import { element } from "#page/dom.js";
import { render } from "./markdown.js";
import { Placeholders } from "./placeholders.js";
import { errorAt, LessonError, noticeOf, unknown } from "./errors.js";

/**
 * @param {import("./markdown.js").Block} block
 * @returns {{kind: string, text: string, name: string} | null} Null unless it is a diagram or an exercise.
 */
export function widgetIn({ token }) {
  if (token.type !== "code" || !/^(diagram|exercise)$/i.test(token.lang ?? "")) return null;
  return { kind: String(token.lang).toLowerCase(), text: token.text, name: /^\s*name\s*:(.*)/im.exec(token.text)?.[1].trim() ?? "" };
}

/**
 * @param {import("./contents.js").Lesson} lesson
 * @returns {{nodes: (Node | string)[], ready: Promise<unknown>}} A node for each block.
 */
export function showLesson({ id, blocks }) {
  /** @type {Map<string, Promise<import("./diagram.js").Diagram>>} */
  const diagrams = new Map();
  /** @type {Promise<unknown>[]} */
  const loading = [];
  const placeholders = new Placeholders(async (path) => {
    const [name, ...rest] = path.split(".");
    const diagram = await diagrams.get(name)?.catch(() => Promise.reject(new Error(`the diagram ${name} could not be made`)));
    if (!diagram) throw unknown("diagram", name, [...diagrams.keys()]);
    return diagram.facts.value(rest.join("."));
  });

  /** @type {(widget: NonNullable<ReturnType<typeof widgetIn>>, place: Place) => Promise<HTMLElement>} */
  async function make({ kind, text, name }, place) {
    if (kind === "exercise") {
      // It tries many graphs, so the diagrams go first.
      await Promise.resolve().then(() => Promise.allSettled(diagrams.values()));
      return (await import("./exercise.js")).exerciseFrom(text, place);
    }
    if (name !== "" && diagrams.has(name)) throw new LessonError(place, `there is a diagram called ${name} already`);
    const made = import("./diagram-block.js").then(({ diagramFrom }) => diagramFrom(text, place, id));
    diagrams.set(name, made);
    (await made).addEventListener("change", () => placeholders.fill());
    return (await made).root;
  }

  const nodes = blocks.map((block) => {
    const widget = widgetIn(block);
    if (widget === null) return render(block, placeholders);
    const waiting = element("div", "card waiting", `Loading the ${widget.kind}…`);
    loading.push(make(widget, block.place).catch((error) => element("p", "", noticeOf(errorAt(block.place, error)))).then((made) => waiting.replaceWith(made)));
    return waiting;
  });
  return { nodes, ready: Promise.all([...loading, placeholders.fill()]) };
}
