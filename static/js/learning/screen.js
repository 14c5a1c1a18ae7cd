/** What the lesson and Look back share: each fills the screen with a table of its own, as a page or in the dialog. */

import { find, findAll } from "../common/dom.js";
import { pref } from "../common/prefs.js";
/** @import {Mounted, Options} from "../table/mount.js" */
import { parseWithNames } from "../common/words.js";
import { notices } from "../table/felt/notices.js";
import { mountTable } from "../table/mount.js";
import { results } from "../table/results/results.js";

/**
 * @template Data
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {HTMLElement} bar the heading's row, with the screen's tools
 * @property {Data} data what the server wrote into the screen
 * @property {boolean} isInDialog
 * @property {AbortSignal} signal
 * @property {(options?: Options) => Mounted} mount
 * @property {() => void} leave
 */

/**
 * Defines a screen as a custom element, so that it starts and stops as the dialog adds and removes it.
 * @param {string} tag
 * @param {(screen: Screen<any>) => void} start
 */
export function defineScreen(tag, start) {
  class ScreenElement extends HTMLElement {
    #life = new AbortController();

    connectedCallback() {
      const { signal } = this.#life;
      const dialog = this.closest("dialog");
      if (dialog) fill(dialog, signal);
      start({
        element: this,
        bar: find(".dialog-bar", this.parentElement ?? document),
        data: parseWithNames(
          /** @type {HTMLTemplateElement} */ (find("template", this)).content.textContent ?? "",
        ),
        isInDialog: dialog !== null,
        signal,
        mount: (options) => {
          const settings = { highFirst: pref("highFirst", false), hints: true };
          const table = mountTable(find(".table-page", this), { keys: !dialog, settings, ...options });
          signal.addEventListener("abort", table.unmount);
          return table.add(results, notices);
        },
        leave: () => (dialog ? dialog.close() : location.assign("/")),
      });
    }

    disconnectedCallback() {
      this.#life.abort();
    }
  }
  customElements.define(tag, ScreenElement);
}

/** @type {(dialog: HTMLDialogElement, signal: AbortSignal) => void} */
function fill(dialog, signal) {
  dialog.classList.add("staged");
  signal.addEventListener("abort", () => {
    if (dialog.querySelector(".table-page")) return;
    dialog.classList.remove("staged");
    // The table's styles are not scoped, so they are removed from a page with no table of its own.
    if (!document.querySelector(".table-page"))
      for (const sheet of findAll("link[href$='/css/table.css']")) sheet.remove();
  });
}
