/** Feeds a mounted table from its socket. A player's page and the TV both start here. */

/** @import {Command, State} from "../frames.js" */
/** @import {Connection} from "./connection.js" */
/** @import {Options} from "../mount.js" */
import { find } from "../../common/dom.js";
import { pressedBox } from "../../common/presses.js";
import { offerReload, refuse, toast } from "../../common/toast.js";
import { gettext } from "../../common/words.js";
import { mountTable } from "../mount.js";
import { isOnBreak } from "../status.js";
import { FAREWELLS } from "./connection.js";
import { resultReader } from "./reading.js";

/** @typedef {ReturnType<typeof liveTable>} Live */

/** @type {(state: State) => State} */
export const withoutHand = (state) => ({ ...state, hand: [], legal: null });

/**
 * @param {Connection} connection
 * @param {Options} [options]
 */
export function liveTable(connection, options) {
  const surface = find(".table-page");
  /** True while a command that the player sent has had no answer. */
  let isAwaited = false;
  // During a break the turns are the robot's, so they neither chime nor ask for cards.
  const reader = resultReader((view) => table.set(isOnBreak(view) ? { ...view, legal: null } : view));
  /** The way between the socket and the table. `couple.js` takes it over when a second player is added. */
  const route = {
    show: reader.pass,
    receive: (/** @type {State} */ state) =>
      reader.pass("beside" in document.body.dataset ? withoutHand(state) : state),
    send: (/** @type {Command} */ command) => connection.send(command),
  };

  /** @param {Command} command */
  function send(command) {
    if (reader.takes(command)) return true;
    const isSent = route.send(command);
    // The page asks for hints by itself and asks again, so a failure is not shown.
    if (command.type === "hint") return isSent;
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
  connection.on("state", (state) => route.receive(state));
  for (const type of /** @type {const} */ (["open", "lost", ...FAREWELLS])) {
    connection.on(type, () => table.setConnected(type === "open"));
  }
  // A move that went out on the last socket is not answered on this one.
  connection.on("open", table.takeBack);
  for (const type of /** @type {const} */ (["hint", "error", "log", "reaction", "move_link"]))
    connection.on(type, table.hear);
  return { surface, connection, table, route };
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
