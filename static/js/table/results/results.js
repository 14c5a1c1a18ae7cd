/** The end of a round or a game, and what comes next. It needs css/results.css. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { find } from "../../common/dom.js";
import { setAttributes, setHidden, setText } from "../draw.js";
import { headline } from "../sentences.js";
import { isStopped } from "../status.js";
import { podium } from "./podium.js";
import { race } from "./race.js";
import { reveal } from "./reveal.js";
import { scoreSheets } from "./score-sheet.js";

/** @type {PartMaker} */
export const results = (table) => [outcome, race, podium, scoreSheets, reveal].flatMap((make) => make(table));

/** @type {PartMaker} */
function outcome(table) {
  const { root } = table;
  const [heading, ready, again, countdown] = [".results-heading", ".ready", ".play-again", ".countdown"].map(
    (name) => find(name, root),
  );
  root.classList.add("with-results");

  ready.addEventListener("click", () => {
    const { state } = table;
    if (state && ready.getAttribute("aria-disabled") !== "true")
      table.send({ type: "ready", round: state.round });
  });
  again.addEventListener(
    "click",
    () => table.state && table.send({ type: "play_again", game: table.state.game }),
  );

  /** @param {State} state */
  function tick({ deal_in }) {
    setHidden(countdown, deal_in === null);
    if (deal_in !== null) setText(find("b", countdown), Math.max(0, Math.ceil(deal_in - table.elapsed())));
  }

  return {
    tick,
    draw(state) {
      if (state.phase !== "round_over" && state.phase !== "game_over") return;
      const verdict = state.phase === "game_over" && table.options.verdict?.(state);
      const [title, line] = verdict || [headline(table.words, state), note(table, state)];
      setText(heading, title);
      setText(find(".results-note", root), line);
      setAttributes(find(".sheet.in-results", root), { "data-phase": state.phase });
      setHidden(ready, state.phase === "game_over" || state.you === null);
      setHidden(again, !state.may.play_again);
      setText(ready, readyLabel(table, state));
      setAttributes(ready, { "aria-disabled": String(!state.may.ready || isStopped(state)) });
      tick(state);
    },
    shown(_, before) {
      // This script may come after the result, whose heading could not take the focus until now.
      const isFocusLost = document.activeElement === document.body && table.options.keys;
      if (!before && table.view === "results" && isFocusLost) heading.focus({ preventScroll: true });
    },
  };
}

/** @type {(table: Table, state: State) => string} */
function readyLabel({ words }, state) {
  if (state.may.ready) return words.gettext("Ready for next round");
  const awaited = state.seats.filter((seat) => seat.kind === "person" && !seat.ready && !seat.away);
  if (awaited.length === 0) return words.gettext("Waiting for the next deal");
  if (awaited.length === 1) return words.gettext("Waiting for %(name)s", { name: awaited[0].name });
  return words.ngettext("Waiting for %(count)s other", "Waiting for %(count)s others", awaited.length);
}

/** @type {(table: Table, state: State) => string} */
function note(
  { words: { gettext, ngettext } },
  { phase, options, round, winners, sheet, seats, result, last_round },
) {
  if (last_round) return gettext("The next round is the last");
  if (phase === "round_over") {
    return options.rounds
      ? gettext("Round %(round)s of %(rounds)s", { round, rounds: options.rounds })
      : gettext("Round %(round)s of a game to %(target)s", { round, target: options.target });
  }
  if (!winners?.length) return gettext("No round was finished, so nobody wins.");
  const args = { total: seats[winners[0]].score };
  return result
    ? ngettext(
        "Lowest total after %(count)s round: %(total)s",
        "Lowest total after %(count)s rounds: %(total)s",
        sheet.length,
        args,
      )
    : ngettext(
        "Lowest total after %(count)s round: %(total)s. The game was ended early.",
        "Lowest total after %(count)s rounds: %(total)s. The game was ended early.",
        sheet.length,
        args,
      );
}
