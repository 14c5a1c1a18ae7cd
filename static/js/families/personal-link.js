/** Sends a personal link's token, which a browser keeps from the server because it follows the #. */

import { find, findAll } from "../common/dom.js";

const form = /** @type {HTMLFormElement} */ (find("#personal-link"));

function sendToken() {
  form.token.value = location.hash.slice(1) || history.state.token;
  form.submit();
}

// Another link to the same table differs only after the #, so the browser would not load it.
addEventListener("hashchange", () => location.hash && sendToken());
// Reload and Back fetch this page afresh, with nothing after its #, so its history entry keeps the token.
if (form.token.value && !location.hash) history.replaceState({ token: form.token.value }, "", location.href);
else if (location.hash || history.state?.token) sendToken();
else for (const line of findAll("[data-incomplete]", form)) line.textContent = line.dataset.incomplete ?? "";
