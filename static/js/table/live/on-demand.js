/** Scripts that many visits never need. Each comes when its button is pressed, or when the table has a use for it. */

/** @import {Live} from "./feed.js" */
import { offerReload, refuse } from "../../common/toast.js";
import { gettext } from "../../common/words.js";

/**
 * @template Module
 * @param {Live} live
 * @param {object} part
 * @param {string} [part.buttons] a selector. A press on one waits for the part, and is then made again.
 * @param {() => Promise<Module>} part.load
 * @param {(module: Module) => unknown} part.start
 * @returns {() => Promise<boolean>} brings the part without a press, and tells whether it came
 */
export function onDemand({ surface, connection }, { buttons, load, start }) {
  /** @type {Promise<boolean> | null} */
  let coming = null;
  let hasCome = false;

  function fail() {
    offerReload(gettext("Part of this page did not load."));
    return false;
  }

  function bring() {
    coming ??= load().then((module) => {
      hasCome = true;
      start(module);
      return true;
    }, fail);
    return coming;
  }

  /** @param {MouseEvent} event */
  async function press(event) {
    const button = buttons && /** @type {Element} */ (event.target).closest(buttons);
    if (hasCome || !(button instanceof HTMLElement)) return;
    event.stopPropagation();
    // A browser never retries a module that failed to load, so none is fetched while offline.
    if (!connection.connected)
      return refuse(gettext("There is no connection to the table. Try again in a moment."));
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    const isReady = await bring();
    button.removeAttribute("aria-busy");
    if (isReady) button.click();
    else fail();
  }

  surface.addEventListener("click", press, true);
  return bring;
}
