/** Shows a member what a game did to their family's standings. */

/** @import {PartMaker} from "../table/mount.js" */
import { find } from "../common/dom.js";
import { guard } from "../common/presses.js";
import { whenChanged } from "../table/draw.js";

/** @type {PartMaker} */
export function afterGame({ root }) {
  const [place, panel] = [".after-game", ".sheet.in-results"].map((name) => find(name, root));
  /** @type {string | null} */
  let game = null;

  /** @type {(code: string, asked: string) => Promise<void>} */
  async function show(code, asked) {
    const response = await fetch(`/t/${code}/record/after/${asked}/`).catch(() => null);
    const html = response?.ok ? await response.text() : "";
    if (game !== asked || !html) return;
    place.innerHTML = html;
    place.hidden = false;
    guard(panel);
  }

  return {
    draw({ members, peer, winners, game_id, code }) {
      game = members.includes(peer) && winners?.length ? game_id : null;
      whenChanged(place, game, () => {
        place.hidden = true;
        if (game) show(code, game);
      });
    },
  };
}
