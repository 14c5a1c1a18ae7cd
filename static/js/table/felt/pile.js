/** The centre: the pile, its spread, and the count of cleared cards. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { el, find } from "../../common/dom.js";
import { capitalised } from "../../common/words.js";
import {
  cardElement,
  keyed,
  rebuild,
  setAttributes,
  setBox,
  setClasses,
  setText,
  setVariables,
  whenChanged,
} from "../draw.js";
import { pileTop } from "../sentences.js";

const MOST_FANNED = 9;

/** @type {PartMaker} */
export function pile(table) {
  const { root } = table;
  const [centre, button, fan, cleared] = [".centre", ".pile", ".fan", ".cleared"].map((name) =>
    find(name, root),
  );
  /** @type {HTMLDialogElement} */
  const spread = find(".spread", root);

  button.addEventListener("click", () => {
    spread.showModal();
    table.redraw();
  });

  /** @param {State} state */
  function drawFan(state) {
    const size = state.pile.length;
    const cards = state.pile.map((card, place) => ({ card, place, turned: false }));
    if (state.flipped) cards.push({ card: state.flipped, place: size, turned: true });
    const fanned = cards.slice(-MOST_FANNED);
    setAttributes(fan, { "data-run": state.flipped ? null : String(state.run) });
    keyed(
      fan,
      fanned,
      ({ card, place }) => `${place}${card}`,
      ({ card }) => el("span", { class: "fanned" }, cardElement(table, card)),
      (element, { place, turned }, index) => {
        setClasses(element, { older: place < size - state.run, turned });
        const fromMiddle = index - (fanned.length - 1) / 2;
        // These are set on the wrapper, and not as custom properties, or every move would restyle all the
        // cards.
        setVariables(element, {
          rotate: `${fromMiddle * 2.4}deg`,
          translate: turned ? "calc(var(--card-width) * 0.06) -14%" : `0 ${fromMiddle ** 2 * 0.45}%`,
        });
      },
    );
  }

  return {
    draw(state) {
      const { words, room } = table;
      whenChanged(centre, room.centre, () => place(centre, room.centre));
      drawFan(state);
      const size = state.pile.length;
      setText(
        find(".pile-size", button),
        size ? words.ngettext("%(count)s card", "%(count)s cards", size) : words.gettext("Empty pile"),
      );
      setText(find(".pile-top", button), capitalised(pileTop(words, state)));
      setAttributes(button, { "aria-label": label(table, state) });
      setText(find("b", cleared), state.cleared);
      setClasses(cleared, { none: state.cleared === 0 });
      if (spread.open && table.view !== "play") spread.close();
      if (spread.open) drawSpread(table, state, spread);
    },
  };
}

/** @type {(centre: HTMLElement, box: Table["room"]["centre"]) => void} */
function place(centre, box) {
  centre.hidden = !box;
  if (!box) return;
  setBox(centre, box);
  setVariables(centre, { "--width": `${box.width}px`, "--height": `${box.height}px` });
  setClasses(centre, {
    wide: box.width > 420,
    tall: box.width < 230 && box.height > 140,
    low: box.height < 84,
  });
}

/** @type {(table: Table, state: State) => string} */
function label({ words }, { pile, run, flipped }) {
  const top = pile.at(-1);
  const lying = top
    ? words.ngettext(
        "Pile: %(count)s card, %(cards)s on top.",
        "Pile: %(count)s cards, %(cards)s on top.",
        pile.length,
        { cards: words.some(top[0], run) },
      )
    : words.gettext("Pile: 0 cards, anything goes.");
  return flipped
    ? `${lying} ${words.gettext("Turned over: %(card)s.", { card: words.some(flipped[0], 1) })}`
    : lying;
}

/** @type {(table: Table, state: State, spread: HTMLElement) => void} */
function drawSpread(table, { pile }, spread) {
  const { gettext, ngettext } = table.words;
  const caption = pile.length
    ? ngettext("%(count)s card, from the top down.", "%(count)s cards, from the top down.", pile.length)
    : gettext("The pile is empty.");
  setText(find(".spread-caption", spread), caption);
  rebuild(find(".spread-cards", spread), pile, () => pile.map((card) => cardElement(table, card)).reverse());
}
