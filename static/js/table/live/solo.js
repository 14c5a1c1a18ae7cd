/** Play robots now: a short game, or whatever this device last played alone. */

/** @import {Configure} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
import { pref, setPref } from "../../common/prefs.js";

const SHORT_GAME = { target: 100 };

/** @type {PartMaker} */
export function solo(table) {
  let isWanted = location.hash === "#robots";
  return {
    receive(state, before) {
      const isAlone = state.seats.every(({ kind }, seat) => (kind === "person") === (seat === state.you));
      if (isAlone && before?.phase === "lobby" && state.phase === "playing") {
        const { hand_size: _, ...options } = state.options;
        setPref("soloGame", { preset: state.preset, options: { ...options, decks: state.deck_choice } });
      }
      if (!isWanted) return;
      isWanted = false;
      history.replaceState(null, "", location.pathname);
      if (!state.may.configure) return;
      // The short game is sent first, so that it applies if the remembered options are refused.
      table.send({ type: "configure", options: SHORT_GAME });
      const { preset, options } = pref("soloGame", /** @type {Partial<Configure>} */ ({}));
      if (options) table.send({ type: "configure", preset, options });
      table.send({ type: "start" });
    },
  };
}
