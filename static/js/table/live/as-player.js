/** Adds `?player=` to the table's links and, on a shared device, to the page's own address. */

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
        link.href = withPlayer(link.href, player);
      }
      // A reload then keeps each tab of a shared device in its own seat.
      if ("shared" in document.body.dataset)
        history.replaceState(null, "", withPlayer(location.href, player));
    },
  };
}

/** @type {(address: string, player: string) => string} */
function withPlayer(address, player) {
  const url = new URL(address);
  url.searchParams.set("player", player);
  return url.href;
}
