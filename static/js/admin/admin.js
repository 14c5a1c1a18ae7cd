/** Runs on every admin page. It stops a form from being sent twice, and asks before anything typed is lost. */

import { copy, delegate, findAll } from "../common/dom.js";

// Long enough to cover a double press. A download leaves the page in place, so its form must work again.
const REPEAT_MS = 1500;
/** @type {WeakMap<Element, number>} */
const sentAt = new WeakMap();
const MADE_BY_HAND = "#content form[method=post]:not(#changelist-form, #login-form)";
/** @type {Set<Element | null>} The forms that hold something unsaved, as one that came back with errors does. */
const edited = new Set(findAll(MADE_BY_HAND).filter((form) => form.querySelector(".errornote, .errorlist")));

/** @param {Element} [sent] the form that is taking what it holds along */
function mayLeave(sent) {
  if ([...edited].some((form) => form !== sent) && !confirm("Leave without saving what you changed here?"))
    return false;
  edited.clear();
  return true;
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = form.querySelector("[data-waiting]");
  const isRepeat = event.timeStamp < (sentAt.get(form) ?? Number.NEGATIVE_INFINITY) + REPEAT_MS;
  if (isRepeat || (form.dataset.ask && !confirm(form.dataset.ask))) return event.preventDefault();
  if (!navigator.onLine) alert("Swipe could not be reached. Check your connection and try again.");
  if (!navigator.onLine || !mayLeave(form)) return event.preventDefault();
  sentAt.set(form, event.timeStamp);
  if (button instanceof HTMLButtonElement)
    [button.textContent, button.disabled] = [button.dataset.waiting ?? "", true];
});
delegate("input", MADE_BY_HAND, (form) => edited.add(form));
// Django's two lists of groups or permissions fire no `input` for Choose all or Remove all.
delegate("click", ".selector button", (button) => edited.add(button.closest("form")));
addEventListener("beforeunload", (event) => edited.size && event.preventDefault());
// Safari on a phone or tablet ignores `beforeunload`.
delegate("click", 'a[href]:not([href^="#"], [href^="mailto:"], [target], [data-popup])', (_, event) => {
  if (!event.ctrlKey && !event.metaKey && !event.shiftKey && !mayLeave()) event.preventDefault();
});
// Back restores a page as it was left, with its button still disabled, so the page is reloaded.
addEventListener("pageshow", (event) => {
  if (event.persisted && document.querySelector("[data-waiting]:disabled")) location.reload();
});
delegate("click", "[data-copy]", async (button) => {
  const isCopied = await copy(button.dataset.copy ?? "", button);
  const status = button.nextElementSibling;
  if (status) status.textContent = isCopied ? "Copied." : "It could not be copied. Select the link instead.";
});
