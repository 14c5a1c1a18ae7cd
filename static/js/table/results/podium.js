/** A game's end: the first three places, and the game's most remarkable moves. */

/** @import {FeatTold} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
/** @import {Placing} from "./placings.js" */
import { el, find } from "../../common/dom.js";
import { aroundNumber, nameElement, rebuild } from "../draw.js";
import { standIn } from "../sentences.js";
import { placings } from "./placings.js";

const PLACES = 3;

/** @type {PartMaker} */
export function podium(table) {
  const [steps, feats] = [".game-podium", ".feats"].map((name) => find(name, table.root));
  return {
    draw(state) {
      const all = state.winners?.length ? placings(table.words, state) : [];
      const placed = all.filter(({ place }) => place <= PLACES);
      rebuild(steps, placed, () => placed.map((placing, at) => step(table, placing, at)));
      rebuild(feats, state.feats, () => state.feats.map((each) => feat(table, each)));
    },
  };
}

/** @type {(table: Table, placing: Placing, at: number) => HTMLElement} */
function step({ words }, { name, avatar, place, total }, at) {
  const element = el(
    "li",
    { value: place },
    el("img", { class: "avatar", src: avatar, alt: "" }),
    nameElement(name),
    el(
      "span",
      { class: "step" },
      el("strong", {}, String(place)),
      el(
        "span",
        {},
        ...aroundNumber(words.ngettext("%(count)s point", "%(count)s points", total), String(total), "unit"),
      ),
    ),
  );
  // The first stands in the middle, and the rest to the left and right in turn.
  element.style.order = String(at % 2 ? -at : at);
  return element;
}

/** @type {(table: Table, feat: FeatTold) => HTMLElement} */
function feat({ words }, { kind, figure, name, avatar, erased, covered }) {
  const { gettext, ngettext } = words;
  const person = erased ? gettext("A former player") : name;
  const title = {
    pick_up: gettext("Biggest pick-up"),
    swipe: gettext("Biggest swipe"),
    swipes_in_a_row: gettext("Longest run of swipes"),
  }[kind];
  const howMany =
    kind === "swipes_in_a_row"
      ? ngettext("%(count)s in a row", "%(count)s in a row", figure)
      : ngettext("%(count)s card", "%(count)s cards", figure);
  return el(
    "li",
    {},
    el("img", { class: "avatar", src: avatar, alt: "" }),
    el("span", { class: "hint" }, title),
    el("span", {}, nameElement(covered ? standIn(words, person) : person), " · ", el("b", {}, howMany)),
  );
}
