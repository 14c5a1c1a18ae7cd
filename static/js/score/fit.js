/** Fits the sheet to the screen. */

import { find } from "../common/dom.js";

/** Long names are turned on their side if that shows every column. Otherwise the sheet slides, and says so. */
export function fitSheet() {
  const frame = document.querySelector("#sheet .scroll-x");
  if (!frame) return;
  const overflows = () => frame.scrollWidth > frame.clientWidth;
  frame.classList.remove("turned-names");
  frame.classList.toggle("turned-names", overflows());
  if (overflows()) frame.classList.remove("turned-names");
  find(".keeper-slide").hidden = !overflows();
}
