/**
 * The call between this page and one other. It connects once either has something to send.
 *
 * Only the lower `peer` makes offers, so offers never cross. A connection that fails is not mended but
 * replaced: either side raises `attempt`, and two that do so at once arrive at the same number.
 */

/** @import {Connection as TableConnection} from "../table/live/connection.js" */
/** @import {Note} from "./signalling.js" */
/** @import {Person} from "./people.js" */
/** @import {Allowance, Wish} from "./quality.js" */
import { Connection } from "./connection.js";
import { cam, mic } from "./devices.js";
import { checked, VOICE_ONLY } from "./quality.js";
import { Signalling } from "./signalling.js";
import { Strain } from "./strain.js";

/**
 * @typedef {object} Setting
 * @property {Person} me
 * @property {Person} them
 * @property {RTCConfiguration | null} ice
 * @property {number} place this page's, in the line of those who share
 * @property {boolean} sameRoom
 * @property {Wish | null} wish how their picture is shown here
 * @property {Allowance | null} allowance what they may be sent
 */

export const HAS_WEBRTC = "RTCPeerConnection" in globalThis;
/** How long a connection may stay in each state. It grows with each failure in a row, for slow networks. */
const PATIENCE_MS = { connecting: 8000, disconnected: 3000, failed: 1500 };
const MOST_PATIENCE = 4;

export class PeerCall {
  /** @type {Connection | null} */
  connection = null;
  #socket;
  #signalling;
  #changed;
  #strain = new Strain(VOICE_ONLY);
  #answered = 0;
  #failures = 0;
  #cannotConnect = false;
  #reachable = false;
  #watched = "";
  #timer = 0;

