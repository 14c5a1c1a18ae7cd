/**
 * Closes a dialog by its button, Escape, the backdrop or Back, and asks first if something typed would be
 * lost.
 */

import { ask } from "./ask.js";
import { delegate, findAll } from "./dom.js";
import { isSecondHalf } from "./presses.js";
import { gettext } from "./words.js";

/** @returns {HTMLDialogElement | undefined} */
const topDialog = () => /** @type {HTMLDialogElement[]} */ (findAll("dialog[open]")).at(-1);

/**
 * Whether a form here holds something that has not been sent. One with `data-kept` stores its own draft.
 * @param {ParentNode} root
 */
function hasUnsavedInput(root, fields = "textarea, input:not([type=password], [type=hidden])") {
  return /** @type {HTMLInputElement[]} */ (
    findAll(`form[method=post]:not([data-kept], [data-sent-at]) :is(${fields})`, root)
  ).some((field) =>
    ["radio", "checkbox"].includes(field.type)
      ? field.checked !== field.defaultChecked
      : field.value !== field.defaultValue,
  );
}

/**
 * @param {HTMLElement} dialog
 * @param {() => unknown} leave called unless the player would rather keep what they made
 */
export async function askBeforeLeaving(dialog, leave) {
  const question = gettext("Leave without saving?");
  const consequence = gettext("What you changed here will be lost.");
  if (!hasUnsavedInput(dialog) || (await ask(question, consequence, gettext("Leave"), gettext("Stay"))))
    leave();
}

/** @param {HTMLDialogElement} dialog */
const close = (dialog) => askBeforeLeaving(dialog, () => dialog.close());

export function watchDialogs() {
  delegate("click", "dialog [data-close]", (button) =>
    close(/** @type {HTMLDialogElement} */ (button.closest("dialog"))),
  );
  document.addEventListener(
    "cancel",
    (event) => {
      const dialog = event.target;
      if (!(dialog instanceof HTMLDialogElement) || !hasUnsavedInput(dialog) || !event.cancelable) return;
      event.preventDefault();
      close(dialog);
    },
    true,
  );
  delegate("click", "dialog", (dialog, event) => {
    const [box, { target, clientX: x, clientY: y }] = [dialog.getBoundingClientRect(), event];
    const isOutside = target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom);
    const mayClose = dialog.querySelector("[data-close]:not([data-settling])") && !isSecondHalf(event);
    if (isOutside && mayClose) close(/** @type {HTMLDialogElement} */ (dialog));
  });
  addEventListener(
    "beforeunload",
    (event) => hasUnsavedInput(document, "textarea, [type=radio]") && event.preventDefault(),
  );
  catchBack();
}

/**
 * Makes the browser's Back close a dialog, by adding one history entry while a dialog is open. The entry
 * stays after the dialog closes, since removing it could cancel a navigation, and Back then skips it.
 */
function catchBack() {
  let isOnOurs = history.state === "dialog";
  function pushOurs() {
    if (history.state === "dialog") return;
    history.replaceState("beneath a dialog", "");
    history.pushState("dialog", "");
    isOnOurs = true;
  }
  new MutationObserver(() => topDialog() && pushOurs()).observe(document.body, {
    subtree: true,
    attributeFilter: ["open"],
  });
  addEventListener("popstate", ({ state }) => {
    const cameBack = isOnOurs && state === "beneath a dialog";
    isOnOurs = state === "dialog";
    if (!cameBack) return;
    const dialog = topDialog();
    if (!dialog) return history.back();
    const back = dialog.querySelector("[data-back]:not([hidden])");
    if (back instanceof HTMLElement) back.click();
    else close(dialog);
    if (topDialog()) pushOurs();
  });
}
