/** A tap on a person's tile enlarges it, and another puts it back. */

/** @import {PartMaker} from "../mount.js" */
import { findAll } from "../../common/dom.js";
import { closeOnEscape } from "../../common/escape.js";
import { setAttributes, setHidden, whenChanged } from "../draw.js";
import { isMyTurn } from "../status.js";

/** @type {PartMaker} */
export function faces(table) {
  const buttons = findAll(".enlarge", table.root);
  let view = table.view;

  /** @param {number | null} seat */
  function enlarge(seat) {
    if (table.enlarged === seat) return;
    table.enlarged = seat;
    table.redraw();
  }

  buttons.forEach((button, seat) => {
    button.addEventListener("click", () => enlarge(table.enlarged === seat ? null : seat));
  });
  closeOnEscape(
    () => table.enlarged !== null,
    () => enlarge(null),
    table.signal,
  );

  return {
    receive(state, before) {
      const seat = table.enlarged;
      if (seat === null || !before) return;
      // An enlarged tile may cover the pile, so it shrinks when your turn begins.
      const turnBegins = isMyTurn(state) && !isMyTurn(before);
      if (turnBegins || state.seats[seat]?.peer !== before.seats[seat]?.peer) table.enlarged = null;
    },
    draw(state) {
      const hasNewView = view !== table.view;
      view = table.view;
      if (hasNewView) enlarge(null);
      buttons.forEach((button, seat) => {
        const { name, peer } = state.seats[seat] ?? {};
        whenChanged(button, [name, peer, table.enlarged === seat], () => {
          setHidden(button, !peer);
          setAttributes(button, {
            "aria-label": table.words.gettext("Enlarge %(name)s", { name: name ?? "" }),
            "aria-pressed": String(table.enlarged === seat),
          });
        });
      });
    },
  };
}
