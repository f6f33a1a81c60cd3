// The course's page: the first screen, or the lesson that the address names.

import { element, find } from "#page/dom.js";
import { offerThemes } from "../colours.js";
import { isLink, WORKBENCH } from "../formats.js";
import { messageOf, showSummary } from "../status.js";
import * as store from "../store.js";
import { idOf, readContents, readLesson } from "./contents.js";
import { showLesson } from "./lesson.js";
import { noticeOf } from "./errors.js";

/** @typedef {import("./contents.js").Lesson} Lesson */

const article = find("article", HTMLElement);

/** @type {(className: string, lesson: Lesson, ...content: (Node | string)[]) => HTMLElement} */
const linkToLesson = (className, { id }, ...content) => Object.assign(element("a", className, ...content), { href: `?${new URLSearchParams({ lesson: id })}` });

/** @param {Lesson} lesson Its first paragraph, unless that needs the engine. */
function summaryOf(lesson) {
  const [first] = lesson.blocks;
  return first?.token.type === "paragraph" && !first.token.raw.includes("{") ? (element("p", "", ...showLesson({ ...lesson, blocks: [first] }).nodes).textContent ?? "") : "";
}

/** @type {(introduction: Lesson | Error | undefined, lessons: (Lesson | Error)[]) => Promise<unknown> | undefined} */
function showFirstScreen(introduction, lessons) {
  const own = introduction instanceof Error ? undefined : introduction;
  const { nodes: [lead = "", ...rest], ready } = own ? showLesson(own) : { nodes: [introduction instanceof Error ? element("p", "", noticeOf(introduction)) : ""], ready: undefined };
  const items = lessons.map((one) => element("li", "", one instanceof Error ? noticeOf(one) : linkToLesson("card", one, element("b", "", one.title), element("span", "", summaryOf(one)))));
  const list = Object.assign(element("nav", "", element("ol", "", ...items)), { ariaLabel: "Lessons" });
  article.className = "first-screen";
  article.append(element("header", "", element("h1", "", own?.title ?? "Lessons"), lead), list, element("div", "rest", ...rest));
  return ready;
}

/** @type {(lessons: (Lesson | Error)[], at: number) => Promise<unknown>} */
function showOne(lessons, at) {
  const lesson = /** @type {Lesson} */ (lessons[at]);
  const { nodes, ready } = showLesson(lesson);
  const isRead = (/** @type {Lesson | Error} */ one) => !(one instanceof Error);
  const [before, after] = /** @type {(Lesson | undefined)[]} */ ([lessons.slice(0, at).findLast(isRead), lessons.slice(at + 1).find(isRead)]);
  const all = () => Object.assign(element("a", "", "All lessons"), { href: "./" });
  const onward = after ? linkToLesson("button primary", after, `Next: ${after.title}`) : Object.assign(element("a", "button primary", "Next: the workbench"), { href: WORKBENCH });
  const others = Object.assign(element("nav", "other-lessons", before ? linkToLesson("button", before, `Back: ${before.title}`) : all(), onward), { ariaLabel: "Other lessons" });
  document.title = `${lesson.title} · ${document.title}`;
  article.className = "lesson";
  article.append(element("header", "", element("p", "soft", all(), ` · Lesson ${at + 1} of ${lessons.length}`), element("h1", "", lesson.title)), ...nodes, others);
  return ready;
}

async function show() {
  const { introduction, lessons: files } = await readContents();
  const read = (/** @type {string} */ file) => readLesson(file).catch((error) => /** @type {Error} */ (error));
  const wanted = new URLSearchParams(location.search).get("lesson");
  const at = files.findIndex((file) => idOf(file) === wanted);
  const lessons = await Promise.all(files.map(read));
  if (at >= 0 && !(lessons[at] instanceof Error)) return showOne(lessons, at);
  if (wanted !== null) showSummary(at < 0 ? `There is no lesson called ${wanted}.` : `The lesson ${wanted} cannot be read.`, "These are the lessons.");
  return showFirstScreen(introduction ? await read(introduction) : undefined, lessons);
}

/** A link that was made for the workbench opens it, whichever page it names. */
const followLink = () => isLink(location.hash) && location.replace(WORKBENCH + location.hash);
const offerMyWork = () => (find("#to-my-work", HTMLElement).hidden = store.ids().length === 0 && !store.hasVersion1());
/** Version 1 opened its saved work at this address. The workbench converts that work, so this happens once. */
const hasEarlierWork = store.hasVersion1() && !new URLSearchParams(location.search).has("lesson") && !document.referrer.startsWith(new URL(".", location.href).href);

addEventListener("hashchange", followLink);
store.listing.addEventListener("change", offerMyWork);
offerMyWork();
offerThemes();
if (isLink(location.hash)) followLink();
else if (hasEarlierWork) location.replace(WORKBENCH);
else {
  article.ariaBusy = "true";
  show().catch((error) => showSummary("The lessons could not be read.", messageOf(error))).finally(() => (article.ariaBusy = "false"));
}
