/** Says who has arrived, and that you are hosting. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
import { news } from "../sentences.js";

/** This is longer than a reload takes, so that the host's reload is not announced. */
const STAND_IN_MS = 4000;

/** @type {PartMaker} */
export function announcements(table) {
  let timer = 0;
  const standsIn = (/** @type {State | null} */ state) =>
    Boolean(state?.may.host && state.stand_in_for !== null);
  return {
    shown(state, before) {
      const lines = before ? news(table.words, state, before) : [];
      if (lines.length) table.notify(lines.join(" "));
      if (standsIn(state) === standsIn(before)) return;
      clearTimeout(timer);
      if (!standsIn(state)) return;
      const { name } = state.seats[state.stand_in_for ?? 0];
      const line = table.words.gettext("You are the host until %(name)s is back.", { name });
      timer = setTimeout(() => table.notify(line), STAND_IN_MS);
    },
  };
}
