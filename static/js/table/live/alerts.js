/** Tells you that it is your turn: a sound, the tab's title, a buzz, and a word to screen readers. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { find } from "../../common/dom.js";
import { playSound } from "../effects/sound.js";
import { speak } from "../felt/log.js";
import { headline, wordmark } from "../sentences.js";
import { isMyTurn } from "../status.js";

/** @type {PartMaker} */
export const turnAlerts = (table) => ({
  shown(state, before) {
    const { words } = table;
    const isMine = isMyTurn(state);
    const latest = isMine
      ? words.gettext("▶ Your turn")
      : state.phase === "game_over" && headline(words, state);
    const title = [latest, state.code, wordmark(words)].filter(Boolean).join(" · ");
    if (document.title !== title) document.title = title;
    const wasMine = before !== null && isMyTurn(before);
    if (isMine && (!wasMine || before.move !== state.move))
      speak(table, state.flipped ? find(".action", table.root).textContent : yourTurn(table, state));
    if (isMine && !wasMine) signalTurn();
    for (const line of yourScore(table, state, before)) speak(table, line);
    for (const event of state.events) {
      if (event.type !== "nudge" || event.seat !== state.you) continue;
      table.notify(words.gettext("%(name)s says it’s your turn.", { name: event.by }));
      playSound("nudge");
      buzz([120, 80, 120]);
    }
  },
});

export function signalTurn() {
  playSound("turn");
  buzz([60]);
}

/** @type {(table: Table, state: State) => string} */
function yourTurn({ words }, { pile, run }) {
  const top = pile.at(-1);
  if (!top) return words.gettext("Your turn. The pile: anything goes.");
  return words.gettext("Your turn. The pile: %(cards)s on top.", { cards: words.some(top[0], run) });
}

/** @param {number[]} pattern */
function buzz(pattern) {
  // Before the first touch, a browser refuses and complains.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/**
 * A line for the round that has just ended, or none.
 * @type {(table: Table, state: State, before: State | null) => string[]}
 */
export function yourScore({ words }, { result, you, seats }, before) {
  if (!result || you === null || before?.phase !== "playing") return [];
  const score = { points: result.points[you], total: seats[you].score };
  return [words.gettext("Your score: %(points)s this round, %(total)s in all.", score)];
}
