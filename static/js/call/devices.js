/** This device's microphone and camera. Each holds its hardware only while it is on. */

import { pref, setPref } from "../common/prefs.js";
import { advise, deviceAdvice, isBusy, isMissing } from "./advice.js";
import { sameRoom } from "./same-room.js";

// A tab that this one has just replaced may still be letting go of the camera.
const BUSY_RETRY_MS = 1000;

/** Fires "change". */
class Device extends EventTarget {
  /** True from the moment that it is asked for, while the browser may still be asking permission. */
  on = false;
  /** @type {MediaStreamTrack | null} */
  track = null;
  #request = 0;
  #dropAdvice = () => {};

  /**
   * @param {"microphone" | "camera"} name
   * @param {"audio" | "video"} kind
   * @param {MediaTrackConstraints} wishes
   */
  constructor(name, kind, wishes) {
    super();
    this.name = name;
    this.kind = kind;
    this.wishes = wishes;
  }

  /** A phone mutes the track while its browser is in the background. */
  get live() {
    return this.track?.muted === false;
  }

  get remembered() {
    return pref(`${this.name}-on`, false);
  }

  get chosen() {
    return pref(`${this.name}-id`, "");
  }

  /** @param {boolean} on */
  turn(on) {
    setPref(`${this.name}-on`, on);
    if (on) this.start();
    else this.release();
  }

  /** @param {string} id empty for the browser's own choice */
  choose(id) {
    setPref(`${this.name}-id`, id);
    if (this.on) this.start();
  }

  constraints(id = this.chosen) {
    return { [this.kind]: id ? { ...this.wishes, deviceId: { exact: id } } : this.wishes };
  }

  /** @param {Promise<MediaStream | null>} [shared] a request already made for both devices */
  async start(shared) {
    // Many phones cannot open a second camera while the first is open.
    this.#set(true, null);
    this.#dropAdvice();
    const request = ++this.#request;
    const wanted = () => request === this.#request;
    try {
      const stream = (await shared) ?? (wanted() ? await this.#open(wanted) : null);
      const track = stream?.getTracks().find(({ kind }) => kind === this.kind) ?? null;
      if (wanted()) this.#set(true, track);
      else track?.stop();
    } catch (error) {
      if (!wanted()) return;
      this.turn(false);
      this.#dropAdvice = advise(deviceAdvice(this.name, error));
    }
  }

  /** Lets go of the hardware, and leaves the remembered choice alone. */
  release() {
    this.#request++;
    this.#set(false, null);
  }

  /** @param {() => boolean} wanted */
  async #open(wanted) {
    try {
      return await navigator.mediaDevices.getUserMedia(this.constraints());
    } catch (error) {
      if (isBusy(error)) await new Promise((resolve) => setTimeout(resolve, BUSY_RETRY_MS));
      else if (!isMissing(error) || !this.chosen) throw error;
      if (!wanted()) return null;
      return navigator.mediaDevices.getUserMedia(this.constraints(isBusy(error) ? this.chosen : ""));
    }
  }

  /**
   * @param {boolean} on
   * @param {MediaStreamTrack | null} track
   */
  #set(on, track) {
    const changed = () => this.dispatchEvent(new Event("change"));
    this.track?.stop();
    [this.on, this.track] = [on, track];
    if (track) {
      track.onmute = track.onunmute = changed;
      // The device was unplugged or its permission withdrawn. Starting again finds another, or shows advice.
      track.onended = () => track === this.track && this.start();
    }
    changed();
  }
}

export const mic = new Device("microphone", "audio", {
  echoCancellation: true,
  noiseSuppression: true,
  autoGainControl: true,
});
export const cam = new Device("camera", "video", {
  width: 640,
  height: 480,
  frameRate: 24,
  facingMode: "user",
});
export const devices = [mic, cam];

/** Turns on the devices that were left on, with one permission prompt for both. */
export function resumeDevices() {
  if (sameRoom.on) return;
  const due = devices.filter((device) => device.remembered && !device.on);
  const both =
    due.length > 1
      ? navigator.mediaDevices?.getUserMedia({ ...mic.constraints(), ...cam.constraints() }).catch(() => null)
      : undefined;
  for (const device of due) device.start(both);
}

export function releaseDevices() {
  for (const device of devices) device.release();
}
