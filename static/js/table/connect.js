/** The first script of a player's page. It joins the table while the other scripts are still loading. */

import { Connection } from "./live/connection.js";

const { code = "", name, player, moving } = document.body.dataset;

export const who = { name, player, ask: true };
export const connection = new Connection(code);
if (moving === undefined) connection.joinEarly(who);
