/**
 * Keeps a press from landing on something that the player did not mean. A control marked `data-settling`
 * ignores presses for half a second. The mark is "changed" if code has called `guard` on the control, and
 * "again" if the second half of a double press would land on it. See docs/developers/look.md.
 */

import { findAll } from "./dom.js";

export const SETTLE_MS = 500;
const RESEND_MS = 8000;
const CONTROLS = "button, a[href], summary, select, input:is([type=checkbox], [type=radio], [type=range])";
/** Controls in here are not protected from double presses, since they are meant to be pressed quickly. */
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
 * The box of the control that was just pressed, so that a message can appear beside it.
 * @param {number} [withinMs]
 */
export const pressedBox = (withinMs = 5000) =>
  lastPress && performance.now() - lastPress.at < withinMs ? lastPress.box : undefined;

/**
 * Briefly ignores presses on the controls in these places. Call it when something other than the player has
 * shown, moved or changed them.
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
 * Like `guard`, for a change that answers the player's own press. If it comes promptly, only a double press
 * is ignored.
 * @param {Element[]} places
 */
export function guardAnswer(...places) {
  if (firstHalf) firstHalf.isAnswered = true;
  else guard(...places);
}

/** Ends the guard on these controls, because the player has since changed them. @param {Element} place */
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

/** Marks whatever is now under the finger or has the focus, since a second press would land there. */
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

/**
 * The settling control under the pointer. It lets pointer events through, so it is found by position.
 * @param {MouseEvent} event
 */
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
    // This is on-demand.js repeating a press that waited for its script.
    if (!isPointer && firstHalf?.controls.has(control)) return;
    lastPress = { box: control.getBoundingClientRect(), at: performance.now() };
    // A label passes this click on to its box, and that second click is the one to count.
    if (control instanceof HTMLLabelElement && event.target !== control.control) return;
    const { clientX: x, clientY: y } = event;
    expectSecondHalf(control, () => (isPointer ? document.elementFromPoint(x, y) : document.activeElement));
  });

  // With a slow server a form's button can be pressed again, so a repeated submit is dropped.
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
