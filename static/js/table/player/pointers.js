/** A few pointers for someone's first turns. Each shows for one turn, once on this device. */

/** @import {State} from "../types.js" */
import { find } from "../../common/dom.js";
import { pref, setPref } from "../../common/prefs.js";
import { setText } from "../draw.js";
import { isMyTurn, redraw } from "../ui.js";
import { downWord, swipeWord } from "../words.js";

/** @type {Record<string, (state: State) => string | false>} */
const POINTERS = {
  play: ({ pile }) =>
    pile.length
      ? "Tap cards that match the pile or go lower, then press the yellow button."
      : "Tap cards of any one rank, then press the yellow button.",
  rank: ({ legal }) =>
    Boolean(legal?.plays.some((play) => play.most > 1)) &&
    "Hold a card, or flick it up, to pick all of its rank.",
  swipe: (state) =>
    Boolean(state.legal?.plays.some((play) => state.swipe_ranks.includes(play.rank))) &&
    `A ${swipeWord(state).toLowerCase()} card clears the pile, and you go again. So does four of a kind.`,
  flip: (state) =>
    Boolean(state.legal?.flips.length) &&
    `A glowing ${downWord(state)} is a gamble: turn it, and you must play it.`,
};

const pointer = find("#pointer");
/** @type {{move: number, name: string | undefined} | null} */
let shown = null;

const seen = () => pref("pointersSeen", "").split(" ");

/** @param {State} state */
export function drawPointer(state) {
  if (isMyTurn(state) && shown?.move !== state.move) {
    const name = Object.keys(POINTERS).find((next) => !seen().includes(next) && POINTERS[next](state));
    shown = { move: state.move, name };
    if (name) {
      setPref("pointersSeen", [...seen(), name].join(" "));
      setText(find("p", pointer), POINTERS[name](state) || "");
    }
  }
  pointer.hidden = !(isMyTurn(state) && shown?.name);
}

find("button", pointer).addEventListener("click", () => {
  if (shown) shown.name = undefined;
  find("#action").focus();
  redraw();
});
