/** Camera on and Microphone on, on every way to a table, with your picture and level to show that they work. */

import { find } from "../common/dom.js";
import { cam, devices, mic, releaseDevices, resumeDevices } from "./devices.js";
import { showLevel } from "./level.js";
import { sameRoom } from "./same-room.js";

const preview = /** @type {HTMLVideoElement} */ (find(".call-preview"));
const meter = /** @type {HTMLMeterElement} */ (find(".call-level"));
const hero = document.querySelector(".hero");
/** On the table's own page the call opens the devices, once it has begun. */
const previews = !document.body.matches(".at-table");
let stopLevel = () => {};

// The picture takes the place of the fan of cards, so that the screen grows no taller.
hero?.prepend(preview);

for (const device of devices) {
  const box = /** @type {HTMLInputElement} */ (find(`.call-join [data-device=${device.name}]`));
  function choose() {
    if (previews) device.turn(box.checked);
    else device.remember(box.checked);
    // Asking for a camera or a microphone turns Same room off.
    if (box.checked) sameRoom.turn(false);
  }
  function show() {
    box.checked = device.remembered && !sameRoom.on;
    if (box.checked) find(".call-join .sound-check-link").hidden = false;
  }
  box.addEventListener("change", choose);
  for (const source of [device, sameRoom]) source.addEventListener("change", show);
  addEventListener("pageshow", show);
  // It may have been ticked before this script came.
  if (box.checked) choose();
  show();
}

if (previews) {
  cam.addEventListener("change", () => {
    preview.hidden = !cam.track;
    preview.srcObject = cam.track && new MediaStream([cam.track]);
  });
  mic.addEventListener("change", () => {
    meter.hidden = !mic.track;
    stopLevel();
    if (mic.track) stopLevel = showLevel(meter, mic);
  });
  addEventListener("pagehide", releaseDevices);
}
// A page with no place for the picture may be open only to be read, so it opens no device unasked.
if (hero) addEventListener("pageshow", resumeDevices);
