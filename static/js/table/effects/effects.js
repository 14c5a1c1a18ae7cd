/** Motion and sound. A table works without them, so they load after its first cards. */

/** @import {PartMaker} from "../mount.js" */
import { find } from "../../common/dom.js";
import { prefersReducedMotion } from "../status.js";
import { flash } from "./flash.js";
import { reactions } from "./reactions.js";
import { sound } from "./sound.js";
import { travel } from "./travel.js";

/** @type {PartMaker} */
export const effects = (table) =>
  [travel, flash, sound, celebration, reactions].flatMap((make) => make(table));

/**
 * Loads the fireworks when a round first ends. If that fails, the results are still shown.
 * @type {PartMaker}
 */
function celebration({ root }) {
  const layer = find(".celebration", root);
  let isOver = false;
  return {
    async shown(state, before) {
      isOver = state.phase === "round_over" || state.phase === "game_over";
      if (!isOver) return layer.replaceChildren();
      if (prefersReducedMotion() || document.hidden || !before) return;
      const isWon = before.phase !== "game_over" && Boolean(state.winners?.length);
      if (!isWon && !state.events.some((event) => event.type === "out")) return;
      const script = await import("./celebration.js").catch(() => null);
      if (isOver) script?.celebrate(layer, isWon);
    },
  };
}
