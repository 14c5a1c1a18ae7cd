/** Settles the notice in layouts/unready.html, which shows by itself if this module never runs. */

import { find, findAll } from "./dom.js";

export function watchScriptsArrive() {
  // By then each of the page's modules has run or failed, and importing it again only tells which.
  document.addEventListener("DOMContentLoaded", async () => {
    const notice = find("#no-scripts");
    const scripts = /** @type {HTMLScriptElement[]} */ (findAll("script[type=module][src]"));
    try {
      await Promise.all(scripts.map(({ src }) => import(src)));
      notice.remove();
    } catch {
      notice.classList.remove("waiting");
      for (const line of findAll("[data-if]", notice)) line.hidden = line.dataset.if !== "failed";
    }
  });
}
