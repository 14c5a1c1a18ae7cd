/**
 * Keeps a game's result on screen after someone else presses Play again, until its reader moves on too.
 */

/** @import {Command, State} from "../frames.js" */

/** @type {(keyof State)[]} */
const OF_A_RESULT = [
  "phase",
  "you",
  "host",
  "seats",
  "options",
  "preset",
  "swipe_ranks",
  "round",
  "sheet",
  "played_by",
  "result",
  "winners",
  "feats",
  "game_id",
];

/** @param {(view: State) => void} show */
export function resultReader(show) {
  /** @type {State | null} */
  let result = null;
  /** @type {State | null} The lobby that waits behind the result. */
  let lobby = null;
  let isDone = false;

  return {
    /** @param {State} state */
    pass(state) {
      const isReading =
        state.phase === "lobby" && result?.game === state.game && result.sitting === state.sitting && !isDone;
      lobby = isReading ? state : null;
      if (isReading && result) return show(withResult(state, result));
      isDone &&= state.phase === "game_over";
      // A TV has nobody to press a button, and the room needs the lobby's QR code.
      const isTv = state.player === null;
      result = state.phase === "game_over" && !isTv ? state : null;
      show(state);
    },

    /** @param {Command} command @returns {boolean} whether it needs no server */
    takes(command) {
      if (command.type !== "play_again") return false;
      isDone = true;
      if (!lobby) return false;
      this.pass(lobby);
      return true;
    },
  };
}

/** @type {(lobby: State, finished: State) => State} */
function withResult(lobby, finished) {
  const result = Object.fromEntries(OF_A_RESULT.map((field) => [field, finished[field]]));
  const played = finished.seats.map(({ peer }) => peer);
  const seated = lobby.seats.flatMap(({ name, peer, visit, avatar, account }) =>
    peer && avatar ? [{ name, peer, visit, avatar, account, wants_seat: true }] : [],
  );
  return {
    ...lobby,
    ...result,
    watchers: [...seated, ...lobby.watchers].filter(({ peer }) => !played.includes(peer)),
    may: { host: lobby.may.host, move_link: lobby.may.move_link, play_again: true },
    plan: null,
  };
}
