/** The play as everyone sees it, on a player's page and on the TV alike. */

/** @import {PartMaker} from "../mount.js" */
import { find } from "../../common/dom.js";
import { setClasses, setText } from "../draw.js";
import { wordmark } from "../sentences.js";
import { isStopped } from "../status.js";
import { guardShifts } from "./guard-shifts.js";
import { log } from "./log.js";
import { pile } from "./pile.js";
import { seats } from "./seats.js";

/** @type {PartMaker} */
export const felt = (table) => [heading, log, seats, pile, guardShifts].flatMap((make) => make(table));

/** @type {PartMaker} */
function heading(table) {
  const { root } = table;
  const [mark, code, game, summary] = [".wordmark", ".table-code", ".game-name", ".summary"].map((name) =>
    find(name, root),
  );
  const hasOwnButton = root.querySelector(".audience") !== null;
  return {
    draw(state) {
      const { gettext, ngettext } = table.words;
      const { rounds, target } = state.options;
      const watching = hasOwnButton ? 0 : state.watchers.filter(({ peer }) => peer !== state.peer).length;
      const length = rounds
        ? ngettext("%(count)s round", "%(count)s rounds", rounds)
        : gettext("to %(target)s", { target });
      const facts = [
        state.phase === "lobby" ? gettext("Lobby") : gettext("Round %(round)s", { round: state.round }),
        state.last_round ? gettext("Last round") : length,
        state.locked && gettext("locked"),
        watching && ngettext("%(count)s watching", "%(count)s watching", watching),
      ];
      setText(summary, facts.filter(Boolean).join(" · "));
      setText(mark, wordmark(table.words));
      setText(game, table.words.game());
      setText(code, state.kept ?? state.code);
      setClasses(root, {
        paused: isStopped(state),
        kept: state.kept !== null,
        "last-round": state.last_round,
      });
    },
  };
}
