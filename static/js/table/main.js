/** Mounts a player's table with just the cards. `around.js` adds the rest. */

import { pref } from "../common/prefs.js";
import { connection, who } from "./connect.js";
import { liveTable } from "./live/feed.js";
import { showScreens } from "./live/screens.js";
import { player } from "./player/player.js";

export const live = liveTable(connection, {
  keys: true,
  settings: {
    highFirst: pref("highFirst", false),
    cardScale: pref("cardScale", 1),
    videoScale: pref("videoScale", 1),
    hints: pref("hints", false),
    reactions: pref("reactions", true),
  },
});
live.surface.classList.add("bare");
live.table.add(player);
showScreens(connection, live.surface, who);
