/**
 * Runs on every admin page. It stops a form from being sent twice, and asks before typed settings are lost.
 */

import { copy, delegate } from "../common/dom.js";

// Long enough to cover a double press. A download leaves the page in place, so its form must work again.
const REPEAT_MS = 1500;
/** @type {WeakMap<Element, number>} */
const sentAt = new WeakMap();
let isEdited = false;

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = form.querySelector("[data-waiting]");
  const isRepeat = event.timeStamp < (sentAt.get(form) ?? Number.NEGATIVE_INFINITY) + REPEAT_MS;
  if (isRepeat || (form.dataset.ask && !confirm(form.dataset.ask))) return event.preventDefault();
  sentAt.set(form, event.timeStamp);
  isEdited = false;
  if (button instanceof HTMLButtonElement)
    [button.textContent, button.disabled] = [button.dataset.waiting ?? "", true];
});
delegate("input", "[data-kept-by-hand]", () => {
  isEdited = true;
});
addEventListener("beforeunload", (event) => isEdited && event.preventDefault());
// Back restores a page as it was left, with its button still disabled, so the page is reloaded.
addEventListener("pageshow", (event) => {
  if (event.persisted && document.querySelector("[data-waiting]:disabled")) location.reload();
});
delegate("click", "[data-copy]", async (button) => {
  const isCopied = await copy(button.dataset.copy ?? "", button);
  const status = button.nextElementSibling;
  if (status) status.textContent = isCopied ? "Copied." : "It could not be copied. Select the link instead.";
});
