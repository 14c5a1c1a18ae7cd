/**
 * A press acts on what the player saw. A control that has just appeared, moved, changed its meaning or
 * been pressed is marked `data-settling`, and ignores presses until the mark goes.
 * See docs/developers/look.md.
 */

import { afterPaint, findAll } from "./dom.js";

export const SETTLE_MS = 500;
/** Less than this leaves a control under the finger that was aimed at it. */
const MOVED_PX = 16;
/** A phone's keyboard moves the whole page as it goes, and a tap's click comes after the finger has lifted. */
const AFTERMATH_MS = 400;
const RESEND_MS = 8000;
const CONTROLS = "button, a[href], summary, input[type=checkbox], input[type=radio]";
/** Where presses are meant to follow each other quickly, and can be taken back. */
const EXEMPT = "[data-repeats]";
const WATCHED = [
  "hidden",
  "open",
  "class",
  "disabled",
  "aria-disabled",
  "aria-expanded",
  "aria-label",
  "data-view",
];

/** @type {WeakMap<HTMLElement, {x: number, y: number, meaning: string}>} The controls that show. */
const seen = new WeakMap();
/** @type {Map<HTMLElement, number>} The controls that are settling, and their timers. */
const settling = new Map();
/** @type {{x: number, y: number, at: number}} */
let finger = { x: -1, y: -1, at: -Infinity };
/** @type {{box: DOMRect, at: number} | null} */
let lastPress = null;
let movesIgnoredUntil = 0;

/**
 * Where the control was that has just been pressed, for an answer to appear beside it.
 * @param {number} [withinMs]
 */
export const pressedBox = (withinMs = 5000) =>
  lastPress && performance.now() - lastPress.at < withinMs ? lastPress.box : undefined;

/** @type {(target: EventTarget | null) => HTMLElement | null} A tick box and its label are one control. */
function controlOf(target) {
  if (!(target instanceof Element)) return null;
  const label = target.closest("label");
  return label?.control?.matches(CONTROLS) ? label : target.closest(CONTROLS);
}

/** @param {HTMLElement} control */
function unsettle(control) {
  clearTimeout(settling.get(control));
  control.toggleAttribute("data-settling", true);
  settling.set(control, setTimeout(settle, SETTLE_MS, control));
}

/** @param {HTMLElement} control */
function settle(control) {
  clearTimeout(settling.get(control));
  settling.delete(control);
  control.removeAttribute("data-settling");
}

/** Scrolling and animation are left out, since neither takes anyone by surprise. @param {HTMLElement} control */
function sight(control) {
  let [x, y] = [control.offsetWidth / 2, control.offsetHeight / 2];
  for (let at = control; at; at = /** @type {HTMLElement} */ (at.offsetParent))
    [x, y] = [x + at.offsetLeft, y + at.offsetTop];
  const isOff = control.matches(":disabled, [aria-disabled=true]");
  return {
    x,
    y,
    meaning:
      control.dataset.meaning ?? `${control.textContent} ${control.getAttribute("aria-label")} ${isOff}`,
  };
}

