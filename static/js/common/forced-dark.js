/**
 * Marks the page when the browser forces dark colours on it, so that cards.css can keep the cards readable.
 */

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
  // The setting can change while the page is hidden, or with the time of day.
  document.addEventListener("visibilitychange", mark);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", mark);
}
