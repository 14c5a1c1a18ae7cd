/** <playing-card card="9H">, card="back", or card="XX" with wild="joker" or "swipe". */

import { drawCard, isFaceUp, sizeFor } from "./cards/faces.js";
import { gettext, wordsFor } from "./words.js";

/** @import {Size} from "./cards/faces.js" */

/**
 * What a screen reader calls a card.
 * @param {string} card
 * @param {string | null} [wild]
 */
export function cardName(card, wild) {
  return isFaceUp(card)
    ? wordsFor(wild === "swipe" ? "boxed" : "swipe").card(card)
    : gettext("Face-down card");
}

export function definePlayingCard() {
  /** @type {Map<string, DocumentFragment>} */
  const drawings = new Map();
  /** @type {WeakMap<Element, Size>} Within `data-same-size`, a new card need not wait for the layout. */
  const sizes = new WeakMap();
  const groupOf = (/** @type {Element} */ card) => card.closest("[data-same-size]") ?? card;

  /** A card is drawn once the layout has given it a width, which is still before it is painted. */
  const widths = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      if (contentRect.width) /** @type {PlayingCard} */ (target).drawAt(sizeFor(contentRect.width));
    }
  });

  class PlayingCard extends HTMLElement {
    static observedAttributes = ["card", "wild", "covered"];
    /** @type {Size | null} */
    #size = null;
    #drawn = "";

    connectedCallback() {
      this.#name();
      const size = sizes.get(groupOf(this));
      if (size) this.drawAt(size);
      widths.observe(this);
    }

    disconnectedCallback() {
      widths.unobserve(this);
    }

    attributeChangedCallback() {
      if (!this.isConnected) return;
      this.#name();
      if (this.#size) this.drawAt(this.#size);
    }

    #name() {
      this.setAttribute("role", "img");
      this.setAttribute(
        "aria-label",
        cardName(this.getAttribute("card") ?? "back", this.getAttribute("wild")),
      );
    }

    /** @param {Size} size */
    drawAt(size) {
      const [card, wild] = [this.getAttribute("card") ?? "back", this.getAttribute("wild")];
      this.#size = size;
      sizes.set(groupOf(this), size);
      // Only its edge shows, so its face can wait.
      if (this.hasAttribute("covered")) return;
      const key = `${card} ${wild} ${size}`;
      if (key === this.#drawn) return;
      this.#drawn = key;
      let drawing = drawings.get(key);
      if (!drawing) {
        const holder = document.createElement("template");
        holder.innerHTML = drawCard(card, wild, size);
        drawing = holder.content;
        drawings.set(key, drawing);
      }
      if (this.hasAttribute("swipe-tab")) this.toggleAttribute("small", size === "small");
      this.replaceChildren(document.importNode(drawing, true));
    }
  }

  customElements.define("playing-card", PlayingCard);
}
