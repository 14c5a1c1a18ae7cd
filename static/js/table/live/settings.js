/** The Settings dialog. Everything in it is kept on this device. */

/** @import {PartMaker} from "../mount.js" */
import { delegate, find, findAll } from "../../common/dom.js";
import { pref, setPref } from "../../common/prefs.js";
import { gettext } from "../../common/words.js";
import { largeSwitch } from "../../large/switch.js";
import { playSound } from "../effects/sound.js";
import { hush, localVoice, say } from "./aloud.js";

const ASIDE_MS = 900;

/** @type {PartMaker} */
export const settings = (table) => {
  /** @type {HTMLDialogElement} */
  const dialog = find("#settings", table.root);
  /** @type {(selector: string) => HTMLInputElement} */
  const input = (selector) => find(selector, dialog);

  for (const name of /** @type {const} */ (["cardScale", "videoScale"])) {
    const slider = input(`[name=${name}]`);
    slider.valueAsNumber = table.settings[name];
    // The value is read back, since the slider clamps a stored one to its range.
    table.settings[name] = slider.valueAsNumber;
    slider.addEventListener("input", () => {
      table.settings[name] = slider.valueAsNumber;
      setPref(name, slider.valueAsNumber);
      table.redraw();
      stepAside(slider);
    });
  }

  let timer = 0;
  /**
   * Hides the rest of the dialog for a moment, so that the slider's effect can be seen.
   * @param {HTMLElement} slider
   */
  function stepAside(slider) {
    for (const field of findAll(".field", dialog)) field.classList.toggle("moving", field.contains(slider));
    dialog.classList.add("sliding");
    clearTimeout(timer);
    timer = setTimeout(() => dialog.classList.remove("sliding"), ASIDE_MS);
  }

  input(`[name=highFirst][value=${table.settings.highFirst}]`).checked = true;
  find("#hand-order", dialog).addEventListener("change", () => {
    table.settings.highFirst = input("[name=highFirst][value=true]").checked;
    setPref("highFirst", table.settings.highFirst);
    table.redraw();
  });

  const sound = input("[name=sound]");
  sound.checked = pref("sound", true);
  sound.addEventListener("change", () => {
    setPref("sound", sound.checked);
    playSound("turn");
  });

  largeSwitch(input("[name=large]"));
  aloudSwitch(input("[name=aloud]"));

  delegate("click", "[data-dialog]", () => dialog.close(), dialog);
  return {};
};

/** @param {HTMLInputElement} box */
function aloudSwitch(box) {
  const offer = () => box.closest("label")?.toggleAttribute("hidden", !localVoice());
  offer();
  // Safari 15 has no event for its voices, and has them at once.
  window.speechSynthesis?.addEventListener?.("voiceschanged", offer);
  box.checked = pref("aloud", false);
  box.addEventListener("change", () => {
    setPref("aloud", box.checked);
    hush();
    say(gettext("The plays will be said aloud."));
  });
}
