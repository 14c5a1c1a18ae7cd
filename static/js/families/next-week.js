/** At a game's end, offers an organiser Same time next week, or shows a member the way to the next game. */

/** @import {PartMaker} from "../table/mount.js" */
import { find } from "../common/dom.js";
import { guard } from "../common/presses.js";
import { whenChanged } from "../table/draw.js";

/** @type {PartMaker} */
export function nextWeek({ root }) {
  const place = find(".next-week", root);
  /** @type {string | null} The member, while they are at a game's end. */
  let player = null;
  let shown = "";

  async function show() {
    const asked = player;
    const address = `${place.dataset.address}?player=${asked}`;
    const response = asked ? await fetch(address).catch(() => null) : null;
    const html = response?.ok ? (await response.text()).trim() : "";
    // The form's token is new each time, so only the words tell whether anything has changed.
    const words = html.replace(/<[^>]*>/g, "");
    if (asked !== player || words === shown) return;
    [place.innerHTML, place.hidden, shown] = [html, !html, words];
    if (html) guard(place.parentElement ?? place);
  }

  // The next game may have been set in the dialog.
  find("#dialog").addEventListener("close", show);
  return {
    draw(state) {
      player = state.members.includes(state.peer) && state.winners?.length ? state.player : null;
      whenChanged(place, player, show);
    },
  };
}
