/** The rest of a player's page, which comes after the first cards. */

/** @import {Live} from "./feed.js" */
import { startCall } from "../../call/call.js";
import { startChat } from "../../chat/chat.js";
import { findAll } from "../../common/dom.js";
import { keeping } from "../../families/at-table.js";
import { learning } from "../../learning/at-table.js";
import { effects } from "../effects/effects.js";
import { turnAlerts } from "./alerts.js";
import { faces } from "./faces.js";
import { moveLink } from "./move.js";
import { people } from "./people.js";
import { react } from "./react.js";
import { settings } from "./settings.js";
import { shareResult } from "./share-result.js";
import { upkeep } from "./upkeep.js";

/** @param {Live} live */
export function start({ surface, connection, table }) {
  table.add(effects, turnAlerts, people, moveLink(connection), settings(connection), upkeep(connection));
  table.add(faces, react, learning, keeping, shareResult);
  startChat(connection);
  startCall(connection, surface);
  for (const button of findAll("[data-late]", surface)) button.removeAttribute("disabled");
}
