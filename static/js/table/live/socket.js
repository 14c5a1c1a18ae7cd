/** Opens a table's socket. It imports nothing, so that a page can join before its other scripts have come. */

/** @import {Join} from "../frames.js" */

/** How long a socket has to open, and then to be answered. */
export const JOIN_MS = 10_000;

/** `crypto.randomUUID` is withheld on plain HTTP. */
export const newTab = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * @param {string} path the table's code and a slash, with any query
 * @param {() => Omit<Join, "type">} joining is asked once the socket is open
 */
export function openSocket(path, joining) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}/ws/table/${path}`);
  socket.addEventListener("open", () => socket.send(JSON.stringify({ type: "join", ...joining() })));
  return socket;
}

/** @typedef {ReturnType<typeof joinEarly>} Early */

/**
 * Joins now, and keeps the socket's events until a Connection takes it over.
 * @param {string} code
 * @param {import("./connection.js").Who} who
 */
export function joinEarly(code, who) {
  const tab = newTab();
  /** @type {WebSocket | null} */
  let socket = openSocket(`${code}/`, () => ({ ...who, tab, resume: false }));
  /** @type {Event[]} */
  const unheard = [];
  socket.onopen = socket.onmessage = socket.onclose = (/** @type {Event} */ event) => unheard.push(event);

  /** Gives the socket away, only once. */
  function take() {
    const taken = socket && { socket, unheard };
    socket = null;
    return taken;
  }

  // If the other scripts never load, this socket must not keep the seat.
  setTimeout(() => take()?.socket.close(), JOIN_MS);
  return { tab, take };
}
