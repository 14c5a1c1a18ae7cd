/**
 * A press acts on what the player saw. A control marked `data-settling` ignores presses for half a second:
 * either it has "changed", which whoever changed it says with `guard`, or it lies where a double press
 * would land "again". See docs/developers/look.md.
 */

import { findAll } from "./dom.js";

export const SETTLE_MS = 500;
const RESEND_MS = 8000;
const CONTROLS = "button, a[href], summary, select, input:is([type=checkbox], [type=radio], [type=range])";
/** Where presses are meant to follow each other quickly, and can be taken back. */
const REPEATS = "[data-repeats]";

/** @type {Map<HTMLElement, number>} The controls that have changed, and their timers. */
const changed = new Map();
/**
 * @typedef {{controls: Set<HTMLElement>, aimedAt: () => Element | null, timer: number, frame: number, isAnswered?: boolean}} FirstHalf
 * @type {FirstHalf | null} The press that may yet be doubled.
 */
let firstHalf = null;
/** @type {{box: DOMRect, at: number} | null} */
let lastPress = null;

/**
 * Where the control was that has just been pressed, for an answer to appear beside it.
 * @param {number} [withinMs]
 */
export const pressedBox = (withinMs = 5000) =>
  lastPress && performance.now() - lastPress.at < withinMs ? lastPress.box : undefined;

/**
 * Says that something other than the player has brought up, moved or changed the controls in these places.
 * @param {Element[]} places
 */
export function guard(...places) {
  for (const control of places.flatMap(controlsIn)) {
    clearTimeout(changed.get(control));
    changed.set(control, setTimeout(unguard, SETTLE_MS, control));
    mark(control);
  }
}

/**
 * The same, for a change that answers the player's own press. A prompt answer is no surprise, so only a double press waits.
 * @param {Element[]} places
 */
export function guardAnswer(...places) {
  if (firstHalf) firstHalf.isAnswered = true;
  else guard(...places);
}

/** Says that the player has since made these controls what they are. @param {Element} place */
export function unguard(place) {
  for (const control of changed.keys()) {
    if (!place.contains(control)) continue;
    clearTimeout(changed.get(control));
    changed.delete(control);
    mark(control);
  }
}

/** @param {Element} place */
const controlsIn = (place) =>
  [place, ...findAll(CONTROLS, place)].flatMap((each) => (each.matches(CONTROLS) && controlOf(each)) || []);

/** @type {(target: EventTarget | null) => HTMLElement | null} A tick box and its label are one control. */
function controlOf(target) {
  if (!(target instanceof Element)) return null;
  const label = target.closest("label");
  return label?.control?.matches("[type=checkbox], [type=radio]") ? label : target.closest(CONTROLS);
}

/** @param {HTMLElement} control */
function mark(control) {
  if (changed.has(control)) control.dataset.settling = "changed";
  else if (firstHalf?.controls.has(control)) control.dataset.settling = "again";
  else delete control.dataset.settling;
}

/** @type {(pressed: HTMLElement, aimedAt: FirstHalf["aimedAt"]) => void} */
function expectSecondHalf(pressed, aimedAt) {
  forgetFirstHalf();
  const [timer, frame] = [setTimeout(forgetFirstHalf, SETTLE_MS), requestAnimationFrame(followAim)];
  firstHalf = { controls: new Set([pressed]), aimedAt, timer, frame };
  mark(pressed);
}

/** The second half would land on whatever the first has put under the finger, or has given the focus. */
function followAim() {
  if (!firstHalf) return;
  const control = controlOf(firstHalf.aimedAt());
  if (control && !firstHalf.controls.has(control)) {
    firstHalf.controls.add(control);
    mark(control);
  }
  cancelAnimationFrame(firstHalf.frame);
  firstHalf.frame = requestAnimationFrame(followAim);
}

function forgetFirstHalf() {
  if (!firstHalf) return;
  const { controls, timer, frame } = firstHalf;
  firstHalf = null;
  clearTimeout(timer);
  cancelAnimationFrame(frame);
  controls.forEach(mark);
}

/** @type {(box: DOMRect, event: MouseEvent) => boolean} */
const covers = (box, { clientX: x, clientY: y }) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** A settling control lets the pointer through, and whatever lies beneath must not take the press. @param {MouseEvent} event */
function settlingControlAt(event) {
  const settling = [...changed.keys(), ...(firstHalf?.controls ?? [])];
  if (!settling.some((control) => covers(control.getBoundingClientRect(), event))) return null;
  document.documentElement.toggleAttribute("data-probing", true);
  const onTop = controlOf(document.elementFromPoint(event.clientX, event.clientY));
  document.documentElement.removeAttribute("data-probing");
  return onTop?.dataset.settling ? onTop : null;
}

/** Whether a press on no control, such as a dialog's backdrop, is the second half of a double press. @param {MouseEvent} event */
export const isSecondHalf = (event) => Boolean(firstHalf && lastPress && covers(lastPress.box, event));

/** @param {(box: DOMRect) => void} explain tells the player that a control had only just changed */
export function guardPresses(explain) {
  let isIgnoringPointer = false;
  let lastKey = "";
  const listen = /** @type {typeof addEventListener} */ (
    (/** @type {string} */ type, /** @type {EventListener} */ handler) =>
      addEventListener(type, handler, true)
  );

  /** @type {(event: Event, control?: HTMLElement) => void} */
  function ignore(event, control) {
    event.preventDefault();
    event.stopPropagation();
    if (control && (changed.has(control) || firstHalf?.isAnswered)) explain(control.getBoundingClientRect());
  }

  listen("pointerdown", (event) => {
    lastKey = "";
    followAim();
    const settling = settlingControlAt(event);
    isIgnoringPointer = settling !== null;
    if (settling) ignore(event, settling);
    else if (!isSecondHalf(event)) forgetFirstHalf();
  });
  listen("keydown", ({ key }) => {
    if (key === lastKey) followAim();
    else forgetFirstHalf();
    lastKey = key;
  });
  listen("click", (event) => {
    const [control, isPointer] = [controlOf(event.target), event.detail > 0];
    const isEnterInField =
      !isPointer && document.activeElement?.matches("input:not([type=checkbox], [type=radio])");
    if (isEnterInField) return;
    if (isPointer && isIgnoringPointer) return ignore(event);
    // A control may also change while the finger is down.
    const pressed = isPointer ? settlingControlAt(event) : event.isTrusted ? control : null;
    if (pressed?.dataset.settling) return ignore(event, pressed);
    if (!control || control.closest(REPEATS) || control.matches("select, [type=range]")) return;
    // A press that waited for its script is made again.
    if (!isPointer && firstHalf?.controls.has(control)) return;
    lastPress = { box: control.getBoundingClientRect(), at: performance.now() };
    // A label has still to pass this click on to its box.
    if (control instanceof HTMLLabelElement && event.target !== control.control) return;
    const { clientX: x, clientY: y } = event;
    expectSecondHalf(control, () => (isPointer ? document.elementFromPoint(x, y) : document.activeElement));
  });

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
