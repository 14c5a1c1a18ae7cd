/** The Mic and Cam buttons, and the pickers in Settings. */

import { el, findAll } from "../common/dom.js";
import { devices } from "./devices.js";

/**
 * @param {HTMLElement} surface
 * @returns {(seated: boolean) => void} shows or hides the buttons
 */
export function startControls(surface) {
  const buttons = findAll(".call-toggle[data-device]", surface);
  /** @type {HTMLSelectElement[]} */
  const pickers = findAll(".call-pickers select", surface);

  for (const device of devices) {
    const button = buttons.find(({ dataset }) => dataset.device === device.name);
    const picker = pickers.find(({ dataset }) => dataset.device === device.name);
    button?.addEventListener("click", () => device.turn(!device.on));
    picker?.addEventListener("change", () => device.choose(picker.value));
    device.addEventListener("change", () => {
      button?.setAttribute("aria-pressed", String(device.on));
      button?.classList.toggle("starting", device.on && !device.track);
      // A browser names its devices only once one has been allowed.
      if (device.track) listDevices();
    });
  }
  navigator.mediaDevices?.addEventListener("devicechange", listDevices);
  // Listing wakes the system's camera service, so it waits until someone looks.
  pickers[0]?.closest("dialog")?.addEventListener("focusin", listDevices, { once: true });

  async function listDevices() {
    const found = (await navigator.mediaDevices?.enumerateDevices().catch(() => null)) ?? [];
    for (const device of devices) {
      const picker = pickers.find(({ dataset }) => dataset.device === device.name);
      const named = found.filter(
        ({ kind, label, deviceId }) => kind === `${device.kind}input` && label && deviceId !== "default",
      );
      picker?.replaceChildren(
        picker.options[0],
        ...named.map(({ deviceId, label }) =>
          el("option", { value: deviceId, translate: "no", selected: deviceId === device.chosen }, label),
        ),
      );
    }
    for (const hint of findAll(".call-pickers .hint", surface))
      hint.hidden = pickers.every(({ length }) => length > 1);
  }

  return (seated) => {
    for (const button of buttons) button.hidden = !seated;
  };
}
