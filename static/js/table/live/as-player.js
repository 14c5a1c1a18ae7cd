/** Adds `?player=` to the table's links, and keeps each tab of a shared device its own player on a reload. */

/** @import {PartMaker} from "../mount.js" */
/** @import {Connection} from "./connection.js" */
import { findAll } from "../../common/dom.js";
import { withTabStorage } from "../../common/prefs.js";
import { whenChanged } from "../draw.js";

/** @type {(connection: Connection) => PartMaker} */
export const asPlayer =
  (connection) =>
  ({ root }) => {
    /** @type {HTMLAnchorElement[]} */
    const links = findAll("[data-as-player]", root);
    return {
      draw({ player, code }) {
        // With two players on the page, the table may be showing the second.
        const first = connection.state?.player;
        if (!player || !first) return;
        whenChanged(links[0], [player, first], () => {
          for (const link of links) link.href = withPlayer(link.href, player);
          noteForReload(code, first);
        });
      },
    };
  };

/** @type {(code: string, player: string) => void} */
function noteForReload(code, player) {
  if ("shared" in document.body.dataset)
    history.replaceState(history.state, "", withPlayer(location.href, player));
  // The device may come to be shared only after this page has loaded. `connect.js` reads this.
  withTabStorage((storage) => storage.setItem(`swipe.playerAt.${code}`, player));
}

/** @type {(address: string, player: string) => string} */
function withPlayer(address, player) {
  const url = new URL(address);
  url.searchParams.set("player", player);
  return url.href;
}
