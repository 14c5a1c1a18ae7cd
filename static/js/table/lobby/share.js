/** Copy link and the share sheet. */

import { delegate, find, findAll } from "../../common/dom.js";
import { toast } from "../../common/toast.js";

/** @param {HTMLElement} button */
const linkField = (button) =>
  /** @type {HTMLInputElement} */ (find("input", button.closest(".invite") ?? button));

delegate("click", "[data-copy-link]", async (button) => {
  const field = linkField(button);
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain HTTP has no clipboard API, but the old command still copies a selection.
    field.select();
    if (!document.execCommand("copy")) return void toast("The link is selected. Copy it from there.");
    button.focus();
  }
  toast("Link copied. Send it to the others.");
});

delegate("click", "[data-share]", (button) => {
  // Closing the sheet without sharing is reported as a failure.
  navigator.share({ title: "Come and play cards", url: linkField(button).value }).catch(() => {});
});

for (const button of findAll("[data-share]")) button.hidden = !navigator.share;
