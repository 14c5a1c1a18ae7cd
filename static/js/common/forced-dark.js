/** Marks the page when the browser darkens even what says that it must be light, so that cards.css can resist. */

import { el } from "./dom.js";

export function watchForcedDark() {
  const mark = () => {
    const probe = document.head.appendChild(el("span"));
    probe.style.cssText = "color-scheme: only light; background-color: Canvas";
    const isForced = getComputedStyle(probe).backgroundColor !== "rgb(255, 255, 255)";
    probe.remove();
    document.documentElement.classList.toggle("forced-dark", isForced);
  };
  mark();
  // The setting is changed in another app, or by the clock.
  document.addEventListener("visibilitychange", mark);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", mark);
}
