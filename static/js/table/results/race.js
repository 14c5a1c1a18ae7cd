/** Each face with its leftover cards and points, in a lane that runs toward the target. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
/** @import {Placing} from "./placings.js" */
import { el, find } from "../../common/dom.js";
import { listed } from "../../common/words.js";
import {
  aroundNumber,
  cardElement,
  nameElement,
  rebuild,
  setHidden,
  setText,
  setVariables,
} from "../draw.js";
import { byRank } from "../sentences.js";
import { placings } from "./placings.js";

const MOST_SHOWN_SINGLY = 7;

/** @type {PartMaker} */
export function race(table) {
  const [list, title, finish] = [".standings", ".standings-title", ".finish-note"].map((name) =>
    find(name, table.root),
  );
  return {
    draw(state) {
      if (!state.result && !state.winners) return;
      const { gettext } = table.words;
      const all = placings(table.words, state);
      const end = state.options.rounds ? Math.max(1, ...all.map(({ total }) => total)) : state.options.target;
      rebuild(list, [all, end, state.result, state.winners], () =>
        all.map((placing) => standing(table, state, placing, end)),
      );
      list.classList.toggle("to-target", !state.options.rounds);
      setHidden(list, state.sheet.length === 0);
      setHidden(title, !state.winners?.length);
      setText(title, state.result ? gettext("The last round") : gettext("Totals"));
      setText(finish, howFar(table, state, all[all.length - 1]));
    },
  };
}

/** @type {(table: Table, state: State, highest: Placing) => string} */
function howFar({ words }, { winners, options, last_round }, { name, total }) {
  if (winners) return "";
  if (options.rounds || last_round) return words.gettext("The lowest total wins.");
  return words.ngettext(
    "The game ends if %(name)s gets %(count)s more point. The lowest total wins.",
    "The game ends if %(name)s gets %(count)s more points. The lowest total wins.",
    options.target - total,
    { name },
  );
}

/** @type {(table: Table, state: State, placing: Placing, end: number) => HTMLElement} */
function standing(table, { result, winners }, placing, end) {
  const { words } = table;
  const { seat, name, avatar, isOwn, place, points, total } = placing;
  const cards = result?.left[seat] ?? [];
  const before = total - (points ?? 0);
  const gained =
    points === null
      ? []
      : aroundNumber(
          words.ngettext("%(points)s point", "%(points)s points", points, { points: `+${points}` }),
          `+${points}`,
        );
  const marks = ["standing", winners?.includes(seat) && "winner", isOwn && "yours", points === 0 && "clean"];
  const row = el(
    "li",
    { class: marks.filter(Boolean).join(" "), "data-place": place },
    el("img", { class: "avatar", src: avatar, alt: "" }),
    el(
      "span",
      { class: "standing-who" },
      nameElement(name, "standing-name"),
      cards.length
        ? leftovers(table, cards)
        : el("span", { class: "leftovers out" }, result?.out === seat ? words.gettext("Went out") : ""),
    ),
    el("span", { class: "standing-points" }, ...gained),
    el("span", { class: "lane", "aria-hidden": "true" }, el("i")),
    el(
      "b",
      { class: "standing-total", "data-before": before },
      ...aroundNumber(words.gettext("total %(total)s", { total }), String(total)),
    ),
  );
  const share = (/** @type {number} */ score) => `${Math.min(100, (score / end) * 100)}%`;
  setVariables(row, { "--turn": placing.rowBefore, "--before": share(before), "--now": share(total) });
  return row;
}

/** @type {(table: Table, cards: string[]) => HTMLElement} */
function leftovers(table, cards) {
  const { words } = table;
  const ranks = byRank(cards);
  const label = words.gettext("Left with %(cards)s", {
    cards: listed(ranks.map((same) => words.some(same[0][0], same.length))),
  });
  const piles = cards.length > MOST_SHOWN_SINGLY ? ranks : ranks.flat().map((card) => [card]);
  return el(
    "span",
    { class: "leftovers", role: "img", "aria-label": label },
    ...piles.map((same) =>
      el("span", { "data-count": same.length > 1 && `×${same.length}` }, cardElement(table, same[0])),
    ),
  );
}
