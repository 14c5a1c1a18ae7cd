/** Mounts a player's table with just the cards. `around.js` adds the rest. */

import { find } from "../common/dom.js";
import { pref } from "../common/prefs.js";
import { early, who } from "./connect.js";
import { Connection } from "./live/connection.js";
import { liveTable } from "./live/feed.js";
import { showScreens } from "./live/screens.js";
import { player } from "./player/player.js";

// These are asked for only now, so that they took none of the link from the cards' own scripts.
const { content } = /** @type {HTMLTemplateElement} */ (find("#after-the-cards"));
document.head.append(document.importNode(content, true));

const connection = new Connection(document.body.dataset.code ?? "", "", early);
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
