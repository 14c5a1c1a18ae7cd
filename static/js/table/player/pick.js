/** Which cards are lifted. The limits come from `legal`; nothing here knows the rules or the page. */

/** @import {Move, State} from "../frames.js" */

/**
 * @typedef {object} Pick
 * @property {string | null} rank
 * @property {string[]} hand keys from `handKeys`
 * @property {number[]} table face-up slots
 * @property {number | null} flip the face-down slot that is ready to be turned
 */

/** @returns {Pick} */
export const noPick = () => ({ rank: null, hand: [], table: [], flip: null });

/**
 * Gives each card a key that tells it from identical cards of other decks: "9H0", "9H1".
 * @param {string[]} cards
 */
export function handKeys(cards) {
  /** @type {Record<string, number>} */
  const twins = {};
  return cards.map((card) => {
    twins[card] = (twins[card] ?? -1) + 1;
    return card + twins[card];
  });
}

/** @param {State} state */
export const ownSlots = (state) => (state.you === null ? [] : state.seats[state.you].table);

/** @param {Pick} pick */
export const countOf = (pick) => pick.hand.length + pick.table.length;

/** @param {Pick} pick */
export const isEmpty = (pick) => pick.rank === null && pick.flip === null;

/**
 * @param {State} state
 * @param {string | null} rank
 */
export const playOf = (state, rank) => state.legal?.plays.find((play) => play.rank === rank);

/** @type {(pick: Pick) => Pick} */
const settled = (pick) => (countOf(pick) ? pick : { ...pick, rank: null });

/** @type {(pick: Pick, rank: string) => Pick} */
const startOn = (pick, rank) => (pick.rank === rank ? pick : { ...noPick(), rank });

/**
 * As much of a rank as may be played at once, face-up cards first since they free the cards beneath.
 * @param {State} state
 * @param {string} rank
 */
export function wholeRank(state, rank, most = playOf(state, rank)?.most ?? Infinity) {
  const slots = ownSlots(state).flatMap((slot, at) => (slot.up?.[0] === rank ? [at] : []));
  const table = slots.slice(0, most);
  const held = handKeys(state.hand).filter((key) => key[0] === rank);
  return settled({ rank, hand: held.reverse().slice(0, most - table.length), table, flip: null });
}

/**
 * Lifts one of these hand cards, or puts one back if any is up. They are a single card, or a crowded hand's stack.
 * @type {(before: Pick, keys: string[]) => Pick}
 */
export function tapHand(before, keys) {
  const pick = startOn(before, keys[0][0]);
  const lifted = keys.find((key) => pick.hand.includes(key));
  return settled({
    ...pick,
    hand: lifted ? pick.hand.filter((key) => key !== lifted) : [...pick.hand, ...keys.slice(-1)],
  });
}

/** One more hand card of the picked rank, or the same pick if no more can be played. @type {(pick: Pick, state: State) => Pick} */
export function oneMore(pick, state) {
  const rank = pick.rank ?? (state.legal && state.flipped?.[0]) ?? null;
  const lying = handKeys(state.hand).filter((key) => key[0] === rank && !pick.hand.includes(key));
  if (!lying.length || countOf(pick) >= (playOf(state, rank)?.most ?? Infinity)) return pick;
  return { ...pick, rank, hand: [...pick.hand, ...lying.slice(-1)] };
}

/** Leaves out the cards that are on their way to the pile. @type {(pick: Pick, sent: Pick) => Pick} */
export const without = (pick, sent) =>
  settled({
    rank: pick.rank,
    hand: pick.hand.filter((key) => !sent.hand.includes(key)),
    table: pick.table.filter((slot) => !sent.table.includes(slot)),
    flip: pick.flip === sent.flip ? null : pick.flip,
  });

/**
 * A card's key after the `sent` cards have gone, which changes if one of them was identical to it.
 * @type {(key: string, sent: Pick) => string}
 */
export function keyAfter(key, sent) {
  const card = key.slice(0, 2);
  return (
    card + (Number(key.slice(2)) - sent.hand.filter((gone) => gone.startsWith(card) && gone < key).length)
  );
}

/** @type {(before: Pick, state: State, slot: number) => Pick} */
export function tapSlot(before, state, slot) {
  const { up } = ownSlots(state)[slot];
  if (up) {
    const pick = startOn(before, up[0]);
    const table = pick.table.includes(slot) ? pick.table.filter((at) => at !== slot) : [...pick.table, slot];
    return settled({ ...pick, table });
  }
  // Turning a card cannot be undone, so a tap only selects it, and a second tap deselects it.
  return state.legal?.flips.includes(slot)
    ? { ...noPick(), flip: before.flip === slot ? null : slot }
    : before;
}

/**
 * The part of a pick that is still held in a new state. Your move clears it, unless it was picked after that
 * move was `sent`.
 * @type {(pick: Pick, state: State, before: State | null, sent?: Pick) => Pick}
 */
export function keepPick(pick, state, before, sent) {
  const hasMoved = before?.turn === state.you && before.move !== state.move;
  const isSameDeal = before?.game === state.game && before.round === state.round && before.you === state.you;
  if ((hasMoved && !sent) || !isSameDeal || state.phase !== "playing") return noPick();
  const held = handKeys(state.hand);
  const keys = hasMoved && sent ? pick.hand.map((key) => keyAfter(key, sent)) : pick.hand;
  return settled({
    rank: pick.rank,
    hand: keys.filter((key) => held.includes(key)),
    table: pick.table.filter((slot) => ownSlots(state)[slot].up?.[0] === pick.rank),
    flip: pick.flip !== null && state.legal?.flips.includes(pick.flip) ? pick.flip : null,
  });
}

/** @type {(pick: Pick) => Move} */
export function moveOf({ hand, table, flip }) {
  return flip === null
    ? { type: "play", hand: hand.map((key) => key.slice(0, 2)), table }
    : { type: "flip", slot: flip };
}
