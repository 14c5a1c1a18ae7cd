/** Your own cards: the hand, and the four slots in front of you. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
/** @import {Pick} from "./pick.js" */
import { el, find, findAll } from "../../common/dom.js";
import { look } from "../../common/prefs.js";
import { capitalised } from "../../common/words.js";
import {
  cardElement,
  keyed,
  rebuild,
  setAttributes,
  setClasses,
  setText,
  setVariables,
  whenChanged,
} from "../draw.js";
import { slotCards } from "../felt/seats.js";
import { byRank } from "../sentences.js";
import { isMyTurn } from "../status.js";
import { fan } from "./fan.js";
import { currentHint } from "./hints.js";
import { handKeys, keyAfter, noPick, ownSlots, playOf } from "./pick.js";

const LEAST_SHOWING_A_FACE = 4;
/** This suffix marks the key of a played card whose place in the hand is still held open. */
const GAP = "-";

/** @type {PartMaker} */
export function hand(table) {
  const [held, own] = [".hand", ".own-slots"].map((name) => find(name, table.root));
  const slots = findAll("button", own);
  /** @type {string[] | null} Between views, only the ranks that are or were picked or hinted change. */
  let markedRanks = null;
  /** @type {string[]} The hand's keys. While your turn goes on it has gaps, so that no card moves under a finger. */
  let places = [];

  /** @param {State} state */
  function drawPick(state) {
    const action = currentHint(table, state)?.action;
    const hinted = handKeys(action?.type === "play" ? (action.hand ?? []) : []);
    const marked = [...table.pick.hand, ...sentPick(table).hand, ...hinted].map(([rank]) => rank);
    const stale = markedRanks?.concat(marked);
    markedRanks = marked;
    for (const button of /** @type {HTMLElement[]} */ ([...held.children])) {
      if (!stale || stale.includes(button.dataset.rank ?? "")) drawHeld(table, button, state, hinted);
    }
    const { table: lifted, flip } = table.pick;
    const rules = [state.legal, state.flipped, state.preset, state.swipe_ranks, isMyTurn(state)];
    whenChanged(own, [ownSlots(state), lifted, flip, table.sent, action, rules], () =>
      slots.forEach((button, slot) => {
        drawSlot(table, button, state, slot);
      }),
    );
  }

  return {
    receive(state) {
      const { sent } = table;
      const keys = handKeys(state.hand);
      if (sent && sent.move !== state.move) places = places.map((key) => placeAfter(key, sent.pick));
      if (!isMyTurn(state) || String(places.filter(isHeld)) !== String(keys)) places = keys;
    },
    draw(state) {
      whenChanged(held, [places, table.room.hand, table.settings.highFirst, Boolean(look.large)], () =>
        layOut(table, held, places),
      );
      markedRanks = null;
      nameRows(table, state, held, own);
      // A row of cards is one stop for the Tab key, and the arrow keys move along it.
      for (const row of [held, own]) {
        if (!row.querySelector('[tabindex="0"]')) row.firstElementChild?.setAttribute("tabindex", "0");
      }
    },
    drawPick,
    drawLifted: drawPick,
  };
}

/**
 * A screen reader says a row's name on the way in, which saves going through it card by card.
 * @type {(table: Table, state: State, hand: HTMLElement, slots: HTMLElement) => void}
 */
function nameRows({ words }, state, hand, slots) {
  const [held, up] = [state.hand, ownSlots(state).flatMap((slot) => slot.up ?? [])].map((cards) =>
    byRank(cards)
      .map((same) => words.some(same[0][0], same.length))
      .join(", "),
  );
  setAttributes(hand, { "aria-label": held ? words.gettext("Your hand: %(cards)s", { cards: held }) : null });
  setAttributes(slots, {
    "aria-label": up
      ? words.gettext("Your table cards: %(cards)s", { cards: up })
      : words.gettext("Your table cards"),
  });
}

/** @param {Table} table */
const sentPick = ({ sent }) => sent?.pick ?? noPick();

/** @param {string} key */
const isHeld = (key) => !key.endsWith(GAP);

/** @type {(key: string, sent: Pick) => string} */
const placeAfter = (key, sent) =>
  !isHeld(key) ? key : sent.hand.includes(key) ? key + GAP : keyAfter(key, sent);

/** @type {(table: Table, hand: HTMLElement, keys: string[]) => void} */
function layOut(table, hand, keys) {
  const ranks = table.settings.highFirst ? byRank(keys).reverse() : byRank(keys);
  // A hidden hand has no room to lay its cards out in.
  if (!table.room.hand.width) return hand.replaceChildren();
  const { stacked, cardWidth, targets } = (look.large?.spreadHand ?? fan)(
    ranks.map((same) => same.length),
    table.room.hand,
  );
  setVariables(hand, { "--card-width": `${cardWidth}px` });
  const groups = stacked ? ranks : ranks.flat().map((key) => [key]);
  // A button keeps its name when its card's twin is played.
  const names = handKeys(groups.map(([key]) => key.slice(0, stacked ? 1 : 2)));
  const buttons = groups
    .map((group, at) => ({ name: names[at], held: group.filter(isHeld), ...targets[at] }))
    .filter(({ held }) => held.length);
  keyed(
    hand,
    buttons,
    ({ name }) => name,
    ({ held }) =>
      el(
        "button",
        { class: "held", "data-rank": held[0][0], tabindex: -1 },
        el("span"),
        el("b", { class: "held-count" }),
      ),
    (button, { held, x, y, width, height, offset, behind }, at) => {
      const front = offset * (held.length - 1);
      const next = buttons[at + 1];
      // A gap uncovers more of the card before it.
      const showing = Math.min(front + cardWidth, next?.y === y ? next.x - x : Infinity);
      setVariables(button, {
        transform: `translate(${x}px, ${y}px)`,
        width: `${Math.max(width, showing)}px`,
        height: `${height}px`,
        "--offset": `${offset}px`,
        "--front": `${front}px`,
      });
      setClasses(button, { behind });
      setAttributes(button, {
        "data-cards": held.join(" "),
        "data-tight": offset < LEAST_SHOWING_A_FACE ? "" : null,
      });
    },
  );
}

