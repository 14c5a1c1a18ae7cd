/** Camera on and Microphone on, for someone whose link or invitation led straight to a call. */

import { el, find, icon } from "../common/dom.js";
import { guard } from "../common/presses.js";
import { gettext } from "../common/words.js";
import { cam, devices, mic } from "./devices.js";

/** @import {Device} from "./devices.js" */

/** @returns {(isDue: boolean) => void} shows them, once, unless this device has made its choice before */
export function firstCall() {
  /** @type {HTMLElement | undefined} */
  let shown;

  function dismiss() {
    for (const device of devices) device.remember(device.remembered);
    shown?.remove();
  }

  /** @type {(device: Device, label: string) => HTMLElement} */
  function choice(device, label) {
    const box = el("input", { type: "checkbox" });
    box.onchange = () => device.turn(box.checked);
    device.addEventListener("change", () => {
      // Whoever has found Mic and Cam, or has turned both on, needs this no longer.
      if ((device.on && !box.checked) || (mic.on && cam.on)) shown?.remove();
      box.checked = device.on;
    });
    return el("label", {}, box, label);
  }

  return (isDue) => {
    if (!isDue) return shown?.remove();
    if (shown || devices.some((device) => device.wasEverChosen)) return;
    const close = { class: "button quiet", "aria-label": gettext("Dismiss"), onclick: dismiss };
    shown = el(
      "div",
      { class: "toast with-button first-call" },
      el("span", {}, choice(cam, gettext("Camera on")), choice(mic, gettext("Microphone on"))),
      el("button", close, icon("close")),
    );
    find("#toasts").append(shown);
    guard(shown);
  };
}
