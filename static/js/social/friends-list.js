/** Keeps the Friends list current, without disturbing someone who is using it. */

import { el, findAll } from "../common/dom.js";
import { guard } from "../common/presses.js";
import { watchFriends } from "./online.js";

const RETRY_MS = 3000;

class FriendsList extends HTMLElement {
  asked = 0;

  connectedCallback() {
    this.watch();
  }

  disconnectedCallback() {
    // The list that replaces this one may have been connected first.
    if (!document.querySelector("friends-list")) watchFriends(null);
  }

  /**
   * Tells the server which version of the list was drawn, since a fetch may see one that the server did not.
   */
  watch() {
    watchFriends(() => this.refresh(), findAll("[data-digest]", this)[0]?.dataset.digest);
  }

  async refresh() {
    const asked = ++this.asked;
    const html = await fetch(this.dataset.src ?? "")
      .then((answer) => (answer.ok ? answer.text() : null))
      .catch(() => null);
    if (asked !== this.asked || !this.isConnected) return;
    if (html === null) {
      setTimeout(() => this.refresh(), RETRY_MS);
      return;
    }
    this.draw(html);
    this.watch();
  }

  /** @param {string} html rendered, and so escaped, by the server */
  draw(html) {
    const fresh = el("div");
    fresh.innerHTML = html;
    const open = findAll("details[open]", this).map((menu) => menu.id);
    for (const menu of findAll("details", fresh)) menu.toggleAttribute("open", open.includes(menu.id));
    if (fresh.innerHTML.trim() === this.innerHTML.trim()) return;
    const focused = this.contains(document.activeElement) && document.activeElement?.id;
    this.replaceChildren(...fresh.childNodes);
    guard(this);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

customElements.define("friends-list", FriendsList);