/**
 * @param {Table} table
 * @param {HTMLElement} button one card, or a stack of one rank
 * @param {State} state
 * @param {string[]} hints the cards that the hint would play
 */
function drawHeld(table, button, state, hints) {
  const { words } = table;
  const rank = button.dataset.rank ?? "";
  const held = (button.dataset.cards ?? "").split(" ").filter((key) => !sentPick(table).hand.includes(key));
  setClasses(button, { sent: held.length === 0 });
  if (held.length === 0) return;
  const lifted = held.filter((key) => table.pick.hand.includes(key));
  const hinted = held.filter((key) => hints.includes(key)).length;
  const effect = effectOf(state, rank);
  const isTight = button.hasAttribute("data-tight");
  whenChanged(button, [held, isTight, lifted, hinted, effect, state.preset, state.swipe_ranks], () => {
    const [cardsHeld, badge] = button.children;
    keyed(
      cardsHeld,
      [...held.filter((key) => !lifted.includes(key)), ...lifted],
      (key) => `${key} ${state.preset} ${state.swipe_ranks}`,
      (key) => cardElement(table, key.slice(0, 2)),
      (card, key, place) => {
        setClasses(card, { picked: lifted.includes(key), hinted: place >= held.length - hinted });
        setVariables(card, { "--place": place });
        card.toggleAttribute("covered", isTight && place < held.length - 1);
      },
    );
    const [count, picked] = [held.length, lifted.length];
    const cards = words.some(rank, count);
    const stack = picked
      ? words.ngettext("%(cards)s, %(count)s picked", "%(cards)s, %(count)s picked", picked, { cards })
      : cards;
    setText(badge, count > 1 ? (picked ? `${picked}/${count}` : `×${count}`) : "");
    mark(
      table,
      button,
      state,
      rank,
      count > 1 ? stack : words.card(held[0].slice(0, 2)),
      picked > 0,
      hinted > 0,
    );
  });
}

/** @type {(table: Table, button: HTMLElement, state: State, at: number) => void} */
function drawSlot(table, button, state, at) {
  const { words, pick } = table;
  const slot = ownSlots(state)[at] ?? { up: null, down: false };
  const canTurn = isMyTurn(state) && (state.legal?.flips.includes(at) ?? false);
  const picked = pick.table.includes(at) || pick.flip === at;
  const action = currentHint(table, state)?.action;
  const hinted =
    action?.type === "flip"
      ? action.slot === at
      : action?.type === "play" && Boolean(action.table?.includes(at));
  rebuild(button, [slot, canTurn, state.preset, state.swipe_ranks], () => [
    ...slotCards(table, slot),
    ...(canTurn ? [el("span", { class: "turn-over" }, words.gettext("Turn over"))] : []),
  ]);
  setAttributes(button, { "data-rank": slot.up?.[0] ?? "", "aria-disabled": String(!slot.up && !canTurn) });
  const sent = sentPick(table);
  setClasses(button, { picked, "can-turn": canTurn, sent: sent.table.includes(at) || sent.flip === at });
  const args = { number: at + 1 };
  const down = canTurn
    ? words.gettext("Turn over face-down card %(number)s", args)
    : words.gettext("Face-down card %(number)s", args);
  const up = slot.up && words.gettext("%(card)s, face up", { card: words.card(slot.up) });
  mark(
    table,
    button,
    state,
    slot.up?.[0],
    up ?? (slot.down ? down : words.gettext("Empty slot")),
    picked,
    hinted,
  );
}

/** @type {(state: State, rank: string | undefined) => "refused" | "costly" | null} */
function effectOf(state, rank) {
  if (!rank || !state.legal) return null;
  const play = playOf(state, rank);
  return !play ? "refused" : play.takes && !state.flipped ? "costly" : null;
}

/**
 * Shows, and says, what playing a card would do.
 * @param {Table} table
 * @param {HTMLElement} button
 * @param {State} state
 * @param {string | undefined} rank
 * @param {string} name
 * @param {boolean} picked
 * @param {boolean} hinted
 */
function mark({ words }, button, state, rank, name, picked, hinted) {
  const effect = effectOf(state, rank);
  const facts = [
    name,
    rank && state.swipe_ranks.includes(rank) && words.gettext("swipe card"),
    effect === "costly" && words.gettext("takes the pile"),
    effect === "refused" &&
      rank &&
      words.gettext("%(cards)s cannot be played", { cards: words.rank(rank, "plural") }),
    hinted && words.gettext("hint"),
  ];
  setAttributes(button, {
    "aria-label": capitalised(facts.filter(Boolean).join(", ")),
    "aria-pressed": String(picked),
  });
  setClasses(button, { hinted, refused: effect === "refused", costly: effect === "costly" });
}
