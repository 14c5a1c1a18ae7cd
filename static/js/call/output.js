/** The loudspeaker or headset that the call comes out of, where the browser lets a page choose. */

import { pref, setPref } from "../common/prefs.js";

/** Fires "change". */
class Output extends EventTarget {
  get canChoose() {
    return "setSinkId" in HTMLMediaElement.prototype;
  }

  get chosen() {
    return pref("speaker-id", "");
  }

  /** @param {string} id empty for the system's own choice */
  choose(id) {
    setPref("speaker-id", id);
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Uses the chosen speaker, or the system's while that one is unplugged.
   * @param {HTMLMediaElement} element
   */
  async route(element) {
    if (!this.canChoose || (!this.chosen && !element.sinkId)) return;
    // A browser does nothing when asked for the speaker that it had, even if that has since been unplugged.
    await element.setSinkId("").catch(console.warn);
    if (this.chosen) await element.setSinkId(this.chosen).catch(() => {});
  }
}

export const output = new Output();
