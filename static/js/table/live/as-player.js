/** Has the table's links, and on a shared device its own address, name the player whom this page shows. */

/** @import {PartMaker} from "../mount.js" */
import { findAll } from "../../common/dom.js";

/** @type {PartMaker} */
export function asPlayer({ root }) {
  let player = "";
  return {
    draw(state) {
      if (!state.player || state.player === player) return;
      player = state.player;
      for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("[data-as-player]", root))) {
        link.href = naming(link.href, player);
      }
      // So that a reload keeps each tab of a shared device in its own seat.
      if ("shared" in document.body.dataset) history.replaceState(null, "", naming(location.href, player));
    },
  };
}

/** @type {(address: string, player: string) => string} */
function naming(address, player) {
  const url = new URL(address);
  url.searchParams.set("player", player);
  return url.href;
}
