/** The join screen's tick boxes, with your own picture and a microphone level to show that they work. */

import { find } from "../common/dom.js";
import { cam, devices, mic, releaseDevices, resumeDevices } from "./devices.js";
import { micLevel } from "./level.js";
import { sameRoom } from "./same-room.js";

const LEVEL_MS = 80;
const QUIETEST_DECIBELS = -55;

const preview = /** @type {HTMLVideoElement} */ (find(".call-preview"));
const meter = /** @type {HTMLMeterElement} */ (find(".call-level"));
let timer = 0;

// The picture takes the place of the fan of cards, so that the screen grows no taller.
find(".hero").prepend(preview);

for (const device of devices) {
  const box = /** @type {HTMLInputElement} */ (find(`.call-join [data-device=${device.name}]`));
  box.addEventListener("change", () => {
    // Asking for a camera or a microphone turns Same room off.
    if (box.checked) sameRoom.turn(false);
    device.turn(box.checked);
  });
  device.addEventListener("change", () => {
    box.checked = device.on;
  });
}

cam.addEventListener("change", () => {
  preview.hidden = !cam.track;
  preview.srcObject = cam.track && new MediaStream([cam.track]);
});

mic.addEventListener("change", () => {
  meter.hidden = !mic.track;
  clearInterval(timer);
  if (mic.track) timer = setInterval(showLevel, LEVEL_MS);
});

function showLevel() {
  const level = 1 - (20 * Math.log10(micLevel())) / QUIETEST_DECIBELS;
  meter.value = Math.max(level, meter.value * 0.8);
}

addEventListener("pagehide", releaseDevices);
addEventListener("pageshow", resumeDevices);