/** @type {(control: HTMLElement, point: {x: number, y: number}) => boolean} */
function covers(control, { x, y }) {
  const box = control.getBoundingClientRect();
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

/** @param {boolean} isOwnDoing the player's own press or key made this change, so they expect it */
function lookAgain(isOwnDoing) {
  const now = performance.now();
  /** @type {HTMLElement[][]} */
  const [surprises, expected] = [[], []];
  for (const element of findAll(CONTROLS)) {
    const control = element instanceof HTMLInputElement ? (controlOf(element) ?? element) : element;
    if (!control.offsetWidth || control.closest(EXEMPT)) {
      seen.delete(control);
      continue;
    }
    const [before, after] = [seen.get(control), sight(control)];
    seen.set(control, after);
    const isChanged = before?.meaning !== after.meaning;
    const hasMoved =
      before && now > movesIgnoredUntil && Math.hypot(after.x - before.x, after.y - before.y) > MOVED_PX;
    if (!isChanged && !hasMoved) continue;
    const isUnderFinger = now - finger.at < SETTLE_MS && covers(control, finger);
    if (!before || !isOwnDoing || isUnderFinger) surprises.push(control);
    else if (isChanged) expected.push(control);
  }
  expected.forEach(settle);
  surprises.forEach(unsettle);
}

/** @type {{isOwnDoing: boolean} | null} What has changed since the last look. */
let unseen = null;

function catchUp() {
  const changes = unseen;
  unseen = null;
  if (changes) lookAgain(changes.isOwnDoing);
}

/** Looking reads the layout, so it waits for the paint, or for a press that comes sooner. @param {boolean} isOwnDoing */
function lookSoon(isOwnDoing) {
  if (!unseen) afterPaint(catchUp);
  unseen = { isOwnDoing: isOwnDoing && (unseen?.isOwnDoing ?? true) };
}

/** A settling control lets the pointer through, and whatever lies beneath must not take the press. @param {MouseEvent} event */
function isOnSettlingControl({ clientX: x, clientY: y }) {
  if (![...settling.keys()].some((control) => covers(control, { x, y }))) return false;
  document.documentElement.toggleAttribute("data-probing", true);
  const onTop = document.elementFromPoint(x, y);
  document.documentElement.removeAttribute("data-probing");
  return Boolean(onTop?.closest("[data-settling]"));
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

export function guardPresses() {
  let isIgnoringPress = false;
  /** @type {Event | null} */
  let input = null;
  const listen = /** @type {typeof addEventListener} */ (
    (/** @type {string} */ type, /** @type {EventListener} */ handler) =>
      addEventListener(type, handler, true)
  );

  for (const type of ["pointerup", "click", "keydown", "input", "change"]) {
    listen(type, (event) => {
      input = event;
    });
  }
  listen("keydown", catchUp);
  listen("pointerdown", (event) => {
    catchUp();
    isIgnoringPress = isOnSettlingControl(event);
    if (isIgnoringPress) swallow(event);
    else movesIgnoredUntil = Infinity;
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    listen(type, ({ clientX: x, clientY: y }) => {
      if (!isIgnoringPress) finger = { x, y, at: performance.now() };
      movesIgnoredUntil = performance.now() + AFTERMATH_MS;
    });
  }
  listen("resize", () => {
    movesIgnoredUntil = Math.max(movesIgnoredUntil, performance.now() + AFTERMATH_MS);
  });
  listen("click", (event) => {
    if (!event.detail) catchUp();
    const control = controlOf(event.target);
    const isEnterInField =
      !event.detail && document.activeElement?.matches("input:not([type=checkbox], [type=radio])");
    if (isEnterInField) return;
    if (event.isTrusted && (event.detail ? isIgnoringPress : control?.hasAttribute("data-settling")))
      return swallow(event);
    movesIgnoredUntil = 0;
    if (!control || control.closest(EXEMPT)) return;
    lastPress = { box: control.getBoundingClientRect(), at: performance.now() };
    // A label has still to pass this click on to its box.
    if (control instanceof HTMLLabelElement && event.target !== control.control) return;
    unsettle(control);
  });

  new MutationObserver((changes) => {
    const matters = changes.some(
      ({ target }) => !(target instanceof Element ? target : target.parentElement)?.closest(EXEMPT),
    );
    // An event's phase is none again once it has been dispatched.
    if (matters) lookSoon(Boolean(input?.eventPhase));
  }).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: WATCHED,
  });
  new ResizeObserver(() => lookSoon(false)).observe(document.body);

  // A slow server leaves a form's button there to be pressed again.
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
    if (performance.now() < Number(form.dataset.sentAt) + RESEND_MS) event.preventDefault();
    else form.dataset.sentAt = String(performance.now());
  });
  addEventListener("pageshow", () => {
    for (const form of findAll("form[data-sent-at]")) delete form.dataset.sentAt;
  });
}
