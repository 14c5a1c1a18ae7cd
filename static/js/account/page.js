/**
 * Helps with the account forms: shows a password, ignores a double click, and focuses a field with an error.
 */

import { find } from "../common/dom.js";
import { gettext } from "../common/words.js";

const DOUBLE_CLICK_MS = 3000;

class AccountPage extends HTMLElement {
  #sentAt = -Infinity;

  constructor() {
    super();
    this.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.matches("[data-reveal]")) reveal(target);
    });
    // The first of two sends would make the account, and the second would be told that its name is taken.
    this.addEventListener("submit", (event) => {
      if (event.timeStamp - this.#sentAt < DOUBLE_CLICK_MS) event.preventDefault();
      else this.#sentAt = event.timeStamp;
    });
  }

  connectedCallback() {
    const refused = this.querySelector("[aria-invalid=true]");
    if (refused instanceof HTMLElement && document.activeElement === document.body) refused.focus();
  }
}

/** @param {HTMLElement} button */
function reveal(button) {
  const input = find(`#${button.getAttribute("aria-controls")}`);
  const wasHidden = input.getAttribute("type") === "password";
  input.setAttribute("type", wasHidden ? "text" : "password");
  button.textContent = wasHidden ? gettext("Hide") : gettext("Show");
}

customElements.define("account-page", AccountPage);
