/** Say the plays aloud: the device's own voice says each play, and when it is your turn. */

/** @import {PartMaker} from "../mount.js" */
import { pref } from "../../common/prefs.js";
import { locale } from "../../common/words.js";
import { headline, narrate } from "../sentences.js";
import { isMyTurn } from "../status.js";
import { yourScore } from "./alerts.js";

/** Beyond this the voice has fallen behind the table, and skips to the latest play. */
const MOST_UNSAID = 8;

/** A voice in the page's language that works on the device, and so sends no text away. */
export function localVoice() {
  const tag = (/** @type {string} */ text) => text.toLowerCase().replace("_", "-");
  const [language] = tag(locale()).split("-");
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter(
    (voice) => voice.localService && tag(voice.lang).split("-")[0] === language,
  );
  const regional = voices.filter((voice) => tag(voice.lang) === tag(navigator.language));
  const best = regional.length ? regional : voices;
  return best.find((voice) => voice.default) ?? best[0];
}

/** @type {Set<SpeechSynthesisUtterance>} */
const unsaid = new Set();

/** @param {string} text */
export function say(text) {
  const voice = localVoice();
  // With no voice named, a browser may choose one that is online.
  if (!voice || !pref("aloud", false)) return;
  const line = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
  for (const type of ["end", "error"]) line.addEventListener(type, () => unsaid.delete(line));
  unsaid.add(line);
  speechSynthesis.speak(line);
}

export function hush() {
  if (unsaid.size) speechSynthesis.cancel();
  unsaid.clear();
}

/** @type {PartMaker} */
export function aloud(table) {
  // Asking starts a browser's search for its voices.
  localVoice();
  // Safari speaks only once it has been asked to during a touch.
  addEventListener("pointerup", () => say(""), { once: true, signal: table.signal });
  return {
    // Whoever has just played no longer needs to hear what led up to it.
    leave: hush,
    shown(state, before) {
      const { words } = table;
      const lines = before ? narrate(words, state) : [];
      if (state.phase === "game_over" && before && before.phase !== "game_over")
        lines.push(headline(words, state));
      lines.push(...yourScore(table, state, before));
      if (isMyTurn(state) && !state.flipped && !(before && isMyTurn(before) && before.move === state.move))
        lines.push(words.gettext("Your turn"));
      if (unsaid.size > MOST_UNSAID) hush();
      for (const line of lines) say(line);
    },
  };
}
