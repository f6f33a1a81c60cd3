// The button for light or dark. The choice lasts from page to page, until the browser's tab is closed.

import { find } from "#page/dom.js";
import { switchTheme } from "#page/theme.js";
import { attempt } from "./store.js";

const KEY = "puzzle-search.playground.theme";

export function offerThemes() {
  const { dataset } = document.documentElement;
  const chosen = attempt(() => sessionStorage.getItem(KEY), null);
  if (chosen !== null) dataset.theme = chosen;
  find("#theme", HTMLElement).addEventListener("click", () => {
    switchTheme();
    attempt(() => sessionStorage.setItem(KEY, dataset.theme ?? ""), undefined);
  });
}
