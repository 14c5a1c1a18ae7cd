/** The SWIPE! flash and the cut. With reduced motion they are still shown, without moving. */

/** @import {PartMaker} from "../mount.js" */
import { el, find, findAll } from "../../common/dom.js";
import { cardElement } from "../draw.js";

const FLASH_MS = 1400;
const CUT_MS = 3500;

/** @type {PartMaker} */
export const flash = (table) => ({
  shown(state) {
    const { root, words } = table;
    if (state.phase === "lobby") for (const old of findAll(".flash, .cut", root)) old.remove();
    for (const event of state.events) {
      if (event.type === "swipe") {
        for (const old of findAll(".flash", root)) old.remove();
        showFor(
          FLASH_MS,
          find(".centre", root),
          el("div", { class: "flash", "aria-hidden": "true" }, words.gettext("SWIPE!")),
        );
      } else if (event.type === "cut") {
        event.cards.forEach((card, seat) => {
          const marks = {
            class: seat === state.lead ? "cut highest" : "cut",
            "aria-hidden": "true",
            "data-leads": words.gettext("Leads"),
          };
          showFor(CUT_MS, findAll(".tile", root)[seat], el("div", marks, cardElement(table, card)));
        });
      }
    }
  },
});

/** @type {(milliseconds: number, parent: HTMLElement, element: HTMLElement) => void} */
function showFor(milliseconds, parent, element) {
  parent.append(element);
  setTimeout(() => element.remove(), milliseconds);
}