  /**
   * @param {TableConnection} socket
   * @param {Setting} setting
   * @param {() => void} changed
   */
  constructor(socket, setting, changed) {
    this.#socket = socket;
    this.setting = setting;
    this.#changed = changed;
    const { me, them } = setting;
    this.#signalling = new Signalling((note) => {
      if (!this.#reachable) return;
      socket.send({ type: "signal", to: them.peer, data: { ...note, visit: me.visit, for: them.visit } });
    });
  }

  get connected() {
    return this.connection?.state === "connected";
  }

  /** Whether they say that their microphone and camera are on. */
  get offered() {
    const { mic, cam } = this.#signalling.theirs;
    const plays = !this.setting.sameRoom;
    return { mic: plays && mic === true, cam: plays && cam === true };
  }

  /** Whether their page is there to be sent anything. */
  get isInCall() {
    return this.#possible && (this.setting.them.present || this.connected);
  }

  /** Their place in the line of those who share, if they have one. */
  get asSharer() {
    const { place } = this.#signalling.theirs;
    return place && this.isInCall ? { peer: this.setting.them.peer, place } : null;
  }

  /** How they show this page's picture. */
  get wish() {
    return checked(this.#signalling.theirs.wish);
  }

  get strain() {
    return this.#strain.level;
  }

  get isPictureHeldBack() {
    return this.#signalling.theirs.heldBack === true;
  }

  get isInSameRoom() {
    return this.#signalling.theirs.sameRoom === true;
  }

  get isSocketDown() {
    return !this.#socket.connected;
  }

  get failing() {
    return this.#cannotConnect && this.#needed && this.#reachable;
  }

  get #needed() {
    const { mic: theirMic, cam: theirCam } = this.offered;
    return this.#possible && (mic.live || cam.live || theirMic || theirCam);
  }

  get #possible() {
    return HAS_WEBRTC && !this.setting.sameRoom && !this.#signalling.theirs.unable;
  }

  /** @param {Record<string, unknown>} data a signal's, which may have been meant for a page that has since been replaced */
  hear(data) {
    if (data.visit !== this.setting.them.visit || data.for !== this.setting.me.visit) return;
    this.#signalling.hear(/** @type {Note} */ (data));
    if (!HAS_WEBRTC) this.#signalling.tell({ unable: true });
    this.#changed();
  }

  /** Says "We can't hear you", and returns whether that could be sent. */
  askToSpeak() {
    if (this.#reachable) this.#signalling.tell({ asked: (this.#signalling.ours.asked ?? 0) + 1 });
    return this.#reachable;
  }

  /** Whether they have said "We can't hear you" since this was last called. */
  takeAsking() {
    const before = this.#answered;
    this.#answered = Number(this.#signalling.theirs.asked) || 0;
    return this.#answered > before;
  }

  /** Follows the link's loss and delay. Resolves to whether the picture's encoder is short of CPU. */
  async checkLink() {
    const found = mic.live || cam.live ? await this.connection?.check() : null;
    this.#strain.note(found?.trouble ?? 0);
    return found?.isHot ?? false;
  }

  /**
   * Brings the connection into line with what both sides now want. Safe to call at any time.
   * @param {Setting} setting
   */
  update(setting) {
    this.setting = setting;
    const signalling = this.#signalling;
    const wasReachable = this.#reachable;
    this.#reachable = this.#socket.connected && setting.them.present;
    if (this.#reachable && !wasReachable) {
      // One of us may be on another network now, so the next try is not delayed by earlier failures.
      this.#failures = 0;
      signalling.catchUp();
    }
    const { sameRoom, place, wish, allowance } = setting;
    const heldBack = cam.live && this.strain === VOICE_ONLY;
    signalling.tell({ mic: mic.live, cam: cam.live, sameRoom, place, wish, heldBack });
    if (HAS_WEBRTC) signalling.tell({ unable: sameRoom });
    if (this.connection && !this.#possible)
      this.#startOver(Math.max(signalling.ours.attempt + 1, signalling.theirs.attempt));
    if (signalling.theirs.attempt > signalling.ours.attempt) this.#startOver(signalling.theirs.attempt);
    const inStep = signalling.theirs.attempt === signalling.ours.attempt;
    const offers = setting.me.peer < setting.them.peer;
    const due = offers ? this.#needed && this.#reachable : this.#possible && inStep && signalling.theirs.sdp;
    if (due && setting.ice && !this.connection) this.#connect(setting.ice, offers);
    if (inStep) this.connection?.accept(signalling.theirs);
    if (allowance) this.connection?.send(mic.track, cam.track, allowance);
    if (this.connected || !this.#needed) [this.#failures, this.#cannotConnect] = [0, false];
    this.#watch();
  }

  close() {
    clearTimeout(this.#timer);
    this.#signalling.close();
    this.connection?.close();
  }

  /**
   * @param {RTCConfiguration} ice
   * @param {boolean} offers
   */
  #connect(ice, offers) {
    try {
      this.connection = new Connection(
        ice,
        offers,
        (changes) => this.#signalling.tell(changes),
        this.#changed,
      );
    } catch (error) {
      // The timer in `#watch` will run out, and the player is then shown advice.
      console.warn(error);
    }
  }

  /**
   * Starts over if the connection stays down. It waits while signals cannot get through, since the old
   * connection may recover.
   */
  #watch() {
    const state = this.connection?.state ?? (this.#needed ? "connecting" : null);
    const waiting = this.#reachable && state !== "connected" ? state : null;
    if (this.#watched === (waiting ?? "")) return;
    this.#watched = waiting ?? "";
    clearTimeout(this.#timer);
    if (!waiting) return;
    const patience = PATIENCE_MS[waiting] * Math.min(1 + this.#failures, MOST_PATIENCE);
    this.#timer = setTimeout(() => {
      this.#startOver(this.#signalling.ours.attempt + 1);
      this.#changed();
    }, patience);
  }

  /** @param {number} attempt */
  #startOver(attempt) {
    // When a working connection is lost, advice is shown only if the next attempt fails too.
    if (this.#watched === "connecting" || this.#failures) this.#cannotConnect = true;
    if (this.#watched) this.#failures++;
    clearTimeout(this.#timer);
    this.connection?.close();
    [this.connection, this.#watched] = [null, ""];
    this.#signalling.tell({ attempt, sdp: undefined, candidates: [] });
  }
}
