/** <playing-card card="9H">, card="back", or card="XX" with wild="joker" or "swipe". */

import { ART, drawCard } from "./cards/faces.js";

/** @type {Record<string, string>} */
const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

/**
 * What a screen reader calls a card.
 * @param {string} card
 * @param {string | null} [wild]
 */
export function cardName(card, wild) {
  if (card === "XX") return wild === "swipe" ? "SWIPE card" : "Joker";
  if (!/^[A2-9TJQK][SHDC]$/.test(card)) return "Face-down card";
  return `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]]}`;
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
