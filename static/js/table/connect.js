/** The first of a live page's scripts. It opens the socket while the others are still on their way. */

import { Connection } from "./live/connection.js";

export const connection = new Connection(document.body.dataset.code ?? "");
connection.openEarly();
