/**
 * Removes or updates the notice in layouts/unready.html, which appears by itself if this module never runs.
 */

import { find, findAll } from "./dom.js";

export function watchScriptsArrive() {
  // By now every module has run or failed, and importing it again only reports which.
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
