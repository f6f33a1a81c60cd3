// The gallery: example puzzles, each with two methods to compare.

import { element, find } from "#page/dom.js";
import { button } from "./controls.js";
import { quick } from "./engine.js";
import { PLAIN } from "./formats.js";
import { GAMES } from "./games/index.js";
import { openNew } from "./items.js";
import { showError } from "./status.js";

export function openGallery() {
  const [dialog, cards] = [find("#gallery", HTMLDialogElement), find("#cards", HTMLElement)];
  for (const { title, about, methods: pair, ...puzzle } of cards.childElementCount === 0 ? Object.values(GAMES).flatMap((game) => game.gallery ?? []) : []) {
    const source = { ...PLAIN, ...puzzle };
    const methods = pair.split(" ").map((method) => method.split(":")).map(([algorithm, heuristic = ""]) => ({ algorithm, heuristic }));
    const card = button("", () => {
      dialog.close();
      openNew({ ...source, methods, rules: {} });
    });
    const image = Object.assign(element("img"), { alt: "" });
    quick.ask("figure", { source }).then((svg) => (image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`), showError);
    card.append(image, element("b", "", title), element("span", "soft", about));
    cards.append(card);
  }
  dialog.showModal();
}
