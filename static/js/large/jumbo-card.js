/** A card with no art. Its rank fills the top square, which is all that shows of a rival's card. */

import { letters, pips } from "../common/cards/marks.js";

/** @type {(card: string, wild: string | null) => string} */
export function jumboCard([rank, suit], wild) {
  const marks =
    rank === "X"
      ? pips(wild === "swipe" ? "bolt" : "star", [50, 52, 4.2])
      : letters(rank, [25, 13, 2.45]) + pips(suit, [50, 117, 1.6]);
  return `<svg viewBox="0 0 100 140" aria-hidden="true">${marks}</svg>`;
}
