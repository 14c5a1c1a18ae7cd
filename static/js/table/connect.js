/** The first of a player's scripts. It joins the table while the others are still on their way. */

import { Connection } from "./live/connection.js";

const { code = "", name, player, moving } = document.body.dataset;

export const who = { name, player, ask: true };
export const connection = new Connection(code);
if (moving === undefined) connection.joinEarly(who);
