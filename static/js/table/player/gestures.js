/** Picking cards by touch, mouse and keyboard. */

/** @import {PartMaker, Table} from "../mount.js" */
/** @import {Pick} from "./pick.js" */
import { afterPaint, delegate, find, findAll } from "../../common/dom.js";
import { SETTLE_MS, unguard } from "../../common/presses.js";
import { speak } from "../felt/log.js";
import { RANK_ORDER } from "../sentences.js";
import { countOf, isEmpty, noPick, tapHand, tapSlot, wholeRank, without } from "./pick.js";

const CARDS = ".hand button, .own-slots button";
const BUTTONS = ".actions button";
const FLICK_PX = 24;
/** A hurried tap slides a little. One that slides further than this is cancelled. */
const SLIP_PX = 32;
/** @type {Record<string, string>} */
const OTHER_KEYS = { 1: "A", 0: "T" };

/**
 * Sets the pick. The player caused the yellow button's change, so they may press it at once.
 * @type {(table: Table, pick: Pick) => void}
 */
function setPick(table, pick) {
  table.pick = table.sent ? without(pick, table.sent.pick) : pick;
  unguard(find(".actions", table.root));
}

/** @param {Table} table */
function showPick(table) {
  table.redrawPick();
  if (table.state?.legal && !table.sent) speak(table, find(".action", table.root).textContent ?? "");
}

/** @type {(table: Table, pick: Pick) => void} */
export function choose(table, pick) {
  setPick(table, pick);
  showPick(table);
}

/**
 * Like `choose`, but lifts the card a frame before the yellow button changes, for slow phones.
 * @type {typeof choose}
 */
function chooseCardFirst(table, pick) {
  setPick(table, pick);
  table.redrawLifted();
  // Reading this forces the layout now, so that the next frame has less to do.
  void table.root.offsetWidth;
  afterPaint(() => showPick(table));
}

/**
 * Like `choose`, and moves to the yellow button. A screen reader says its words on arriving, so they are not
 * said again.
 * @type {typeof choose}
 */
function chooseByKey(table, pick) {
  const action = find(".action", table.root);
  if (document.activeElement === action) return choose(table, pick);
  setPick(table, pick);
  table.redrawPick();
  action.focus();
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
  const held = cards?.split(" ").filter((key) => !table.sent?.pick.hand.includes(key));
  if (!held) take(table, tapSlot(pick, state, Number(slot)));
  else if (held.length) take(table, tapHand(pick, held));
}

/**
 * Handles a finger or a pen on pointerup, since a click comes later, and not at all while another finger is
 * down.
 * @param {Table} table
 */
function listenToPointer(table) {
  const { root, signal } = table;
  /** @type {Map<number, {target: HTMLElement, x: number, y: number}>} by pointer */
  const presses = new Map();
  /** Some browsers click after a flick or a pen's tap, which must not undo it. */
  let pressWasUsed = false;

  /** @type {(target: HTMLElement, event: PointerEvent) => void} */
  function begin(target, { pointerId, clientX: x, clientY: y }) {
    presses.set(pointerId, { target, x, y });
  }

  /** @param {PointerEvent} event */
  function move({ pointerId, clientY }) {
    const press = presses.get(pointerId);
    if (!press?.target.dataset.rank || press.y - clientY <= FLICK_PX) return;
    presses.delete(pointerId);
    pressWasUsed = true;
    chooseRank(table, press.target.dataset.rank);
  }

  /** @param {PointerEvent} event */
  function finish({ pointerId, pointerType, clientX, clientY }) {
    const press = presses.get(pointerId);
    presses.delete(pointerId);
    if (!press || pointerType === "mouse" || Math.hypot(clientX - press.x, clientY - press.y) > SLIP_PX)
      return;
    const click = { bubbles: true, cancelable: true, detail: 1, clientX: press.x, clientY: press.y };
    if (press.target.matches(CARDS)) tap(table, press.target, chooseCardFirst);
    else press.target.dispatchEvent(new MouseEvent("click", click));
    pressWasUsed = true;
  }

  /** @param {MouseEvent} event */
  function dropLateClick(event) {
    const isOurs = /** @type {Element} */ (event.target).closest(`${CARDS}, ${BUTTONS}`);
    if (isOurs && pressWasUsed && event.isTrusted && event.detail > 0) event.stopPropagation();
    pressWasUsed = false;
  }

  /** @type {(card: HTMLElement, event: MouseEvent) => void} */
  function click(card, event) {
    if (event.shiftKey && card.dataset.rank) chooseRank(table, card.dataset.rank);
    else tap(table, card);
  }

  root.addEventListener("pointerdown", () => {
    pressWasUsed = false;
  });
  delegate("pointerdown", `${CARDS}, ${BUTTONS}`, begin, root);
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", finish, { signal });
  addEventListener("pointercancel", ({ pointerId }) => presses.delete(pointerId), { signal });
  root.addEventListener("click", dropLateClick, true);
  delegate("click", CARDS, click, root);
  delegate("contextmenu", CARDS, (_, event) => event.preventDefault(), root);
  for (const place of findAll(".hand, .own-slots, .actions", root)) {
    // This prevents the click and scrolling. After a flick, Chrome would use the next tap to stop the scroll.
    place.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), {
      passive: false,
    });
  }
}

/** @param {Table} table */
function listenToKeys(table) {
  const { root, signal } = table;
  let liftedAt = -Infinity;

  /**
   * Enter lifts a card, and a later Enter plays it.
   * @type {(card: HTMLElement, event: KeyboardEvent) => void}
   */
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
      const dialog = findAll("dialog[open]").at(-1);
      const isOurs =
        (target === document.body ? table.options.keys : root.contains(target)) &&
        (!dialog || dialog.contains(root));
      if (!isOurs || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      // Chat may be loading, and the keys meant for it are not moves.
      if (root.querySelector("[aria-busy]")) return;
      if (state?.phase !== "playing" || state.you === null) return;
      const key = keyOf(event);
      const flips = state.legal?.flips ?? [];
      if (key === "ESCAPE") {
        if (event.defaultPrevented || isEmpty(pick)) return;
        // A dialog that holds this table closes only when there is nothing to put back.
        event.preventDefault();
        return choose(table, noPick());
      }
      if (key === "F" && flips.length) {
        chooseByKey(table, { ...noPick(), flip: flips[(flips.indexOf(pick.flip ?? -1) + 1) % flips.length] });
      } else if (key?.length === 1 && RANK_ORDER.includes(key)) {
        // The first press lifts the whole rank, and each further one puts a card back.
        chooseByKey(table, wholeRank(state, key, pick.rank === key ? countOf(pick) - 1 : undefined));
      }
    },
    { signal },
  );
}

/**
 * The key that was pressed. Its position is used on layouts with another alphabet or shifted digits.
 * @param {KeyboardEvent} event
 */
function keyOf({ key = "", code = "" }) {
  const isPlain = /^([a-z0-9]|..+)$/i.test(key);
  const character = isPlain ? key : (/^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? key);
  return OTHER_KEYS[character] ?? character.toUpperCase();
}
