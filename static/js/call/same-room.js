/** Same room: this device shares a room with another that carries the call, so it stays out of it. */

import { pref, setPref } from "../common/prefs.js";

const isTv = () => "tv" in document.body.dataset;

/** A TV remembers its own choices, since a player's page may share its browser. @param {string} name */
export const ownPref = (name) => (isTv() ? `tv-${name}` : name);

/** Fires "change". */
class SameRoom extends EventTarget {
  /** @type {boolean | undefined} Read once, so that another tab's switch does not half change this one. */
  #on;

  get on() {
    this.#on ??= pref(ownPref("sameRoom"), false);
    return this.#on;
  }

  /** @param {boolean} on */
  turn(on) {
    this.#on = on;
    setPref("sameRoom", on);
    this.dispatchEvent(new Event("change"));
  }
}

export const sameRoom = new SameRoom();
