/** Which cards are lifted. The limits come from `legal`; nothing here knows the rules. */

/** @import {Move, State} from "../types.js" */
import { noPick, ui } from "../ui.js";

/**
 * Names each card apart from its twins of other decks: "9H0", "9H1".
 * @param {string[]} cards
 */
export function handKeys(cards) {
  return cards.map((card, at) => card + cards.slice(0, at).filter((other) => other === card).length);
}

/** @param {State} state */
export const ownSlots = (state) => (state.you === null ? [] : state.seats[state.you].table);

export const pickedCount = () => ui.pick.hand.length + ui.pick.table.length;

/**
 * @param {State} state
 * @param {string | null} rank
 */
export const playOf = (state, rank) => state.legal?.plays.find((play) => play.rank === rank);

/**
 * As much of a rank as may be played at once, face-up cards first since they free the cards beneath.
 * @param {State} state
 * @param {string} rank
 */
export function wholeRank(state, rank, most = playOf(state, rank)?.most ?? Infinity) {
  const slots = ownSlots(state).flatMap((slot, at) => (slot.up?.[0] === rank ? [at] : []));
  const table = slots.slice(0, most);
  const held = handKeys(state.hand).filter((key) => key[0] === rank);
  const hand = held.reverse().slice(0, most - table.length);
  return { rank: table.length + hand.length ? rank : null, hand, table, flip: null };
}

/** @param {string} rank */
function startOn(rank) {
  if (ui.pick.rank !== rank) ui.pick = { ...noPick(), rank };
  return ui.pick;
}

function settle() {
  if (pickedCount() === 0) ui.pick.rank = null;
}

/**
 * Lifts the next of these hand cards, or puts them back when no more can go. For one card, that toggles it.
 * @param {State} state
 * @param {string[]} keys
 */
export function tapHand(state, keys) {
  const pick = startOn(keys[0][0]);
  const next = keys.findLast((key) => !pick.hand.includes(key));
  const isFull = pickedCount() >= (playOf(state, pick.rank)?.most ?? Infinity);
  const putsBack = !next || (isFull && keys.some((key) => pick.hand.includes(key)));
  pick.hand = putsBack ? pick.hand.filter((key) => !keys.includes(key)) : [...pick.hand, next];
  settle();
}

/**
 * @param {State} state
 * @param {number} slot
 */
export function tapSlot(state, slot) {
  const { up } = ownSlots(state)[slot];
  if (up) {
    const pick = startOn(up[0]);
    pick.table = pick.table.includes(slot) ? pick.table.filter((at) => at !== slot) : [...pick.table, slot];
    settle();
  } else if (state.legal?.flips.includes(slot)) {
    // Turning cannot be undone, so a touch only gets it ready, and a second touch thinks better of it.
    ui.pick = { ...noPick(), flip: ui.pick.flip === slot ? null : slot };
  }
}

/**
 * Keeps as much of the pick as is still held.
 * @param {State} state
 * @param {State | null} before
 */
export function keepPick(state, before) {
  const hasMoved = before?.turn === state.you && before.move !== state.move;
  const isSameDeal = before?.game === state.game && before.round === state.round && before.you === state.you;
  if (hasMoved || !isSameDeal || state.phase !== "playing") {
    ui.pick = noPick();
    return;
  }
  const { pick } = ui;
  const held = handKeys(state.hand);
  pick.hand = pick.hand.filter((key) => held.includes(key));
  pick.table = pick.table.filter((slot) => ownSlots(state)[slot].up?.[0] === pick.rank);
  if (state.turn !== state.you) pick.flip = null;
  settle();
}

/** @returns {Move} */
export function pickedMove() {
  const { hand, table, flip } = ui.pick;
  if (flip !== null) return { type: "flip", slot: flip };
  return { type: "play", hand: hand.map((key) => key.slice(0, 2)), table };
}
