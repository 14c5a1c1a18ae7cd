/** A few pointers for someone's first turns. Each shows for one turn, once on this device. */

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
      ? gettext("Tap cards that match the pile or go lower, then press the yellow button.")
      : gettext("Tap cards of any one rank, then press the yellow button."),
  rank: ({ gettext }, { legal }) =>
    legal?.plays.some((play) => play.most > 1) && gettext("Flick a card upwards to pick all of its rank."),
  swipe: ({ gettext }, { legal, swipe_ranks }) =>
    legal?.plays.some((play) => swipe_ranks.includes(play.rank)) &&
    gettext("A swipe card clears the pile, and you go again. So does four of a kind."),
  flip: ({ gettext }, { legal }) =>
    Boolean(legal?.flips.length) &&
    gettext("A glowing face-down card is a gamble: turn it, and you must play it."),
};

const seen = () => pref("pointersSeen", "").split(" ");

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
          setPref("pointersSeen", [...seen(), name].join(" "));
          setText(find("p", pointer), POINTERS[name](table.words, state) || "");
        }
      }
      setHidden(pointer, !(isMyTurn(state) && shown?.name));
    },
  };
}
