/** Playing what arrives: Tap to hear, each person's Mute and volume, and the TV's Sound. */

import { el, find } from "../common/dom.js";
import { pref, setPref } from "../common/prefs.js";
import { toast } from "../common/toast.js";
import { gettext } from "../common/words.js";
import { offer } from "./controls.js";
import { devices } from "./devices.js";
import { ownPref } from "./same-room.js";

const PEOPLE_KEPT = 30;

export class Speakers {
  /** @type {Set<HTMLMediaElement>} */
  #blocked = new Set();
  #tapToHear = el("button", { class: "button primary tap-to-hear", hidden: true }, gettext("Tap to hear"));
  #isTv;
  #changed;

  /**
   * @param {boolean} isTv
   * @param {() => void} changed
   */
  constructor(isTv, changed) {
    this.#isTv = isTv;
    this.#changed = changed;
    find("[data-toasts-here]").append(this.#tapToHear);
    // Browsers allow sound after any tap, and also once a camera or microphone is on.
    const playBlocked = () => {
      for (const element of [...this.#blocked]) this.play(element);
    };
    for (const type of ["click", "touchend"]) document.addEventListener(type, playBlocked);
    for (const device of devices) device.addEventListener("change", playBlocked);
  }

  /** A TV starts silent, since the phones in the room would pick up its sound and send it round again. */
  get #isSilent() {
    return this.#isTv && !pref("tv-sound", false);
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
  isMuted(peer) {
    return mutedPeers().includes(peer);
  }

  /** @param {string} peer */
  isAudible(peer) {
    return !this.#isSilent && !this.isMuted(peer);
  }

  /** @param {string} peer */
  toggleMute(peer) {
    const others = mutedPeers().filter((muted) => muted !== peer);
    setPref(ownPref("muted"), this.isMuted(peer) ? others : [...others, peer].slice(-PEOPLE_KEPT));
    this.#changed();
  }

  /** @param {string} peer */
  volumeOf(peer) {
    const volume = Number(volumes()[peer]);
    return volume > 0 && volume < 1 ? volume : 1;
  }

  /** @type {(peer: string, volume: number) => void} */
  setVolume(peer, volume) {
    const others = Object.entries(volumes()).filter(([other]) => other !== peer);
    setPref(ownPref("volumes"), Object.fromEntries([...others, [peer, volume]].slice(-PEOPLE_KEPT)));
    this.#changed();
  }

  /** @param {boolean} anySound */
  offerTvSound(anySound) {
    if (!this.#isTv) return;
    const button = find("#tv-sound");
    offer(button, anySound);
    button.setAttribute("aria-pressed", String(!this.#isSilent));
    button.onclick = () => {
      setPref("tv-sound", this.#isSilent);
      if (!this.#isSilent) toast(gettext("If anyone hears an echo, turn Sound off again."));
      this.#changed();
    };
  }
}

/** @param {HTMLMediaElement} element */
export function trackOf(element) {
  return /** @type {MediaStream | null} */ (element.srcObject)?.getTracks()[0] ?? null;
}

/** @returns {string[]} */
const mutedPeers = () => [pref(ownPref("muted"), /** @type {string[]} */ ([]))].flat();

const volumes = () => pref(ownPref("volumes"), /** @type {Record<string, number>} */ ({}));
