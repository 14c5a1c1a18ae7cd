/** This device's microphone and camera. Each holds its hardware only while it is on. */

import { pref, setPref } from "../common/prefs.js";
import { advise, deviceAdvice, isBusy, isMissing } from "./advice.js";
import { CAMERA } from "./quality.js";
import { ownPref, sameRoom } from "./same-room.js";

// A tab that this one has just replaced may still be letting go of the camera.
const BUSY_RETRY_MS = 1000;

export const listDevices = async () =>
  (await navigator.mediaDevices?.enumerateDevices().catch(() => null)) ?? [];

/** Fires "change". */
export class Device extends EventTarget {
  /** True from the moment that it is asked for, and while it is unplugged. */
  on = false;
  /** @type {MediaStreamTrack | null} */
  track = null;
  /** Shows what went wrong. */
  advise = advise;
  #request = 0;
  #isUnplugged = false;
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
    return pref(ownPref(`${this.name}-on`), false);
  }

  get wasEverChosen() {
    return pref(ownPref(`${this.name}-on`), null) !== null;
  }

  get chosen() {
    return pref(`${this.name}-id`, "");
  }

  /** @param {boolean} on */
  turn(on) {
    this.remember(on);
    if (on) this.start();
    else this.release();
  }

  /** @param {boolean} on */
  remember(on) {
    setPref(ownPref(`${this.name}-on`), on);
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
    const request = ++this.#request;
    const wanted = () => request === this.#request;
    navigator.mediaDevices?.addEventListener("devicechange", this.#followPlugs);
    this.#dropAdvice();
    // Many phones cannot open a second camera while the first is open.
    this.#set(true, null);
    try {
      const stream = (await shared) ?? (wanted() ? await this.#open(wanted) : null);
      const track = stream?.getTracks().find(({ kind }) => kind === this.kind) ?? null;
      if (!wanted()) return track?.stop();
      this.#isUnplugged = false;
      this.#set(true, track);
    } catch (error) {
      if (!wanted()) return;
      if (!this.#isUnplugged || !isMissing(error)) this.turn(false);
      this.#dropAdvice = this.advise(deviceAdvice(this.name, error));
    }
  }

  /** Lets go of the hardware, and leaves the remembered choice alone. */
  release() {
    this.#request++;
    this.#isUnplugged = false;
    navigator.mediaDevices?.removeEventListener("devicechange", this.#followPlugs);
    if (this.on) this.#set(false, null);
  }

  /** Goes back to the chosen device when it returns. With none chosen, a microphone follows the system's. */
  #followPlugs = async () => {
    const found = (await listDevices()).filter(({ kind }) => kind === `${this.kind}input`);
    if (!this.track) return void (this.#isUnplugged && found.length && this.start());
    const { deviceId, groupId } = this.track.getSettings();
    const isChosenHere = found.some((device) => device.deviceId === this.chosen);
    // Browsers list the system's own choice first.
    const usual = this.kind === "audio" && groupId && found[0]?.groupId;
    if (isChosenHere ? deviceId !== this.chosen : usual && usual !== groupId) this.start();
  };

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
      track.onended = () => {
        if (track !== this.track) return;
        this.#isUnplugged = true;
        this.start();
      };
    }
    changed();
  }
}

export const mic = new Device("microphone", "audio", {
  echoCancellation: true,
  noiseSuppression: true,
  autoGainControl: true,
});
export const cam = new Device("camera", "video", { ...CAMERA, facingMode: "user" });
export const devices = [mic, cam];

/**
 * Starts these devices, with one permission prompt for both.
 * @param {Device[]} due
 */
export function startTogether(due) {
  const constraints = Object.assign({}, ...due.map((device) => device.constraints()));
  const both =
    due.length > 1 ? navigator.mediaDevices?.getUserMedia(constraints).catch(() => null) : undefined;
  for (const device of due) device.start(both);
}

/** Turns on the devices that were left on. */
export function resumeDevices() {
  if (!sameRoom.on) startTogether(devices.filter((device) => device.remembered && !device.on));
}

export function releaseDevices() {
  for (const device of devices) device.release();
}
