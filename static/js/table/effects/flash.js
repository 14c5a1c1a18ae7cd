/** The SWIPE! flash and the cut. Both carry news, so with reduced motion they still show, standing still. */

/** @import {State} from "../types.js" */
import { el, find, findAll } from "../../common/dom.js";
import { cardElement } from "../draw.js";
import { seatElements } from "../felt/seats.js";
import { swipeWord } from "../words.js";

const FLASH_MS = 1400;
const CUT_MS = 3500;

/** @param {State} state */
export function flashEvents(state) {
  if (state.phase === "lobby") for (const old of findAll(".flash, .cut")) old.remove();
  for (const event of state.events) {
    if (event.type === "swipe") {
      for (const old of findAll(".flash")) old.remove();
      const word = `${swipeWord(state).toUpperCase()}!`;
      showFor(FLASH_MS, find("#centre"), el("div", { class: "flash", "aria-hidden": "true" }, word));
    } else if (event.type === "cut") {
      event.cards.forEach((card, seat) => {
        const shown = { class: seat === state.lead ? "cut highest" : "cut", "aria-hidden": "true" };
        showFor(CUT_MS, seatElements[seat], el("div", shown, cardElement(state, card)));
      });
    }
  }
}

/**
 * @param {number} milliseconds
 * @param {HTMLElement} parent
 * @param {HTMLElement} element
 */
function showFor(milliseconds, parent, element) {
  parent.append(element);
  setTimeout(() => element.remove(), milliseconds);
}
