/** Fits the sheet to the screen. */

import { find } from "../common/dom.js";

/**
 * Turns long names on their side if that makes every column fit. Otherwise the sheet scrolls, with a note.
 */
export function fitSheet() {
  const frame = document.querySelector("#sheet .scroll-x");
  if (!frame) return;
  const overflows = () => frame.scrollWidth > frame.clientWidth;
  frame.classList.remove("turned-names");
  frame.classList.toggle("turned-names", overflows());
  if (overflows()) frame.classList.remove("turned-names");
  find(".keeper-slide").hidden = !overflows();
}
