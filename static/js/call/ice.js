/** The ICE servers, asked for on each new socket and again before a relay's credentials lapse. */

/** @import {Connection} from "../table/live/connection.js" */

const ASK_AGAIN_MS = 5000;

/**
 * @param {Connection} connection
 * @param {(configuration: RTCConfiguration | null) => void} changed given null while there is none to trust
 */
export function followIce(connection, changed) {
  let timer = 0;
  function ask() {
    clearTimeout(timer);
    if (connection.send({ type: "ice" })) timer = setTimeout(ask, ASK_AGAIN_MS);
  }
  connection.on("open", () => {
    changed(null);
    ask();
  });
  connection.on("ice", ({ servers, relay_only, renew_in }) => {
    clearTimeout(timer);
    if (renew_in) timer = setTimeout(ask, renew_in * 1000);
    changed({ iceServers: servers, iceTransportPolicy: relay_only ? "relay" : "all" });
  });
  ask();
}
