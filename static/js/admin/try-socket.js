/** Opens a socket where a table's would go, and waits for the answer to a ping. It joins no table. */

/** @import {Finding} from "./site-check.js" */

const PATIENCE_MS = 10_000;

/** @returns {Promise<Finding>} */
export async function trySocket() {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/table/CHECK/`);
  const isAnswered = await new Promise((resolve) => {
    socket.onopen = () => socket.send(JSON.stringify({ type: "ping" }));
    socket.onmessage = (event) => JSON.parse(event.data).type === "pong" && resolve(true);
    socket.onclose = () => resolve(false);
    setTimeout(resolve, PATIENCE_MS, false);
  });
  socket.close();
  if (isAnswered)
    return { verdict: "good", found: "This browser opened a table’s connection, and was answered." };
  const why = await fetch("/connection/", { method: "POST" });
  return {
    verdict: "bad",
    found: "This browser could not open a table’s connection, so no game can be played from here.",
    step: why.ok ? await why.text() : "Check again in a minute.",
  };
}
