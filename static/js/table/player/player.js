/** What a table needs to be played on: add it to one whose markup has a hand. */

/** @import {PartMaker} from "../mount.js" */
import { find } from "../../common/dom.js";
import { setHidden, setText } from "../draw.js";
import { action } from "./action.js";
import { gestures } from "./gestures.js";
import { hand } from "./hand.js";
import { hints } from "./hints.js";
import { keepPick } from "./pick.js";

const FIRST_IN_VIEW = { lobby: ".lobby-heading", play: ".action", results: ".results-heading" };

/** @type {PartMaker} */
export const player = (table) =>
  [ownSeat, hints, hand, gestures, action, focus].flatMap((make) => make(table));

/** @type {PartMaker} */
function ownSeat(table) {
  const [watching, sit] = [".watching", ".sit"].map((name) => find(name, table.root));
  sit.addEventListener("click", () => table.send({ type: "sit" }));
  const comeBack = () => {
    const seat = table.state?.seats[table.state.you ?? -1];
    // Someone on a break may well touch the screen, to chat or to mute.
    if (seat?.lent && !seat.on_break && table.connected) table.send({ type: "back" });
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, comeBack, { signal: table.signal });
  return {
    receive(state, before) {
      table.pick = keepPick(table.pick, state, before, table.sent?.pick);
    },
    draw(state) {
      setHidden(watching, state.you !== null);
      setHidden(sit, !state.may.sit);
      if (state.you !== null) return;
      const isDealtIn = state.watchers.some(({ peer, dealt_in }) => dealt_in && peer === state.peer);
      const { gettext } = table.words;
      setText(
        find("p", watching),
        isDealtIn ? gettext("You’re in at the next deal") : gettext("You’re watching"),
      );
    },
  };
}

/**
 * Moves the focus when a new view hides the focused button.
 * @type {PartMaker}
 */
function focus(table) {
  let shown = "";
  // A browser would draw the focus ring for someone who has only ever used a finger.
  let focusVisible = false;
  addEventListener(
    "keydown",
    () => {
      focusVisible = true;
    },
    { once: true, capture: true },
  );
  return {
    drawPick() {
      const { root, view } = table;
      if (shown && shown !== view) {
        const focused = /** @type {HTMLElement | null} */ (document.activeElement);
        const isLost = focused?.matches("body, h1")
          ? table.options.keys
          : find(".felt", root).contains(focused) && !focused?.offsetParent;
        if (isLost)
          /** @type {HTMLElement | null} */ (root.querySelector(FIRST_IN_VIEW[view]))?.focus({
            preventScroll: true,
            focusVisible,
          });
      }
      shown = view;
    },
  };
}
