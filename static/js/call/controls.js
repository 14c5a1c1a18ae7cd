/** The Mic and Cam buttons, and the Same room switch. */

import { findAll } from "../common/dom.js";
import { guard } from "../common/presses.js";
import { devices } from "./devices.js";
import { sameRoom } from "./same-room.js";

/**
 * @param {HTMLElement} surface
 * @returns {(maySend: boolean, isInSameRoom: boolean) => void} shows the buttons that apply
 */
export function startControls(surface) {
  const buttons = findAll(".call-toggle[data-device]", surface);
  const marks = findAll(".same-room", surface);

  for (const device of devices) {
    const button = buttons.find(({ dataset }) => dataset.device === device.name);
    const show = () => {
      button?.setAttribute("aria-pressed", String(device.on));
      button?.classList.toggle("starting", device.on && !device.track);
    };
    button?.addEventListener("click", () => device.turn(!device.on));
    device.addEventListener("change", show);
    show();
  }
  for (const box of /** @type {HTMLInputElement[]} */ (findAll("[name=sameRoom]", surface))) {
    const show = () => {
      box.checked = sameRoom.on;
    };
    box.addEventListener("change", () => sameRoom.turn(box.checked));
    sameRoom.addEventListener("change", show);
    show();
  }

  return (maySend, isInSameRoom) => {
    for (const button of buttons) offer(button, maySend);
    for (const mark of marks) offer(mark, isInSameRoom);
  };
}

/**
 * Shows or hides a control, which is guarded when it appears.
 * @type {(control: HTMLElement, isShown: boolean) => void}
 */
export function offer(control, isShown) {
  if (control.hidden === !isShown) return;
  control.hidden = !isShown;
  if (isShown) guard(control);
}
