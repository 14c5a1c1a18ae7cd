/**
 * Two tips for new players: the aim of the game, and flicking a card. Each shows once on a device, for one
 * turn.
 */

/** @import {Words} from "../../common/words.js" */
/** @import {State} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
import { find } from "../../common/dom.js";
import { pref, setPref } from "../../common/prefs.js";
import { setHidden, setText } from "../draw.js";
import { isMyTurn } from "../status.js";

/** @type {Record<string, (words: Words, state: State) => string | false | undefined>} */
const POINTERS = {
  play: ({ gettext }, { pile }) =>
    pile.length
      ? gettext("Be first to get rid of your cards. Tap one that is equal to the pile’s, or lower.")
      : gettext("Be first to get rid of your cards. Tap any one to start the pile."),
  rank: ({ gettext }, { legal }) =>
    legal?.plays.some((play) => play.most > 1) && gettext("Flick a card upwards to pick all of its rank."),
};

const seen = () => pref("pointersSeen", "").split(" ");

/** @param {string} name */
export function markPointerSeen(name) {
  if (!seen().includes(name)) setPref("pointersSeen", [...seen(), name].join(" "));
}

/** @type {PartMaker} */
export function pointers(table) {
  const pointer = find(".pointer", table.root);
  /** @type {{move: number, name: string | undefined} | null} */
  let shown = null;

  find("button", pointer).addEventListener("click", () => {
    if (shown) shown.name = undefined;
    find(".action", table.root).focus();
    table.redraw();
  });

  return {
    draw(state) {
      if (isMyTurn(state) && shown?.move !== state.move) {
        const name = Object.keys(POINTERS).find(
          (next) => !seen().includes(next) && POINTERS[next](table.words, state),
        );
        shown = { move: state.move, name };
        if (name) {
          markPointerSeen(name);
          setText(find("p", pointer), POINTERS[name](table.words, state) || "");
        }
      }
      setHidden(pointer, !(isMyTurn(state) && shown?.name));
    },
  };
}
