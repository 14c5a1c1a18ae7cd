/** Playing what arrives: Tap to hear, each person's Mute, and the TV's Sound. */

import { el, find } from "../common/dom.js";
import { pref, setPref } from "../common/prefs.js";
import { toast } from "../common/toast.js";
import { devices } from "./devices.js";

const MUTES_KEPT = 30;
const IS_TV = "tv" in document.body.dataset;

/** @type {Set<HTMLMediaElement>} */
const blocked = new Set();
const tapToHear = el("button", { class: "button primary tap-to-hear", hidden: true }, "Tap to hear");
// The phones in the room would pick up the TV's sound and send it round again.
let silent = IS_TV;

document.body.append(tapToHear);
// Any tap lifts the browser's ban, not only one on the button, and so does a live camera or microphone.
const playBlocked = () => [...blocked].forEach(play);
document.addEventListener("click", playBlocked);
for (const device of devices) device.addEventListener("change", playBlocked);

/**
 * @param {HTMLMediaElement} element
 * @param {MediaStreamTrack | null} track
 */
export function attach(element, track) {
  if (trackOf(element) === track) return;
  element.srcObject = track && new MediaStream([track]);
  play(element);
}

/** @param {HTMLMediaElement} element */
export function trackOf(element) {
  return /** @type {MediaStream | null} */ (element.srcObject)?.getTracks()[0] ?? null;
}

/** @param {HTMLMediaElement} element */
export function play(element) {
  noteBlocked(element, false);
  if (!element.srcObject) return;
  element.play().catch((error) => noteBlocked(element, error.name === "NotAllowedError"));
}

/**
 * @param {HTMLMediaElement} element
 * @param {boolean} isBlocked
 */
export function noteBlocked(element, isBlocked) {
  if (isBlocked) blocked.add(element);
  else blocked.delete(element);
  tapToHear.hidden = !blocked.size;
}

/** @returns {string[]} */
const mutedPeers = () => [pref("muted", /** @type {string[]} */ ([]))].flat();

/** @param {string} peer */
export const isMuted = (peer) => mutedPeers().includes(peer);

/** @param {string} peer */
export const isAudible = (peer) => !silent && !isMuted(peer);

/** @param {string} peer */
export function toggleMute(peer) {
  const others = mutedPeers().filter((muted) => muted !== peer);
  setPref("muted", isMuted(peer) ? others : [...others, peer].slice(-MUTES_KEPT));
}

/**
 * @param {boolean} anySound
 * @param {() => void} changed
 */
export function offerTvSound(anySound, changed) {
  if (!IS_TV) return;
  const button = find("#tv-sound");
  button.hidden = !anySound;
  button.setAttribute("aria-pressed", String(!silent));
  button.onclick = () => {
    silent = !silent;
    if (!silent) toast("If anyone hears an echo, turn Sound off again.");
    changed();
  };
}
