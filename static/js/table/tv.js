/** The TV view's page, which only watches. */

import { startCall } from "../call/call.js";
import { find, findAll } from "../common/dom.js";
import { setText } from "./draw.js";
import { effects } from "./effects/effects.js";
import { announcements } from "./live/announcements.js";
/** @import {State} from "./frames.js" */
/** @import {PartMaker, Table} from "./mount.js" */
import { Connection } from "./live/connection.js";
import { liveTable } from "./live/feed.js";
import { showScreens } from "./live/screens.js";
import { upkeep } from "./live/upkeep.js";

/** @type {PartMaker} */
const television = (table) => ({
  draw(state) {
    const { words, root, view } = table;
    document.title = words.gettext("%(code)s · TV · %(game)s", { code: state.code, game: words.game() });
    setText(find(".tv-choices", root), invitation(table, state));
    if (view === "results") fitScoreSheet(root);
  },
});

/** @type {(table: Table, state: State) => string} */
function invitation({ words }, { host, seats, options: { rounds, target } }) {
  const args = { game: words.game(), players: seats.length, target };
  const game = rounds
    ? words.ngettext(
        "%(game)s for %(players)s, %(count)s round.",
        "%(game)s for %(players)s, %(count)s rounds.",
        rounds,
        args,
      )
    : words.gettext("%(game)s for %(players)s, to %(target)s.", args);
  const starter =
    host === null
      ? words.gettext("The first to join starts the game.")
      : words.gettext("%(name)s starts the game.", { name: seats[host].name });
  return `${game} ${starter}`;
}

/**
 * Nobody can scroll a TV, so the earliest rounds make way for the latest and the totals.
 * @param {HTMLElement} root
 */
function fitScoreSheet(root) {
  const panel = find(".sheet.in-results", root);
  const rounds = findAll(".results-sheet tbody tr:not(.new-names)", root);
  for (const round of rounds) round.hidden = false;
  // With one round left the sheet only repeats the standings, so it goes whole.
  for (const part of [...rounds.slice(0, -1), find(".results-sheet", root)]) {
    if (panel.scrollHeight <= panel.clientHeight) return;
    part.hidden = true;
  }
}

const connection = new Connection(document.body.dataset.code ?? "");
const { surface, table } = liveTable(connection);
showScreens(connection, surface, { watch: true });
table.add(television, announcements, effects, upkeep(connection));
startCall(connection, surface, { isTv: true });

const fullScreen = find(".full-screen", surface);
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
