/** A page's connection to its table. It joins, notices silence and reconnects. */

/** @import {Command, ErrorFrame, Join, ServerFrame, State} from "../frames.js" */
/** @import {Early} from "./socket.js" */

import { parseWithNames } from "../../common/words.js";
import { JOIN_MS, newTab, openSocket } from "./socket.js";

const QUIET_MS = 10_000;
const QUIET_AFTER_COMMAND_MS = 2500;
const ANSWER_MS = 5000;
const ANSWER_ON_WAKING_MS = 2000;
// This is well under the time after which a robot covers the seat.
const LONGEST_WAIT_MS = 3000;
const AFTER_FLOOD_MS = 8000;
const SIGNED_OUT = 4401;
const FLOODED = 4429;
/** The frames that end a page's stay at the table. */
export const FAREWELLS = /** @type {const} */ (["replaced", "left", "removed", "closed", "account_ended"]);
/** Frames of these types are held until the scripts for chat and the call have loaded. */
const HELD = ["chat", "signal"];

/**
 * @typedef {{[Frame in ServerFrame as Frame["type"]]: Frame}} Frames
 * @typedef {object} Changes
 * @property {State} open at the table, on each new socket
 * @property {null} lost the socket is gone, and a new one is on its way
 * @property {ErrorFrame & {retrying: boolean}} refused the answer to a join
 * @property {null} signed_out
 *
 * @typedef {Frames & Changes} News
 * @typedef {Pick<Join, "name" | "watch" | "ask" | "token" | "player" | "instead_of" | "beside">} Who
 */

export class Connection {
  /** @type {State | null} */
  state = null;
  /** Whether a command sent now would reach the table. */
  connected = false;
  #path;
  #early;
  #tab;
  /** @type {Map<string, ((news: never) => unknown)[]>} */
  #handlers = new Map();
  /** @type {ServerFrame[]} */
  #held = [];
  /** @type {Map<string, () => unknown>} */
  #whenHeld = new Map();
  /** @type {WebSocket | null} */
  #current = null;
  /** @type {WebSocket | null} The socket that is still opening, while `current` may go on working. */
  #opening = null;
  /** @type {Who | null} Null while the page does not want to be at the table. */
  #who = null;
  #resume = false;
  #failures = 0;
  #retryTimer = 0;
  #watchTimer = 0;
  /** True while an answer is awaited, so its timeout is already running. */
  #expecting = false;

  /**
   * @param {string} code
   * @param {string} [query]
   * @param {Early} [early] a socket that has joined already, for the first `join` to take over
   */
  constructor(code, query = "", early = undefined) {
    this.#path = `${code}/${query}`;
    this.#early = early;
    this.#tab = early?.tab ?? newTab();
    const wake = () => this.#wake();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("offline", () => this.#current && this.#probe(ANSWER_ON_WAKING_MS));
  }

