/** What the yellow button would do with a pick, or why it cannot. */

/** @import {Words} from "../../common/words.js" */
/** @import {Move, State} from "../frames.js" */
/** @import {Pick} from "./pick.js" */
import { isStopped } from "../status.js";
import { countOf, moveOf, playOf } from "./pick.js";

/**
 * @param {Words} words
 * @param {State} state
 * @param {Pick} pick
 * @returns {{label: string, kind: "wait" | "prompt" | "refused" | "safe" | "takes", move?: Move}}
 */
export function outcome(words, state, pick) {
  const { gettext, ngettext } = words;
  const { legal, flipped } = state;
  if (isStopped(state)) return { kind: "wait", label: gettext("Paused") };
  if (state.turn === null) return { kind: "wait", label: gettext("The round is over") };
  if (!legal)
    return { kind: "wait", label: gettext("%(name)s’s turn", { name: state.seats[state.turn].name }) };
  if (pick.flip !== null)
    return { kind: "safe", label: gettext("Turn over this face-down card"), move: moveOf(pick) };
  const rank = pick.rank ?? flipped?.[0];
  if (!rank && legal.pick_up) {
    const label = ngettext("Pick up %(count)s card", "Pick up %(count)s cards", state.pile.length);
    return { kind: "takes", label, move: { type: "pick_up" } };
  }
  if (!rank) {
    const label = legal.plays.length
      ? gettext("Your turn: pick your cards")
      : gettext("Your turn: pick a face-down card");
    return { kind: "prompt", label };
  }
  const [play, count] = [playOf(state, rank), countOf(pick)];
  if (!play || count > play.most) return { kind: "refused", label: legal.refusals[rank] };
  const swipes = play.swipe_from !== null && count >= play.swipe_from;
  const args = { cards: words.some(rank, count + (flipped ? 1 : 0)) };
  if (!play.takes) {
    const label = swipes ? gettext("Play %(cards)s (Swipe!)", args) : gettext("Play %(cards)s", args);
    return { kind: "safe", label, move: moveOf(pick) };
  }
  const label = swipes
    ? ngettext(
        "Play %(cards)s and pick up %(count)s (Swipe!)",
        "Play %(cards)s and pick up %(count)s (Swipe!)",
        play.takes,
        args,
      )
    : ngettext(
        "Play %(cards)s and pick up %(count)s",
        "Play %(cards)s and pick up %(count)s",
        play.takes,
        args,
      );
  return { kind: "takes", label, move: moveOf(pick) };
}
