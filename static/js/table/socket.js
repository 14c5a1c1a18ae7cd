/**
 * The page's one connection to its table. It joins, notices silence and reconnects.
 *
 * `socket.on` takes any frame type of docs/protocol.md, and also:
 * - "open": at the table, on each new connection. `socket.state` is already set.
 * - "lost": the connection is gone, and a new one is on its way.
 * - "refused": the `error` that answered a join, with `retrying`.
 * - "drawn": the page now shows this state.
 */

/** @import {State} from "./types.js" */

const QUIET_MS = 10_000;
const QUIET_AFTER_COMMAND_MS = 2500;
const ANSWER_MS = 5000;
const ANSWER_ON_WAKING_MS = 2000;
const JOIN_MS = 10_000;
const LONGEST_WAIT_MS = 3000;
const SIGNED_OUT = 4401;
const FLOODED = 4429;
/** The frames that end this page's stay at the table. */
export const FAREWELLS = ["replaced", "left", "removed", "closed"];

const code = document.body.dataset.code ?? "";
// `crypto.randomUUID` is withheld on plain HTTP.
const tab = crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @type {Map<string, ((frame: any) => void)[]>} */
const handlers = new Map();
/** @type {WebSocket | null} */
let current = null;
/** @type {WebSocket | null} The socket that is still opening, while `current` may go on working. */
let opening = null;
/** @type {{name: string, watch: boolean} | null} Null while the page does not want to be at the table. */
let joining = null;
let resume = false;
let admitted = false;
let failures = 0;
let retryTimer = 0;
let watchTimer = 0;
/** Something was sent and nothing has come since, so the clock is already running. */
let expecting = false;

export const socket = {
  /** @type {State | null} */
  state: null,

  /** Whether a command sent now would reach the table. */
  get connected() {
    return admitted;
  },

  /**
   * @param {string} type
   * @param {(frame: any) => void} handler
   */
  on(type, handler) {
    handlers.set(type, [...(handlers.get(type) ?? []), handler]);
  },

  /**
   * Nothing is queued: a move that waited for a new connection would answer a table that has moved on.
   * @param {{type: string} & Record<string, unknown>} message
   * @returns {boolean} whether it was sent
   */
  send(message) {
    if (!admitted || !write(message)) return false;
    if (!expecting) watch(QUIET_AFTER_COMMAND_MS, probe);
    expecting = true;
    return true;
  },

  /** Opens a new socket, since the server reads a name and an avatar only then. */
  refresh() {
    if (joining) connect();
  },
};

/**
 * Joins as a new arrival, which takes the seat from any other tab.
 * @param {{name: string, watch: boolean}} who
 */
export function join(who) {
  joining = who;
  resume = false;
  failures = 0;
  connect();
}

/**
 * @param {string} type
 * @param {unknown} [frame]
 */
export function emit(type, frame) {
  for (const handler of handlers.get(type) ?? []) {
    try {
      handler(frame);
    } catch (error) {
      // A fault in chat or video must not stop the cards from being drawn.
      reportError(error);
    }
  }
}

function connect() {
  clearTimeout(retryTimer);
  const abandoned = opening;
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const fresh = new WebSocket(`${scheme}://${location.host}/ws/table/${code}/`);
  opening = fresh;
  abandoned?.close();
  watch(JOIN_MS, lose);
  fresh.onopen = () => {
    if (fresh !== opening) return;
    // The server closes the old socket once this one has joined, so the seat is never seen to be away.
    [current, opening, admitted] = [fresh, null, false];
    write({ type: "join", ...joining, tab, resume });
    watch(JOIN_MS, lose);
  };
  fresh.onmessage = (event) => {
    if (fresh === current) receive(JSON.parse(event.data));
  };
  fresh.onclose = (event) => {
    if (fresh !== current && fresh !== opening) return;
    if (event.code === SIGNED_OUT) {
      stop();
      location.assign(`/?code=${code}`);
      return;
    }
    if (event.code === FLOODED) failures = Math.max(failures, 4);
    lose();
  };
}

/** @param {any} frame */
function receive(frame) {
  expecting = false;
  if (!opening) watch(QUIET_MS, probe);
  if (frame.type === "ping") write({ type: "pong" });
  else if (frame.type === "state") receiveState(frame);
  else if (frame.type === "error" && !admitted) receiveRefusal(frame);
  else {
    if (FAREWELLS.includes(frame.type)) stop();
    if (frame.type === "knocking") failures = 0;
    emit(frame.type, frame);
  }
}

/** @param {State} state */
function receiveState(state) {
  if (admitted && socket.state && state.version < socket.state.version) return;
  socket.state = state;
  if (!admitted) {
    [admitted, resume, failures] = [true, true, 0];
    emit("open", state);
  }
  emit("state", state);
}

/** @param {{code: string, message: string}} error */
function receiveRefusal(error) {
  const retrying = error.code === "unavailable" || error.code === "rate_limited";
  if (retrying) retryLater();
  else stop();
  emit("refused", { ...error, retrying });
}

/** @param {object} message */
function write(message) {
  if (current?.readyState !== WebSocket.OPEN) return false;
  current.send(JSON.stringify(message));
  return true;
}

/**
 * @param {number} milliseconds
 * @param {() => void} whenSilent
 */
function watch(milliseconds, whenSilent) {
  clearTimeout(watchTimer);
  watchTimer = setTimeout(whenSilent, milliseconds);
}

function probe(patience = ANSWER_MS) {
  expecting = true;
  write({ type: "ping" });
  watch(patience, lose);
}

function hangUp() {
  const sockets = [current, opening];
  [current, opening, admitted, expecting] = [null, null, false, false];
  clearTimeout(watchTimer);
  clearTimeout(retryTimer);
  for (const old of sockets) old?.close();
}

function stop() {
  joining = null;
  hangUp();
}

function retryLater() {
  hangUp();
  // The spread keeps every table from calling a restarted server in the same instant.
  const wait = Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS) * (0.6 + 0.4 * Math.random());
  retryTimer = setTimeout(connect, wait);
}

function lose() {
  retryLater();
  emit("lost");
}

function wake() {
  if (!joining || document.hidden) return;
  failures = 0;
  // A socket that slept with the phone looks open whether or not it is.
  if (current && !opening) probe(ANSWER_ON_WAKING_MS);
  else connect();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
addEventListener("offline", () => current && probe(ANSWER_ON_WAKING_MS));
