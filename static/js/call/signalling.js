/**
 * Keeps another page informed of our side of a call, over signals that may be lost or repeated. Each signal
 * carries our whole side, and is sent again until the other page confirms it.
 */

/**
 * @typedef {object} Side
 * @property {number} attempt counts the connections tried; `sdp` and `candidates` belong to this one
 * @property {string} [sdp]
 * @property {RTCIceCandidateInit[]} candidates
 * @property {boolean} mic
 * @property {boolean} cam
 * @property {number} [place] its place in the line of those who share, or zero
 * @property {import("./quality.js").Wish | null} [wish] how it shows the other's picture, or null if it does not
 * @property {boolean} [heldBack] its picture has given way to its voice
 * @property {number} [asked] counts its presses of We can't hear you
 * @property {boolean} [unable] it takes no call: the browser has no WebRTC, or Same room is on
 * @property {boolean} [sameRoom]
 *
 * @typedef {{side: Side, number: number, heard: number, confirm: boolean}} Note
 */

const GATHER_MS = 40;
const FIRST_REPEAT_MS = 1500;
const LAST_REPEAT_MS = 8000;

export class Signalling {
  /** @type {Side} */
  ours = {
    attempt: 0,
    candidates: [],
    mic: false,
    cam: false,
    unable: false,
    sameRoom: false,
    place: 0,
    wish: null,
    heldBack: false,
    asked: 0,
  };
  /** @type {Side} */
  theirs = { ...this.ours };
  #number = 0;
  #sdpNumber = 0;
  #confirmed = 0;
  #heard = 0;
  #timer = 0;
  #send;

  /** @param {(note: Note) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Partial<Side>} changes */
  tell(changes) {
    const isKnown = (/** @type {[string, unknown]} */ [key, value]) =>
      JSON.stringify(Reflect.get(this.ours, key)) === JSON.stringify(value);
    if (Object.entries(changes).every(isKnown)) return;
    this.ours = { ...this.ours, ...changes };
    this.#number++;
    if (changes.sdp) this.#sdpNumber = this.#number;
    this.#sendIn(GATHER_MS);
  }

  /** @param {Note} note */
  hear({ side, number, heard, confirm }) {
    if (!Number.isInteger(side?.attempt) || !Array.isArray(side.candidates)) return;
    if (heard > this.#confirmed) this.#confirmed = heard;
    if (number > this.#heard) {
      const sdp = side.sdp ?? (side.attempt === this.theirs.attempt ? this.theirs.sdp : undefined);
      this.theirs = { ...side, sdp };
      this.#heard = number;
    }
    if (confirm) this.#sendIn(GATHER_MS);
  }

  /** Sends anything unconfirmed at once. Call it when signals can get through again. */
  catchUp() {
    if (this.#unconfirmed) this.#sendIn(0);
  }

  close() {
    clearTimeout(this.#timer);
  }

  get #unconfirmed() {
    return this.#confirmed < this.#number;
  }

  /** @param {number} delay */
  #sendIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const isRepeat = delay >= FIRST_REPEAT_MS;
      if (isRepeat && !this.#unconfirmed) return;
      const side = this.#confirmed < this.#sdpNumber ? this.ours : { ...this.ours, sdp: undefined };
      this.#send({ side, number: this.#number, heard: this.#heard, confirm: this.#unconfirmed });
      if (this.#unconfirmed) this.#sendIn(Math.min(Math.max(2 * delay, FIRST_REPEAT_MS), LAST_REPEAT_MS));
    }, delay);
  }
}
