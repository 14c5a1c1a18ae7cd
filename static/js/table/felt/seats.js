/** The eight tiles. They are moved and never rebuilt, since each may hold a playing video. */

/** @import {Box} from "../draw.js" */
/** @import {Slot, State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { el, find, findAll, icon } from "../../common/dom.js";
import { gettext } from "../../common/words.js";
import {
  aroundNumber,
  cardElement,
  rebuild,
  setAttributes,
  setBox,
  setClasses,
  setHidden,
  setText,
  setVariables,
  whenChanged,
} from "../draw.js";
import { playerOf } from "../sentences.js";
import { enlarged } from "./seating.js";

/** @type {PartMaker} */
export function seats(table) {
  const elements = findAll(".seat", table.root);
  const tiles = findAll(".tile", table.root);
  return {
    draw(state) {
      elements.forEach((element, index) => {
        setHidden(element, index >= state.seats.length);
        if (index >= state.seats.length) return;
        const usual = table.room.seats[index];
        const box = table.enlarged === index ? enlarged(usual, table.room.stage) : usual;
        const hasSlots = table.view === "play" && index !== state.you && state.options.layout !== "none";
        const cards = hasSlots ? slotWidth(table, state, box) : 0;
        whenChanged(element, [box, cards], () => place(element, box, cards));
        setClasses(element, { enlarged: table.enlarged === index });
        whenChanged(tiles[index], factsOf(state, index), () => drawSeat(table, element, state, index));
      });
    },
  };
}

/** All that `drawSeat` reads, so that a move redraws only the seats that it changed. @type {(state: State, index: number) => unknown} */
function factsOf({ seats, you, turn, host, phase, winners, played_by, preset, swipe_ranks }, index) {
  return [seats[index], you, turn === index, host, phase, winners, played_by, preset, swipe_ranks];
}

/**
 * The width of a seat's table cards. They grow little with the seat, which leaves room for the face.
 * @type {(table: Table, state: State, box: Box) => number}
 */
function slotWidth({ room, settings }, { you }, box) {
  const filling = (/** @type {Box} */ { width, height }) => Math.min(width * 0.216, height * 0.27);
  const least = Math.min(...room.seats.filter((_, seat) => seat !== you).map(filling));
  const widest = Math.max(least, Math.min(least * 1.4, filling(box) * 0.7));
  // A seat may have no room to grow, so a larger video also takes some from its cards.
  return widest / Math.max(1, settings.videoScale) ** 0.7;
}

/** @type {(element: HTMLElement, box: Box, cardWidth: number) => void} */
function place(element, box, cardWidth) {
  const { width, height } = box;
  const tileHeight = height - cardWidth * 1.62;
  setBox(element, box);
  setVariables(element, {
    "--width": `${width}px`,
    "--height": `${height}px`,
    "--tile-height": `${tileHeight}px`,
    "--card-width": `${cardWidth}px`,
  });
  setClasses(element, { low: tileHeight < 50, narrow: width < 110, roomy: width >= 150, wide: width >= 190 });
}

/** @type {(table: Table, element: HTMLElement, state: State, index: number) => void} */
function drawSeat(table, element, state, index) {
  const { words } = table;
  const seat = state.seats[index];
  const [isEmpty, isOwn, onTurn] = [seat.kind === "empty", index === state.you, state.turn === index];
  const player = playerOf(words, state, index);
  const hasLeft = seat.kind === "person" && !seat.peer;
  const name = isEmpty ? words.gettext("Open seat") : hasLeft ? player.name : seat.name;
  const hasWon = Boolean(state.winners?.includes(index)) && (hasLeft || player.peer === seat.peer);
  setClasses(element, { own: isOwn, empty: isEmpty, away: seat.away, "on-turn": onTurn, winner: hasWon });
  setAttributes(element, { "aria-label": isEmpty ? null : label(table, name, isOwn, onTurn) });
  const avatar = find(".tile-avatar", element);
  setHidden(avatar, isEmpty);
  if (seat.avatar) setAttributes(avatar, { src: seat.avatar });
  const plate = find(".seat-name", element);
  setText(plate, name);
  setAttributes(plate, { translate: isEmpty ? "yes" : "no" });
  rebuild(find(".seat-score", element), seat.score, () =>
    aroundNumber(
      words.ngettext("%(count)s point", "%(count)s points", seat.score),
      String(seat.score),
      "points",
    ),
  );
  const count = find(".seat-count", element);
  setText(find("b", count), seat.cards);
  setAttributes(count, {
    "aria-label": words.ngettext("%(count)s in hand", "%(count)s in hand", seat.cards),
  });
  setText(
    find(".seat-status", element),
    hasWon ? words.gettext("Winner") : hasLeft ? words.pgettext("seat", "Left") : status(table, state, index),
  );
  rebuild(find(".seat-badge", element), [seat.kind, seat.account], () => badge(seat));
  const slots = find(".slots", element);
  if (!slots.firstChild) slots.append(...seat.table.map(() => el("span", { class: "slot" })));
  seat.table.forEach((slot, at) => {
    rebuild(slots.children[at], [slot, state.preset, state.swipe_ranks], () => slotCards(table, slot));
  });
}

/** @type {(table: Table, name: string, isOwn: boolean, onTurn: boolean) => string} */
function label({ words }, name, isOwn, onTurn) {
  if (!onTurn) return isOwn ? words.gettext("%(name)s, you", { name }) : name;
  return isOwn
    ? words.gettext("%(name)s, you, on turn", { name })
    : words.gettext("%(name)s, on turn", { name });
}

/** @type {(table: Table, state: State, index: number) => string} */
function status({ words }, state, index) {
  const seat = state.seats[index];
  if (seat.on_break) return words.gettext("On a break");
  if (seat.lent) return words.gettext("Lent to robot");
  if (seat.covered) return words.gettext("Robot playing");
  if (seat.away) return words.gettext("Away");
  if (state.phase === "round_over" && seat.ready && seat.kind === "person") return words.gettext("✓ Ready");
  return state.phase === "lobby" && state.host === index ? words.gettext("Host") : "";
}

/**
 * The mark that tells a robot or an account from a guest of the same name.
 * @param {{kind?: string, account: boolean}} who
 */
export function badge(who) {
  if (who.kind !== "robot" && !who.account) return [];
  const [kind, picture, label] =
    who.kind === "robot"
      ? ["robot", "robot", gettext("Robot")]
      : ["signed-in", "account", gettext("Signed in")];
  return [
    el("span", { class: `badge ${kind}`, role: "img", "aria-label": label, title: label }, icon(picture)),
  ];
}

/** @type {(table: Table, slot: Slot) => HTMLElement[]} */
export function slotCards(table, { up, down }) {
  const cards = up ? [cardElement(table, up)] : [];
  if (!down) return cards;
  const back = el("playing-card", { card: "back", "aria-hidden": "true" });
  const named = {
    class: up ? "down beneath" : "down",
    role: "img",
    "aria-label": table.words.gettext("face-down card"),
  };
  return [el("span", named, back), ...cards];
}
