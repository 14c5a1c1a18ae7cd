/** <playing-card card="9H">, card="back", or card="XX" with wild="joker" or "swipe". */

import { drawCard, isFaceUp, sizeFor } from "./cards/faces.js";
import { look } from "./prefs.js";
import { gettext, wordsFor } from "./words.js";

/** @import {Size} from "./cards/faces.js" */

/**
 * @typedef {object} Group A lone card, or all within `data-same-size`. Only the first is measured.
 * @property {Set<Element & {draw: () => void}>} cards
 * @property {Size | null} size
 */

/**
 * What a screen reader calls a card.
 * @param {string} card
 * @param {string | null} [wild]
 */
function cardName(card, wild) {
  return isFaceUp(card)
    ? wordsFor(wild === "swipe" ? "boxed" : "swipe").card(card)
    : gettext("Face-down card");
}

export function definePlayingCard() {
  /** @type {Map<string, DocumentFragment>} */
  const drawings = new Map();
  /** @type {WeakMap<Element, Group>} */
  const groups = new WeakMap();

  /** @param {Element} card */
  function groupOf(card) {
    const holder = card.closest("[data-same-size]") ?? card;
    const group = groups.get(holder) ?? { cards: new Set(), size: null };
    groups.set(holder, group);
    return group;
  }

  /** A card is drawn once the layout has given it a width, which is still before it is painted. */
  const widths = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const group = groupOf(target);
      if (!contentRect.width || group.size === sizeFor(contentRect.width)) continue;
      group.size = sizeFor(contentRect.width);
      for (const card of group.cards) card.draw();
    }
  });

  class PlayingCard extends HTMLElement {
    static observedAttributes = ["card", "wild", "covered"];
    /** @type {Group | null} */
    #group = null;
    #drawn = "";

    connectedCallback() {
      this.#group = groupOf(this);
      this.#group.cards.add(this);
      if (this.#group.cards.size === 1) widths.observe(this);
      this.attributeChangedCallback();
    }

    disconnectedCallback() {
      widths.unobserve(this);
      this.#group?.cards.delete(this);
      const [first] = this.#group?.cards ?? [];
      if (first) widths.observe(first);
      this.#group = null;
    }

    attributeChangedCallback() {
      if (!this.#group) return;
      this.setAttribute("role", "img");
      this.setAttribute(
        "aria-label",
        cardName(this.getAttribute("card") ?? "back", this.getAttribute("wild")),
      );
      this.draw();
    }

    draw() {
      const size = this.#group?.size;
      const [card, wild] = [this.getAttribute("card") ?? "back", this.getAttribute("wild")];
      // Only the edge of a covered card shows, so its face can wait.
      if (!size || this.hasAttribute("covered")) return;
      const jumbo = isFaceUp(card) && look.large?.jumboCard;
      const key = `${card} ${wild} ${jumbo ? "jumbo" : size}`;
      if (key === this.#drawn) return;
      this.#drawn = key;
      let drawing = drawings.get(key);
      if (!drawing) {
        const holder = document.createElement("template");
        holder.innerHTML = (jumbo || drawCard)(card, wild, size);
        drawing = holder.content;
        drawings.set(key, drawing);
      }
      if (this.hasAttribute("swipe-tab")) this.toggleAttribute("small", size === "small");
      this.replaceChildren(document.importNode(drawing, true));
    }
  }

  customElements.define("playing-card", PlayingCard);
}
