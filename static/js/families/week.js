/** Feeds a table from a try at the deal of the week. The server answers each move with the views that follow. */

/** @import {Screen} from "../learning/screen.js" */
/** @import {Command, State} from "../table/frames.js" */
import { find } from "../common/dom.js";
import { pref } from "../common/prefs.js";
import { refuse, toast } from "../common/toast.js";
import { gettext, ngettext, parseWithNames } from "../common/words.js";
import { defineScreen } from "../learning/screen.js";
import { effects } from "../table/effects/effects.js";
import { player } from "../table/player/player.js";

const RETRY_MS = 3000;
const PATIENCE_MS = 15_000;

/** @type {(state: State) => [string, string]} */
const verdict = ({ seats, you }) => [
  ngettext(
    "You finished with %(count)s point.",
    "You finished with %(count)s points.",
    seats[you ?? 0].score,
  ),
  gettext("Only members compete for the week. The robots do not count."),
];

/** @param {Screen<{moves: string, token: string, pace: number}>} screen */
function week({ element, bar, data, mount }) {
  const settings = { highFirst: pref("highFirst", false), cardScale: pref("cardScale", 1), hints: false };
  const table = mount({ send, refuse, notify: toast, settings, verdict }).add(player, effects);
  let move = 0;
  let isBusy = false;

  /** @param {Command} command */
  function send(command) {
    if (isBusy) return false;
    exchange({ method: "POST", body: JSON.stringify({ ...command, move }) });
    return true;
  }

  /**
   * Sends a request and shows the views in the answer. With no request, it fetches the current view.
   * @param {RequestInit} [request]
   */
  async function exchange(request) {
    isBusy = true;
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MS);
    const asked = { ...request, headers: { "X-CSRFToken": data.token }, signal: patience.signal };
    const response = await fetch(data.moves, asked).catch(() => null);
    // After a reload, the page explains why this browser may no longer play.
    if (response && [403, 404].includes(response.status)) return location.reload();
    /** @type {{views: State[], problem?: string} | null} */
    const answer = response?.ok
      ? await response
          .text()
          .then(parseWithNames)
          .catch(() => null)
      : null;
    table.setConnected(answer !== null);
    if (!answer) {
      toast(gettext("There is no connection. Your try is safe, and goes on when it is back."));
      return void setTimeout(exchange, RETRY_MS);
    }
    if (answer.problem) refuse(answer.problem);
    if (answer.views.every((view) => view.move === move)) table.takeBack();
    for (const [at, view] of answer.views.entries()) {
      if (at) await new Promise((done) => setTimeout(done, data.pace * 1000));
      show(view);
    }
    isBusy = false;
  }

  /** @param {State} view */
  function show(view) {
    move = view.move;
    find(".awaited", element).hidden = true;
    find(".to-scores", element).hidden = view.phase !== "game_over";
    const place = { round: view.round, rounds: view.options.rounds ?? 0 };
    find(".which-of-three", bar).textContent = gettext("Round %(round)s of %(rounds)s", place);
    // The week's winner is a member, so no seat of this game is crowned.
    table.set({ ...view, winners: view.winners && [] });
  }

  exchange();
}

defineScreen("swipe-week", week);
