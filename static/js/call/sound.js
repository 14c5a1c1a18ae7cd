/** Playing what arrives: Tap to hear, each person's Mute, and the TV's Sound. */

import { el, find } from "../common/dom.js";
import { pref, setPref } from "../common/prefs.js";
import { toast } from "../common/toast.js";
import { gettext } from "../common/words.js";
import { devices } from "./devices.js";

const MUTES_KEPT = 30;

export class Speakers {
  /** @type {Set<HTMLMediaElement>} */
  #blocked = new Set();
  #tapToHear = el("button", { class: "button primary tap-to-hear", hidden: true }, gettext("Tap to hear"));
  #isTv;
  #silent;

  /** @param {boolean} isTv */
  constructor(isTv) {
    // The phones in the room would pick up the TV's sound and send it round again.
    this.#isTv = this.#silent = isTv;
    find("[data-toasts-here]").append(this.#tapToHear);
    // Browsers allow sound after any tap, and also once a camera or microphone is on.
    const playBlocked = () => {
      for (const element of [...this.#blocked]) this.play(element);
    };
    for (const type of ["click", "touchend"]) document.addEventListener(type, playBlocked);
    for (const device of devices) device.addEventListener("change", playBlocked);
  }

  /** @type {(element: HTMLMediaElement, track: MediaStreamTrack | null) => void} */
  attach(element, track) {
    if (trackOf(element) === track) return;
    element.srcObject = track && new MediaStream([track]);
    this.play(element);
  }

  /** @param {HTMLMediaElement} element */
  play(element) {
    this.noteBlocked(element, false);
    if (element.srcObject)
      element.play().catch((error) => this.noteBlocked(element, error.name === "NotAllowedError"));
  }

  /** @type {(element: HTMLMediaElement, isBlocked: boolean) => void} */
  noteBlocked(element, isBlocked) {
    if (isBlocked) this.#blocked.add(element);
    else this.#blocked.delete(element);
    this.#tapToHear.hidden = !this.#blocked.size;
  }

  /** @param {string} peer */
  isAudible(peer) {
    return !this.#silent && !isMuted(peer);
  }

  /** @type {(anySound: boolean, changed: () => void) => void} */
  offerTvSound(anySound, changed) {
    if (!this.#isTv) return;
    const button = find("#tv-sound");
    button.hidden = !anySound;
    button.setAttribute("aria-pressed", String(!this.#silent));
    button.onclick = () => {
      this.#silent = !this.#silent;
      if (!this.#silent) toast(gettext("If anyone hears an echo, turn Sound off again."));
      changed();
    };
  }
}

/** @param {HTMLMediaElement} element */
export function trackOf(element) {
  return /** @type {MediaStream | null} */ (element.srcObject)?.getTracks()[0] ?? null;
}

/** @returns {string[]} */
const mutedPeers = () => [pref("muted", /** @type {string[]} */ ([]))].flat();

/** @param {string} peer */
export const isMuted = (peer) => mutedPeers().includes(peer);

/** @param {string} peer */
export function toggleMute(peer) {
  const others = mutedPeers().filter((muted) => muted !== peer);
  setPref("muted", isMuted(peer) ? others : [...others, peer].slice(-MUTES_KEPT));
}
