/** The ICE servers, asked for on each new socket and again before a relay's credentials lapse. */

import { socket } from "../table/socket.js";

const ASK_AGAIN_MS = 5000;
let timer = 0;

/** @param {(configuration: RTCConfiguration | null) => void} changed given null while there is none to trust */
export function followIce(changed) {
  socket.on("open", () => {
    changed(null);
    ask();
  });
  socket.on("ice", ({ servers, relay_only, renew_in }) => {
    clearTimeout(timer);
    if (renew_in) timer = setTimeout(ask, renew_in * 1000);
    changed({ iceServers: servers, iceTransportPolicy: relay_only ? "relay" : "all" });
  });
}

function ask() {
  clearTimeout(timer);
  if (socket.send({ type: "ice" })) timer = setTimeout(ask, ASK_AGAIN_MS);
}
