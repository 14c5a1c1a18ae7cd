/** Tells you that it is your turn: a sound, the tab's title, a buzz, and a word to screen readers. */

/** @import {State} from "../types.js" */
import { toast } from "../../common/toast.js";
import { playSound } from "../effects/sound.js";
import { speak } from "../felt/log.js";
import { isMyTurn } from "../ui.js";
import { headline, pileInWords, swipeWord } from "../words.js";

/**
 * @param {State} state
 * @param {State | null} before
 */
export function alertTurn(state, before) {
  const isMine = isMyTurn(state);
  const news = isMine ? "▶ Your turn" : state.phase === "game_over" && headline(state);
  document.title = [news, state.code, swipeWord(state)].filter(Boolean).join(" · ");
  const wasMine = before !== null && isMyTurn(before);
  if (isMine && (!wasMine || before.move !== state.move) && !state.flipped) {
    speak(`Your turn. The pile: ${pileInWords(state)}.`);
  }
  if (isMine && !wasMine) {
    playSound("turn");
    buzz([60]);
  }
  for (const event of state.events) {
    if (event.type !== "nudge" || event.seat !== state.you) continue;
    toast(`${event.by} says it’s your turn.`);
    playSound("nudge");
    buzz([120, 80, 120]);
  }
}

/** @param {number[]} pattern */
function buzz(pattern) {
  // Before the first touch, a browser refuses and complains.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}
