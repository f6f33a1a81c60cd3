// The page that `search view` writes: the viewer, on the recording that the page holds.

import { find } from "./dom.js";
import { switchTheme } from "./theme.js";
import { Viewer } from "./viewer.js";

const viewer = new Viewer(JSON.parse(find("#data", HTMLScriptElement).text), find("#view", HTMLElement));
document.title = `${find("#title", HTMLElement).textContent}: ${viewer.searches[0].result.source}`;
find(".theme", HTMLElement).addEventListener("click", switchTheme);
