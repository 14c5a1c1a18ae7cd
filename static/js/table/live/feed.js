/** Feeds a mounted table from its socket. A player's page and the TV both start here. */

/** @import {Command} from "../frames.js" */
/** @import {Connection} from "./connection.js" */
/** @import {Options} from "../mount.js" */
import { find } from "../../common/dom.js";
import { pressedBox } from "../../common/presses.js";
import { offerReload, refuse, toast } from "../../common/toast.js";
import { gettext } from "../../common/words.js";
import { mountTable } from "../mount.js";
import { FAREWELLS } from "./connection.js";
import { resultReader } from "./reading.js";

/** The page sends these commands by itself and repeats them, so a failure is not shown. */
const UNPRESSED = ["hint", "back"];

/** @typedef {ReturnType<typeof liveTable>} Live */

/**
 * @param {Connection} connection
 * @param {Options} [options]
 */
export function liveTable(connection, options) {
  const surface = find(".table-page");
  /** True while a command that the player sent has had no answer. */
  let isAwaited = false;
  const reader = resultReader((view) => table.set(view));

  /** @param {Command} command */
  function send(command) {
    if (reader.takes(command)) return true;
    const isSent = connection.send(command);
    if (UNPRESSED.includes(command.type)) return isSent;
    if (!isSent) refuse(gettext("There is no connection to the table. Try again in a moment."));
    isAwaited = isSent;
    return isSent;
  }

  const table = mountTable(surface, { send, notify: toast, refuse, storage: tabStorage(), ...options });
  for (const type of /** @type {const} */ (["state", "error", "pong", "move_link", "reaction"])) {
    connection.on(type, () => {
      isAwaited = false;
    });
  }
  connection.on("lost", () => {
    if (isAwaited)
      toast(gettext("The connection was lost, so that may not have reached the table."), {
        beside: pressedBox(Infinity),
        seconds: 7,
      });
    isAwaited = false;
  });
  connection.on("state", reader.pass);
  for (const type of /** @type {const} */ (["open", "lost", ...FAREWELLS])) {
    connection.on(type, () => table.setConnected(type === "open"));
  }
  // A move that went out on the last socket is not answered on this one.
  connection.on("open", table.takeBack);
  for (const type of /** @type {const} */ (["hint", "error", "log", "reaction"]))
    connection.on(type, table.hear);
  return { surface, connection, table };
}

/**
 * Loads what the first cards need not wait for, once they are on screen.
 * @param {Live} live
 * @param {() => Promise<{start: (live: Live) => void}>} load
 */
export function afterFirstDraw(live, load) {
  let isLoading = false;
  const failed = () => offerReload(gettext("Chat, video and sound could not be loaded."));
  const begin = () => {
    if (!isLoading) setTimeout(() => load().then(({ start }) => start(live), failed));
    isLoading = true;
  };
  if (live.connection.state) begin();
  else live.connection.on("state", begin);
}

function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    // Some browsers throw as soon as `sessionStorage` is read.
    return undefined;
  }
}
