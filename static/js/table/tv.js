/** The TV view's page, which only watches. */

import { startCall } from "../call/call.js";
import { find, findAll } from "../common/dom.js";
import { setText, setVariables } from "./draw.js";
import { effects } from "./effects/effects.js";
import { notices } from "./felt/notices.js";
import { announcements } from "./live/announcements.js";
/** @import {Plan, State} from "./frames.js" */
/** @import {PartMaker, Table} from "./mount.js" */
import { Connection } from "./live/connection.js";
import { liveTable } from "./live/feed.js";
import { tellGoings } from "./live/goings.js";
import { rulesInForce } from "./live/in-force.js";
import { showScreens } from "./live/screens.js";
import { upkeep } from "./live/upkeep.js";
import { followRemote } from "./remote.js";
import { results } from "./results/results.js";

/** @type {PartMaker} */
const television = (table) => ({
  draw(state) {
    const { words, root } = table;
    document.title = words.gettext("%(code)s · TV · %(game)s", { code: state.code, game: words.game() });
    if (state.plan) setText(find(".tv-choices", root), invitation(table, state, state.plan));
    // Nobody can scroll a TV, so the score sheet's type shrinks as its rows mount up.
    const sheet = find(".results-sheet", root);
    setVariables(sheet, { "--rows": findAll("tr", sheet).length });
  },
});

/** @type {(table: Table, state: State, plan: Plan) => string} */
function invitation({ words }, state, plan) {
  const { host, seats } = state;
  const starter =
    host === null
      ? words.gettext("The first to join starts the game.")
      : words.gettext("%(name)s starts the game.", { name: seats[host].name });
  return `${rulesInForce(words, state, plan)[0].text} ${starter}`;
}

const connection = new Connection(
  document.body.dataset.code ?? "",
  `?language=${document.documentElement.lang}`,
);
const live = liveTable(connection);
const { surface, table } = live;
showScreens(connection, surface, { watch: true });
table.add(results, notices, television, announcements, effects, upkeep(connection));
startCall(live, { isTv: true });
tellGoings(connection);
followRemote();

const fullScreen = find(".full-screen", surface);
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
