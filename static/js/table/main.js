/** A player's page. */

import { pref } from "../common/prefs.js";
import { connection } from "./connect.js";
import { announcements } from "./live/announcements.js";
import { afterFirstDraw, liveTable } from "./live/feed.js";
import { lobby } from "./live/lobby.js";
import { showScreens } from "./live/screens.js";
import { sharing } from "./live/share.js";
import { toolbar } from "./live/toolbar.js";
import { player } from "./player/player.js";
import { pointers } from "./player/pointers.js";

const live = liveTable(connection, {
  keys: true,
  settings: {
    highFirst: pref("highFirst", false),
    cardScale: pref("cardScale", 1),
    videoScale: pref("videoScale", 1),
    hints: pref("hints", false),
  },
});
showScreens(connection, live.surface, { name: document.body.dataset.name, ask: true });
live.table.add(toolbar, lobby, sharing, announcements, player, pointers);
afterFirstDraw(live, () => import("./live/later.js"));
