/** What every page runs before its own scripts. */

import { copy, delegate, findAll } from "./dom.js";
import { definePlayingCard } from "./playing-card.js";
import { guard, guardPresses } from "./presses.js";
import { keepToastsInFront, refuse, toast } from "./toast.js";
import { gettext } from "./words.js";

definePlayingCard();
guardPresses((beside) =>
  toast(gettext("That had only just changed. Press it again."), { beside, seconds: 2 }),
);
// The second click of a double click on the previous page could land on a button here.
guard(...findAll("form .primary"));
keepToastsInFront();
for (const message of findAll("template[data-toast]")) toast(message.dataset.toast ?? "", { seconds: 8 });
delegate("click", "[data-print]", () => window.print());
delegate("click", "[data-copy]", async (button) => {
  const link = button.dataset.copy ?? "";
  if (await copy(link, button)) toast(gettext("Link copied."));
  else toast(gettext("The link could not be copied. It is %(link)s", { link }), { seconds: 20 });
});
delegate("click", "[data-go-back]", () => history.back());

// This page is the answer to a form. Replacing its entry makes Back and Reload fetch it, and not offer to
// send the form again.
if ("posted" in document.documentElement.dataset) history.replaceState(null, "", location.href);

// A Print link in a dialog opens its page in a new tab, which leaves the table as it is.
if (location.hash === "#print") {
  history.replaceState(null, "", location.pathname + location.search);
  addEventListener("load", () => window.print());
}
// Posting while offline would show the browser's error page, and lose whatever was typed.
delegate("submit", "form[method=post]", (_, event) => {
  if (navigator.onLine || event.defaultPrevented) return;
  event.preventDefault();
  refuse(gettext("Swipe could not be reached. Check your connection and try again."));
});
// A sign-in or a reset in another tab changes the CSRF token, so a form takes it anew as it is sent.
delegate("submit", "form", (form) => {
  const field = form.querySelector("[name=csrfmiddlewaretoken]");
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && field instanceof HTMLInputElement) field.value = token;
});
