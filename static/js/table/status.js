/** Questions about a view that many parts ask. */

/** @import {State} from "./frames.js" */

/** @param {State} state */
export const isStopped = (state) => state.paused_by !== null || state.waiting;

/** @param {State} state */
export const isMyTurn = (state) => state.legal !== null && !isStopped(state);

/** @param {State} state */
export const isOnBreak = ({ seats, you }) => Boolean(seats[you ?? -1]?.on_break);

/** @param {State} state */
export const isUnderWay = (state) => state.phase === "playing" || state.phase === "round_over";

/** Whether nobody but robots and TVs would be left without you. @param {State} state */
export const isLastPlayer = ({ seats, watchers, you }) =>
  seats.every(({ kind }, at) => at === you || kind !== "person") && !watchers.some((each) => each.wants_seat);

/** Whether two players read this page, so that "you" could be either. @param {State} state */
export const isSharedPage = ({ seats, watchers, peer }) =>
  [...seats, ...watchers].some((who) => who.beside && (who.beside === peer || who.peer === peer));

/** Whether there is nobody to call. In the lobby, someone may yet come. @param {State} state */
export const isAloneWithRobots = ({ phase, seats, watchers, peer }) =>
  phase !== "lobby" &&
  [...seats, ...watchers].every(
    (who) => !who.peer || who.peer === peer || ("beside" in who && who.beside === peer),
  );

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
