// Chooses how searches are drawn: on their graph, on their map, or as a space of boards.

import { stateCountOf } from "./data.js";
import { find, write } from "./dom.js";
import { GraphStage } from "./graph.js";
import { layersOf } from "./layers.js";
import { mapStage } from "./map.js";
import { readTheme } from "./marks.js";
import { spaceStage } from "./space.js";

export class Stages {
  /** @param {Search[]} searches One or two, of the same replay. */
  constructor(searches) {
    this.replay = searches[0].replay;
    this.layers = this.replay.boards.scenery === null ? layersOf(searches) : [];
  }

  /**
   * The stage for the size of `holder` and the colours now, or null if `holder` is not shown.
   * @param {HTMLElement} holder
   * @returns {Stage | null}
   */
  fit({ offsetWidth: width, offsetHeight: height }, isEnlarged = false) {
    if (width === 0 || height === 0) return null;
    const frame = { width, height, theme: readTheme() };
    const { boards, plans } = this.replay;
    if (boards.scenery?.kind === "graph" && plans) return new GraphStage(boards.scenery, plans, boards, frame, isEnlarged);
    if (boards.scenery?.kind === "map") return mapStage(boards.scenery, boards, frame);
    return spaceStage(this.layers, stateCountOf(boards), frame);
  }
}

/**
 * Lists the marks that the pictures of `searches` can have.
 * @param {HTMLElement} list
 * @param {Search[]} searches
 */
export function fillLegend(list, searches) {
  list.replaceChildren(document.importNode(find("#legend", HTMLTemplateElement).content, true));
  const losses = [...new Set(searches.flatMap((search) => search.fate.map((_, node) => search.lossOf(node))))].filter((loss) => loss && loss !== "dropped");
  write(".lost span", losses.join(" or "), list);
  find(".lost", HTMLElement, list).hidden = losses.length === 0;
  find(".dropped", HTMLElement, list).hidden = searches.every(({ dropped }) => dropped.size === 0);
  find(".iterative", HTMLElement, list).hidden = !searches.some(({ roots }) => roots.length > 1);
  find(".bidirectional", HTMLElement, list).hidden = !searches.some((search) => search.isBidirectional);
}
