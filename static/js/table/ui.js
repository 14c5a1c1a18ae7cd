/** What the page knows besides the server's state. Change it, then call `redraw`. */

/** @import {Hint, State} from "./types.js" */
import { pref } from "../common/prefs.js";
import { emit, socket } from "./socket.js";

/**
 * @typedef {object} Pick
 * @property {string | null} rank
 * @property {string[]} hand keys from `handKeys`
 * @property {number[]} table face-up slots
 * @property {number | null} flip the face-down slot that is ready to be turned
 */

/** @returns {Pick} */
export const noPick = () => ({ rank: null, hand: [], table: [], flip: null });

export const ui = {
  pick: noPick(),
  /** @type {Hint | null} */
  hint: null,
  /** @type {number | null} The move that was sent and is not answered yet. */
  sentMove: null,
  /** The round is over, and the table stays in sight while its last cards land. */
  lingering: false,
  receivedAt: 0,
  highFirst: pref("highFirst", false),
  cardScale: pref("cardScale", 1),
  videoScale: pref("videoScale", 1),
};

export function redraw() {
  if (socket.state) emit("redraw", socket.state);
}

/** @param {State} state */
export const isHost = (state) => state.you !== null && state.you === state.host;

/** @param {State} state */
export const isHeld = (state) => state.paused_by !== null || state.waiting;

/** @param {State} state */
export const isMyTurn = (state) => state.you !== null && state.turn === state.you && !isHeld(state);

/** @param {State} state */
export const isUnderWay = (state) => state.phase === "playing" || state.phase === "round_over";

/**
 * How far the table's clocks have run since this state arrived.
 * @param {State} state
 */
export const secondsSince = (state) => (isHeld(state) ? 0 : (performance.now() - ui.receivedAt) / 1000);

/** @param {State} state */
export function viewOf(state) {
  if (state.phase === "lobby") return "lobby";
  return state.phase === "playing" || ui.lingering ? "play" : "results";
}

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