  /**
   * @template {keyof News} Type
   * @param {Type} type
   * @param {(news: News[Type]) => unknown} handler
   */
  on(type, handler) {
    this.#handlers.set(type, [...(this.#handlers.get(type) ?? []), handler]);
    if (!this.#held.some((frame) => frame.type === type)) return;
    // Delivery waits a moment, so that the listener can register its other handlers first.
    queueMicrotask(() => {
      for (const frame of this.#held.splice(0)) this.#pass(frame);
    });
  }

  /**
   * @param {"chat" | "signal"} type
   * @param {() => unknown} fetchHandler called for frames of this type that nothing handles yet
   */
  whenHeld(type, fetchHandler) {
    this.#whenHeld.set(type, fetchHandler);
    if (this.#held.some((frame) => frame.type === type)) fetchHandler();
  }

  /**
   * Joins as a new arrival, which takes the seat from any other tab.
   * @param {Who} who
   */
  join(who) {
    [this.#who, this.#resume, this.#failures] = [who, false, 0];
    this.#connect();
  }

  /**
   * Sends a command. Nothing is queued, since a move that waited for a new connection would be stale.
   * @param {Command} command
   * @returns {boolean} whether it was sent
   */
  send(command) {
    if (!this.connected || !this.#write(command)) return false;
    if (!this.#expecting) this.#watch(QUIET_AFTER_COMMAND_MS, () => this.#probe());
    this.#expecting = true;
    return true;
  }

  /** Opens a new socket, since the server reads a guest's cookies only then. */
  refresh() {
    if (this.#who) this.#connect();
  }

  /**
   * @template {keyof News} Type
   * @param {Type} type
   * @param {News[Type]} news
   */
  #emit(type, news) {
    for (const handler of this.#handlers.get(type) ?? []) {
      try {
        handler(/** @type {never} */ (news));
      } catch (error) {
        // A fault in chat or video must not stop the cards from being drawn.
        reportError(error);
      }
    }
  }

  /** @param {ServerFrame} frame */
  #pass(frame) {
    if (!HELD.includes(frame.type) || this.#handlers.has(frame.type)) return this.#emit(frame.type, frame);
    this.#held.push(frame);
    this.#whenHeld.get(frame.type)?.();
  }

  #connect() {
    clearTimeout(this.#retryTimer);
    const abandoned = this.#opening;
    const early = this.#early?.take();
    const fresh =
      early?.socket ?? openSocket(this.#path, () => ({ ...this.#who, tab: this.#tab, resume: this.#resume }));
    this.#opening = fresh;
    abandoned?.close();
    this.#watch(JOIN_MS, () => this.#lose());
    fresh.onopen = () => {
      if (fresh !== this.#opening) return;
      // The server closes the old socket once this one has joined, so the seat is never seen to be away.
      [this.#current, this.#opening, this.connected] = [fresh, null, false];
      this.#watch(JOIN_MS, () => this.#lose());
    };
    fresh.onmessage = ({ data }) => fresh === this.#current && this.#receive(parseWithNames(data));
    fresh.onclose = ({ code }) => [this.#current, this.#opening].includes(fresh) && this.#closed(code);
    for (const event of early?.unheard ?? []) Reflect.get(fresh, `on${event.type}`)(event);
  }

  /** @param {number} code */
  #closed(code) {
    if (code !== SIGNED_OUT) return this.#lose(code === FLOODED ? AFTER_FLOOD_MS : 0);
    this.#stop();
    this.#emit("signed_out", null);
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    this.#expecting = false;
    if (!this.#opening) this.#watch(QUIET_MS, () => this.#probe());
    if (frame.type === "ping") this.#write({ type: "pong" });
    else if (frame.type === "state") this.#receiveState(frame);
    else if (frame.type === "error" && !this.connected) this.#receiveRefusal(frame);
    else {
      if (FAREWELLS.some((type) => type === frame.type)) this.#stop();
      if (frame.type === "knocking") this.#failures = 0;
      this.#pass(frame);
    }
  }

  /** @param {State} state */
  #receiveState(state) {
    if (this.connected && this.state && state.version < this.state.version) return;
    this.state = state;
    // A claim or a sign-in makes the page another player, and a reconnect must ask for that one.
    if (state.player && state.player !== this.#who?.player)
      this.#who = { player: state.player, ask: true, beside: this.#who?.beside };
    if (!this.connected) {
      [this.connected, this.#resume, this.#failures] = [true, true, 0];
      this.#emit("open", state);
    }
    this.#emit("state", state);
  }

  /** @param {ErrorFrame} error */
  #receiveRefusal(error) {
    const retrying = error.code === "unavailable" || error.code === "rate_limited";
    if (retrying) this.#retryLater(error.code === "rate_limited" ? AFTER_FLOOD_MS : 0);
    else this.#stop();
    this.#emit("refused", { ...error, retrying });
  }

  /** @param {Command} command */
  #write(command) {
    if (this.#current?.readyState !== WebSocket.OPEN) return false;
    this.#current.send(JSON.stringify(command));
    return true;
  }

  /** @type {(milliseconds: number, whenSilent: () => void) => void} */
  #watch(milliseconds, whenSilent) {
    clearTimeout(this.#watchTimer);
    this.#watchTimer = setTimeout(whenSilent, milliseconds);
  }

  #probe(patience = ANSWER_MS) {
    this.#expecting = true;
    this.#write({ type: "ping" });
    this.#watch(patience, () => this.#lose());
  }

  #hangUp() {
    const sockets = [this.#current, this.#opening];
    [this.#current, this.#opening, this.connected, this.#expecting] = [null, null, false, false];
    clearTimeout(this.#watchTimer);
    clearTimeout(this.#retryTimer);
    for (const old of sockets) old?.close();
  }

  #stop() {
    [this.#who, this.#held] = [null, []];
    this.#hangUp();
  }

  /** @param {number} least */
  #retryLater(least) {
    this.#hangUp();
    const wait = Math.max(least, Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT_MS));
    // The spread keeps every table from calling a restarted server in the same instant.
    this.#retryTimer = setTimeout(() => this.#connect(), wait * (0.6 + 0.4 * Math.random()));
  }

  #lose(least = 0) {
    this.#retryLater(least);
    this.#emit("lost", null);
  }

  #wake() {
    if (!this.#who || document.hidden) return;
    this.#failures = 0;
    // A socket that slept with the phone looks open whether or not it is.
    if (this.#current && !this.#opening) this.#probe(ANSWER_ON_WAKING_MS);
    else this.#connect();
  }
}
