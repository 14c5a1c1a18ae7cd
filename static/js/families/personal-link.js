/** Sends a personal link's token, which a browser keeps from the server because it follows the #. */

import { find, findAll } from "../common/dom.js";

const form = /** @type {HTMLFormElement} */ (find("#personal-link"));

function sendToken() {
  form.token.value = location.hash.slice(1);
  form.submit();
}

// Another link to the same table differs only after the #, so the browser would not load it.
addEventListener("hashchange", () => location.hash && sendToken());
if (location.hash) sendToken();
else for (const line of findAll("[data-incomplete]", form)) line.textContent = line.dataset.incomplete ?? "";
