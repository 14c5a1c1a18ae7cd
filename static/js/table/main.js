/** A player's page, as far as the felt. It is drawn while `own-cards.js` and `around.js` are on their way. */

import { pref } from "../common/prefs.js";
import { connection, who } from "./connect.js";
import { liveTable } from "./live/feed.js";
import { showScreens } from "./live/screens.js";

export const live = liveTable(connection, {
  keys: true,
  settings: {
    highFirst: pref("highFirst", false),
    cardScale: pref("cardScale", 1),
    videoScale: pref("videoScale", 1),
    hints: pref("hints", false),
  },
});
live.surface.classList.add("bare", "empty-handed");
showScreens(connection, live.surface, who);
