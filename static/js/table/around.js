/** Adds everything on a player's page other than the cards, which are drawn while these scripts load. */

import { notices } from "./felt/notices.js";
import { announcements } from "./live/announcements.js";
import { catchUp } from "./live/catch-up.js";
import { afterFirstDraw } from "./live/feed.js";
import { lobby } from "./live/lobby.js";
import { sharing } from "./live/share.js";
import { toolbar } from "./live/toolbar.js";
import { live } from "./main.js";
import { pointers } from "./player/pointers.js";

live.table.add(notices, toolbar, lobby, sharing, announcements, catchUp, pointers);
live.surface.classList.remove("bare");
afterFirstDraw(live, () => import("./live/later.js"));
afterFirstDraw(live, () => import("./results/when-needed.js"));
