/** Who stands where, after the round that has just ended and before it. */

/** @import {Words} from "../../common/words.js" */
/** @import {State} from "../frames.js" */
import { playerOf } from "../sentences.js";

/**
 * @typedef {object} Placing
 * @property {number} seat
 * @property {string} name of whoever finished the round in that seat
 * @property {string | null} avatar
 * @property {boolean} isOwn
 * @property {number} total
 * @property {number | null} points null if they had no part in the round, or it was thrown away
 * @property {number} place from 1. Equal totals share one.
 * @property {number} rowBefore from 0, their row in this list a round ago
 */

/** Lowest total first. @type {(words: Words, state: State) => Placing[]} */
export function placings(words, state) {
  // New seats come last, and have no place until they have finished a round.
  const placed = state.seats.filter(({ missed }) => missed !== state.sheet.length);
  const scores = placed.map(({ score }, seat) => ({
    seat,
    total: score,
    points: state.result?.points[seat] ?? null,
  }));
  const earlier = [...scores].sort((a, b) => a.total - (a.points ?? 0) - (b.total - (b.points ?? 0)));
  return scores
    .map((score) => {
      const { name, avatar, peer } = playerOf(words, state, score.seat);
      const place = 1 + scores.filter(({ total }) => total < score.total).length;
      return { ...score, name, avatar, isOwn: peer === state.peer, place, rowBefore: earlier.indexOf(score) };
    })
    .sort((a, b) => a.total - b.total);
}
