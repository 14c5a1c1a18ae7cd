/** The Settings dialog. Everything in it is kept on this device. */

import { delegate, find } from "../../common/dom.js";
import { pref, setPref } from "../../common/prefs.js";
import { playSound } from "../effects/sound.js";
import { socket } from "../socket.js";
import { redraw, ui } from "../ui.js";

/** @param {string} selector */
const input = (selector) => /** @type {HTMLInputElement} */ (find(`#settings ${selector}`));

for (const name of /** @type {const} */ (["cardScale", "videoScale"])) {
  const slider = input(`[name=${name}]`);
  slider.valueAsNumber = ui[name];
  // The slider has brought a stored value back into its range.
  ui[name] = slider.valueAsNumber;
  slider.addEventListener("input", () => {
    ui[name] = slider.valueAsNumber;
    setPref(name, ui[name]);
    redraw();
  });
}

input(`[name=highFirst][value=${ui.highFirst}]`).checked = true;
find("#hand-order").addEventListener("change", () => {
  ui.highFirst = input("[name=highFirst][value=true]").checked;
  setPref("highFirst", ui.highFirst);
  redraw();
});

const sound = input("[name=sound]");
sound.checked = pref("sound", true);
sound.addEventListener("change", () => {
  setPref("sound", sound.checked);
  playSound("turn");
});

delegate("click", "#settings [data-dialog]", () => {
  /** @type {HTMLDialogElement} */ (find("#settings")).close();
});
document.addEventListener("avatar-saved", () => socket.refresh());
