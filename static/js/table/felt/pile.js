/** The pile, its spread, and the count of cleared cards. */

/** @import {State} from "../types.js" */
import { el, find } from "../../common/dom.js";
import { cardElement, keyed, rebuild, setClasses, setText } from "../draw.js";
import { redraw } from "../ui.js";
import { capitalised, counted, pileInWords, some } from "../words.js";

const MOST_FANNED = 9;
const pile = find("#pile");
const spread = /** @type {HTMLDialogElement} */ (find("#spread"));

/** @param {State} state */
export function drawPile(state) {
  const size = state.pile.length;
  const cards = state.pile.map((card, place) => ({ card, place, turned: false }));
  if (state.flipped) cards.push({ card: state.flipped, place: size, turned: true });
  const fanned = cards.slice(-MOST_FANNED);
  keyed(
    find("#fan"),
    fanned,
    ({ card, place }) => `${place}${card}`,
    ({ card }) => el("span", { class: "fanned" }, cardElement(state, card)),
    (element, { place, turned }, index) => {
      setClasses(element, { older: place < size - state.run, turned });
      element.style.setProperty("--from-middle", String(index - (fanned.length - 1) / 2));
    },
  );
  setText(find("#pile-size"), size ? counted(size, "card") : "Empty pile");
  setText(find("#pile-top"), capitalised(pileInWords(state)));
  const turned = state.flipped ? ` Turned over: ${some(state, state.flipped[0], 1)}.` : "";
  pile.setAttribute("aria-label", `Pile: ${counted(size, "card")}, ${pileInWords(state)}.${turned}`);
  setText(find("#cleared b"), state.cleared);
  setClasses(find("#cleared"), { none: state.cleared === 0 });
  if (spread.open) drawSpread(state);
}

/** @param {State} state */
function drawSpread(state) {
  const size = state.pile.length;
  const caption = size ? `${counted(size, "card")}, from the top down.` : "The pile is empty.";
  setText(find("#spread-caption"), caption);
  rebuild(find("#spread-cards"), state.pile, () =>
    state.pile.map((card) => cardElement(state, card)).reverse(),
  );
}

pile.addEventListener("click", () => {
  spread.showModal();
  redraw();
});
