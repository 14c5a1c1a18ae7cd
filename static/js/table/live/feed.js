/** Feeds a mounted table from its socket. A player's page and the TV both start here. */

/** @import {Options} from "../mount.js" */
import { find } from "../../common/dom.js";
import { toast } from "../../common/toast.js";
import { gettext } from "../../common/words.js";
import { mountTable } from "../mount.js";
import { Connection, FAREWELLS } from "./connection.js";

/** @typedef {ReturnType<typeof liveTable>} Live */

/** @param {Options} [options] */
export function liveTable(options) {
  const surface = find(".table-page");
  const connection = new Connection(document.body.dataset.code ?? "");
  const send = connection.send.bind(connection);
  const table = mountTable(surface, { send, notify: toast, storage: tabStorage(), ...options });
  connection.on("state", (state) => {
    table.set(state);
  });
  for (const type of /** @type {const} */ (["open", "lost", ...FAREWELLS])) {
    connection.on(type, () => table.setConnected(type === "open"));
  }
  connection.on("hint", table.hear);
  connection.on("error", table.hear);
  return { surface, connection, table };
}

/**
 * Loads what the first cards need not wait for, once they are on screen.
 * @param {Live} live
 * @param {() => Promise<{start: (live: Live) => void}>} load
 */
export function afterFirstDraw(live, load) {
  let isLoading = false;
  const failed = () =>
    toast(gettext("Chat, video and sound could not be loaded."), {
      action: { label: gettext("Reload"), run: () => location.reload() },
      seconds: 600,
    });
  live.connection.on("state", () => {
    if (!isLoading) setTimeout(() => load().then(({ start }) => start(live), failed));
    isLoading = true;
  });
}

function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    // Some browsers refuse even to name it.
    return undefined;
  }
}
