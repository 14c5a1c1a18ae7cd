/** A reaction floats over its sender's tile. With reduced motion it stands still. */

/** @import {Words} from "../../common/words.js" */
/** @import {Reacted} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
import { el, find, findAll } from "../../common/dom.js";
import { pref } from "../../common/prefs.js";
import { nameElement } from "../draw.js";
import { speak } from "../felt/log.js";

const SHOWN_MS = 2800;

/** @type {(words: Words, name: string) => Record<Reacted["reaction"], string>} */
const sentences = ({ gettext }, name) => ({
  laugh: gettext("%(name)s laughs", { name }),
  wow: gettext("%(name)s says wow", { name }),
  clap: gettext("%(name)s claps", { name }),
  groan: gettext("%(name)s groans", { name }),
  love: gettext("%(name)s sends love", { name }),
  hurry: gettext("%(name)s says hurry up", { name }),
});

/** @type {PartMaker} */
export const reactions = (table) => ({
  hear(frame) {
    const { state, root, words } = table;
    if (frame.type !== "reaction" || !state || !pref("reactions", true)) return;
    const seat = state.seats.findIndex(({ peer }) => peer === frame.peer);
    const sender = state.seats[seat] ?? state.watchers.find(({ peer }) => peer === frame.peer);
    const sentence = sender && sentences(words, sender.name)[frame.reaction];
    if (!sentence) return;
    speak(table, sentence);
    // A watcher has no tile, so theirs carries their name.
    const place = seat < 0 ? find(".arena", root) : findAll(".seat", root)[seat];
    const float = el(
      "div",
      { class: "reaction", "aria-hidden": "true" },
      el("img", {
        src: new URL(`../../../img/reactions/${frame.reaction}.svg`, import.meta.url).href,
        alt: "",
      }),
      ...(seat < 0 ? [nameElement(sender.name)] : []),
    );
    place.querySelector(".reaction")?.remove();
    place.append(float);
    setTimeout(() => float.remove(), SHOWN_MS);
  },
});
