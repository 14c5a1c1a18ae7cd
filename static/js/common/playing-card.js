/** <playing-card card="9H">, card="back", or card="XX" with wild="joker" or "swipe". */

import { ART, drawCard } from "./cards/faces.js";
import { gettext, wordsFor } from "./words.js";

/**
 * What a screen reader calls a card.
 * @param {string} card
 * @param {string | null} [wild]
 */
export function cardName(card, wild) {
  if (!/^([A2-9TJQK][SHDC]|XX)$/.test(card)) return gettext("Face-down card");
  return wordsFor(wild === "swipe" ? "boxed" : "swipe").card(card);
}

class PlayingCard extends HTMLElement {
  static observedAttributes = ["card", "wild"];
  #drawn = "";

  connectedCallback() {
    this.#draw();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.#draw();
  }

  #draw() {
    const card = this.getAttribute("card") ?? "back";
    const name = cardName(card, this.getAttribute("wild"));
    if (name === this.#drawn) return;
    this.#drawn = name;
    this.setAttribute("role", "img");
    this.setAttribute("aria-label", name);
    this.innerHTML = `<svg viewBox="0 0 100 140" aria-hidden="true">${drawCard(card, this.getAttribute("wild"))}</svg>`;
  }
}

document.body.insertAdjacentHTML(
  "beforeend",
  `<svg class="card-art" aria-hidden="true"><defs>${ART}</defs></svg>`,
);
customElements.define("playing-card", PlayingCard);
