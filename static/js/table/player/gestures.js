/** Picking cards by touch, mouse and keyboard. */

/** @import {PartMaker, Table} from "../mount.js" */
/** @import {Pick} from "./pick.js" */
import { afterPaint, delegate, find, findAll } from "../../common/dom.js";
import { SETTLE_MS } from "../../common/presses.js";
import { speak } from "../felt/log.js";
import { RANK_ORDER } from "../sentences.js";
import { countOf, noPick, tapHand, tapSlot, wholeRank } from "./pick.js";

const CARDS = ".hand button, .own-slots button";
const FLICK_PX = 24;
/** @type {Record<string, string>} */
const OTHER_KEYS = { 1: "A", 0: "T" };

/** @type {(table: Table, pick: Pick) => void} */
export function choose(table, pick) {
  table.pick = pick;
  table.redrawPick();
  if (table.state?.legal) speak(table, find(".action", table.root).textContent ?? "");
}

/** On a slow phone the card rises a frame before the yellow button changes. @type {typeof choose} */
function chooseCardFirst(table, pick) {
  table.pick = pick;
  table.redrawLifted();
  // The layout is worked out while the next frame is awaited, and not within it.
  void table.root.offsetWidth;
  afterPaint(() => choose(table, table.pick));
}

/** @type {(table: Table, rank: string | undefined) => void} */
function chooseRank(table, rank) {
  if (rank && table.state) choose(table, wholeRank(table.state, rank));
}

/** @type {PartMaker} */
export function gestures(table) {
  listenToPointer(table);
  listenToKeys(table);
  return {};
}

/** @type {(table: Table, card: HTMLElement, take?: typeof choose) => void} */
function tap(table, card, take = choose) {
  const { state, pick } = table;
  const { cards, slot } = card.dataset;
  if (state?.phase !== "playing") return;
  take(table, cards ? tapHand(pick, cards.split(" ")) : tapSlot(pick, state, Number(slot)));
}

/** @param {Table} table */
function listenToPointer(table) {
  const { root, signal } = table;
  /** @type {{card: HTMLElement, x: number, y: number} | null} */
  let press = null;
  /** The click that ends a flick or a touch must not undo it. */
  let pressWasUsed = false;

  function endPress() {
    press = null;
  }

  function takeWholeRank() {
    const rank = press?.card.dataset.rank;
    if (!rank) return;
    pressWasUsed = true;
    chooseRank(table, rank);
    endPress();
  }

  /** @type {(card: HTMLElement, event: PointerEvent) => void} */
  function beginPress(card, { clientX: x, clientY: y }) {
    pressWasUsed = false;
    press = { card, x, y };
  }

  /** A finger's tap acts as it lifts. The click would follow a round of made-up mouse events. @param {PointerEvent} event */
  function finishPress({ pointerType, clientX, clientY }) {
    if (press && pointerType === "touch" && Math.hypot(clientX - press.x, clientY - press.y) < FLICK_PX) {
      pressWasUsed = true;
      tap(table, press.card, chooseCardFirst);
    }
    endPress();
  }

  /** @type {(card: HTMLElement, event: MouseEvent) => void} */
  function click(card, event) {
    const endsPress = pressWasUsed && event.detail > 0;
    pressWasUsed = false;
    if (endsPress) return;
    if (event.shiftKey && card.dataset.rank) chooseRank(table, card.dataset.rank);
    else tap(table, card);
  }

  delegate("pointerdown", CARDS, beginPress, root);
  addEventListener("pointermove", (event) => press && press.y - event.clientY > FLICK_PX && takeWholeRank(), {
    signal,
  });
  addEventListener("pointerup", finishPress, { signal });
  addEventListener("pointercancel", endPress, { signal });
  delegate("click", CARDS, click, root);
  delegate("contextmenu", CARDS, (_, event) => event.preventDefault(), root);
  for (const cards of findAll(".hand, .own-slots", root)) {
    // No click follows, and no scroll: Chrome would spend the tap after a flick on stopping its glide.
    cards.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), {
      passive: false,
    });
  }
}

/** @param {Table} table */
function listenToKeys(table) {
  const { root, signal } = table;
  let liftedAt = -Infinity;

  /** Enter lifts a card, and plays it once it has been seen lifted. @type {(card: HTMLElement, event: KeyboardEvent) => void} */
  function enter(card, event) {
    const action = find(".action", root);
    if (card.getAttribute("aria-pressed") !== "true" && !event.repeat) tap(table, card);
    else if (event.repeat || event.timeStamp - liftedAt < SETTLE_MS || action.hasAttribute("data-settling"))
      return;
    else {
      action.focus();
      action.click();
    }
    liftedAt = event.timeStamp;
  }

  delegate(
    "focusin",
    CARDS,
    (card) => {
      for (const other of findAll('[tabindex="0"]', card.parentElement ?? card)) other.tabIndex = -1;
      card.tabIndex = 0;
    },
    root,
  );

  delegate(
    "keydown",
    CARDS,
    (card, event) => {
      const cards = findAll(CARDS, root).filter((other) => other.offsetParent);
      const at = cards.indexOf(card);
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (to !== undefined) cards.at(to % cards.length)?.focus();
      else if (event.key === "Enter") enter(card, event);
      else if (event.key === "ArrowUp") chooseRank(table, card.dataset.rank);
      else return;
      event.preventDefault();
    },
    root,
  );

  document.addEventListener(
    "keydown",
    (event) => {
      const { state, pick } = table;
      const target = /** @type {HTMLElement} */ (event.target);
      // Letters typed anywhere else, such as chat or a dialog, are not moves.
      const isOurs =
        target === document.body
          ? table.options.keys
          : root.contains(target) && !target.closest("dialog")?.closest(".table-page");
      if (!isOurs || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      if (state?.phase !== "playing" || state.you === null) return;
      const key = keyOf(event);
      const flips = state.legal?.flips ?? [];
      if (key === "ESCAPE") return choose(table, noPick());
      if (key === "F" && flips.length) {
        choose(table, { ...noPick(), flip: flips[(flips.indexOf(pick.flip ?? -1) + 1) % flips.length] });
      } else if (key?.length === 1 && RANK_ORDER.includes(key)) {
        // The first press lifts the whole rank, and each further one puts a card back.
        choose(table, pick.rank === key ? wholeRank(state, key, countOf(pick) - 1) : wholeRank(state, key));
      } else return;
      find(".action", root).focus();
    },
    { signal },
  );
}

/** On a layout with another alphabet, or with digits under Shift, a key counts by its place. @param {KeyboardEvent} event */
function keyOf({ key = "", code = "" }) {
  const isPlain = /^([a-z0-9]|..+)$/i.test(key);
  const character = isPlain ? key : (/^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? key);
  return OTHER_KEYS[character] ?? character.toUpperCase();
}
