/** Shows what a live table hides: every hand on its tile, and what lies face down in each slot. */

/** @import {State} from "../table/frames.js" */
/** @import {PartMaker, Table} from "../table/mount.js" */
/** @import {Frame} from "./look-back.js" */
import { delegate, el, find, findAll } from "../common/dom.js";
import { listed } from "../common/words.js";
import { cardElement, rebuild, setAttributes, setClasses, setText, setVariables } from "../table/draw.js";
import { byRank } from "../table/sentences.js";
import { handOnTile } from "./tile-hand.js";

/** @type {(frame: () => Frame) => PartMaker} */
export const faceUp = (frame) => (table) => {
  const { root } = table;
  const seats = findAll(".seat", root);
  const hands = seats.map((seat, at) => {
    const onclick = () => table.state && spread(table, table.state, frame(), at);
    const marks = { class: "open-hand", "aria-haspopup": "dialog", onclick };
    return find(".tile", seat).appendChild(el("button", marks));
  });
  delegate("click", ".hand button, .own-slots button", () => hands[table.state?.you ?? 0].click(), root);

  return {
    // This runs after the hand's own `drawPick`, which draws your slots.
    drawPick(state) {
      state.seats.forEach((seat, at) => {
        const [cards, isOwn] = [frame().hands[at], at === state.you];
        setAttributes(hands[at], { "aria-label": holds(table, seat.name, cards) });
        if (!isOwn) drawHand(table, hands[at], cards, seats[at]);
        findAll(".slot", isOwn ? find(".own-slots", root) : seats[at]).forEach((slot, place) => {
          turnUp(table, slot, frame().down[at][place]);
        });
        const points = state.result?.points[at];
        setAttributes(hands[at], { "data-points": points === undefined ? null : `+${points}` });
      });
    },
  };
};

/** @type {(table: Table, name: string, cards: string[]) => string} */
function holds({ words }, name, cards) {
  if (cards.length === 0) return words.gettext("%(name)s holds nothing in hand", { name });
  const all = listed(byRank(cards).map((same) => words.some(same[0][0], same.length)));
  return words.gettext("%(name)s holds %(cards)s", { name, cards: all });
}

/** @type {(table: Table, button: HTMLElement, cards: string[], seat: HTMLElement) => void} */
function drawHand(table, button, cards, seat) {
  const [width, height] = ["--width", "--tile-height"].map((name) =>
    Number.parseFloat(seat.style.getPropertyValue(name)),
  );
  rebuild(button, [cards, width, height], () => {
    const { asCards, places, size, columns } = handOnTile(cards.length, width, height);
    setClasses(button, { "as-cards": asCards });
    setVariables(button, { "--card-width": `${size}px`, "--columns": columns });
    if (asCards) return cards.map((card) => cardElement(table, card));
    const chips = cards.map(([rank]) => el("span", { translate: "no" }, { T: "10", X: "★" }[rank] ?? rank));
    if (cards.length <= places) return chips;
    return [...chips.slice(0, places - 1), el("span", { class: "more" }, "…")];
  });
}

/** @type {(table: Table, slot: HTMLElement, card: string | null) => void} */
function turnUp(table, slot, card) {
  const down = slot.querySelector(".down");
  if (!down || !card) return;
  const label = table.words.gettext("%(card)s, lying face down", { card: table.words.card(card) });
  rebuild(down, card, () => [cardElement(table, card)]);
  setAttributes(down, { "aria-label": label });
}

/**
 * Shows a seat's cards at full size in a dialog.
 * @type {(table: Table, state: State, frame: Frame, seat: number) => void}
 */
function spread(table, state, { hands, down }, seat) {
  const { gettext } = table.words;
  /** @type {HTMLDialogElement} */
  const dialog = find(".seat-spread", table.root);
  /** @type {[string, (string | null)[]][]} */
  const groups = [
    [gettext("In hand"), hands[seat]],
    [gettext("Face up"), state.seats[seat].table.map(({ up }) => up)],
    [gettext("Face-down cards"), down[seat]],
  ];
  const sections = groups.flatMap(([heading, cards]) => {
    const shown = cards.flatMap((card) => (card ? [cardElement(table, card)] : []));
    return shown.length ? [el("h3", {}, heading), el("div", { class: "spread-cards row" }, ...shown)] : [];
  });
  const heading = find("h2", dialog);
  setText(heading, state.seats[seat].name);
  setAttributes(heading, { translate: "no" });
  find(".stack", dialog).replaceChildren(
    ...(sections.length ? sections : [el("p", {}, gettext("Went out"))]),
  );
  dialog.showModal();
}
