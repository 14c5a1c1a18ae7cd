/** The Mic and Cam buttons, and in Settings the pickers and Same room. */

import { el, findAll } from "../common/dom.js";
import { devices } from "./devices.js";
import { sameRoom } from "./same-room.js";

/**
 * @param {HTMLElement} surface
 * @param {boolean} isTv
 * @returns {(maySend: boolean, isInSameRoom: boolean) => void} shows the buttons that apply
 */
export function startControls(surface, isTv) {
  const buttons = findAll(".call-toggle[data-device]", surface);
  /** @type {HTMLSelectElement[]} */
  const pickers = findAll(".call-pickers select", surface);

  for (const device of devices) {
    const button = buttons.find(({ dataset }) => dataset.device === device.name);
    const picker = pickers.find(({ dataset }) => dataset.device === device.name);
    button?.addEventListener("click", () => {
      // A TV remembers nothing, since a player's page may share its browser.
      if (!isTv) device.turn(!device.on);
      else if (device.on) device.release();
      else device.start();
    });
    picker?.addEventListener("change", () => device.choose(picker.value));
    device.addEventListener("change", () => {
      button?.setAttribute("aria-pressed", String(device.on));
      button?.classList.toggle("starting", device.on && !device.track);
      // A browser names its devices only once one has been allowed.
      if (device.track) listDevices();
    });
  }
  for (const box of /** @type {HTMLInputElement[]} */ (findAll("[name=sameRoom]", surface))) {
    const show = () => {
      box.checked = sameRoom.on;
    };
    box.addEventListener("change", () => sameRoom.turn(box.checked));
    sameRoom.addEventListener("change", show);
    show();
  }
  navigator.mediaDevices?.addEventListener("devicechange", listDevices);
  // Listing devices wakes the system's camera service, so it waits until Settings is opened.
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

  return (maySend, isInSameRoom) => {
    for (const button of buttons) button.toggleAttribute("hidden", !maySend);
    for (const mark of findAll(".same-room", surface)) mark.toggleAttribute("hidden", !isInSameRoom);
    for (const both of findAll(".call-pickers", surface)) both.toggleAttribute("hidden", isInSameRoom);
  };
}
