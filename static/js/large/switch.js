/** Turns Large and clear on or off without a reload, which would drop the call. */

import { el, findAll } from "../common/dom.js";
import { look } from "../common/prefs.js";
import { refuse } from "../common/toast.js";
import { gettext } from "../common/words.js";

/** @param {HTMLInputElement} box with the address to post to, and the stylesheet's */
export function largeSwitch(box) {
  box.checked = look.large !== null;
  let done = Promise.resolve();
  // One change at a time, so that the cookie ends as the box does.
  box.addEventListener("change", () => {
    done = done.then(() => follow(box));
  });
}

/** @param {HTMLInputElement} box */
async function follow(box) {
  const { checked, dataset } = box;
  if (checked === (look.large !== null)) return;
  try {
    const body = new URLSearchParams(checked ? { on: "yes" } : {});
    const answer = await fetch(dataset.remember ?? "", { method: "POST", body });
    if (!answer.ok) throw new Error(answer.statusText);
    look.large = checked ? await load(dataset.styles ?? "") : null;
  } catch {
    box.checked = look.large !== null;
    return refuse(gettext("Swipe could not be reached. Check your connection and try again."));
  }
  document.documentElement.id = checked ? "large" : "";
  document.dispatchEvent(new Event("look"));
  for (const card of findAll("playing-card")) /** @type {any} */ (card).draw();
}

/** @param {string} href */
async function load(href) {
  const link = el("link", { rel: "stylesheet", media: "screen", href });
  const styled = new Promise((resolve, reject) => Object.assign(link, { onload: resolve, onerror: reject }));
  document.querySelector(`link[href="${href}"]`)?.remove();
  document.head.append(link);
  const [{ LARGE_LOOK }] = await Promise.all([import("./large.js"), styled]);
  return LARGE_LOOK;
}
