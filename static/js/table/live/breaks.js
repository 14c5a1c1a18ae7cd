/** The buttons for Take a break and Just watch. */

/** @import {PartMaker} from "../mount.js" */
import { ask } from "../../common/ask.js";
import { el, find } from "../../common/dom.js";
import { guardChanges, setHidden } from "../draw.js";
import { isOnBreak, isUnderWay } from "../status.js";

/** @type {PartMaker} */
export function breaks(table) {
  const { gettext } = table.words;
  const [rest, watch, action] = ["#take-break", "#just-watch", ".action"].map((id) => find(id, table.root));
  // It takes the yellow button's place, since a banner would squeeze a phone's table for the whole break.
  const onclick = () => table.send({ type: "back" });
  const back = el(
    "button",
    { class: "end-break button primary", hidden: true, onclick },
    gettext("I’m back"),
  );
  action.after(back);

  rest.addEventListener("click", () => table.send({ type: "lend", seat: table.state?.you ?? 0 }));
  watch.addEventListener("click", async () => {
    const consequence = gettext("A robot takes your seat, cards and score. You stay on the call.");
    const hasCards = table.state && isUnderWay(table.state);
    if (!hasCards || (await ask(gettext("Give up your seat?"), consequence, gettext("Just watch"))))
      table.send({ type: "sit_out" });
  });

  return {
    draw(state) {
      const [isResting, hadFocus] = [isOnBreak(state), document.activeElement === back];
      setHidden(rest, state.you === null || isResting || !isUnderWay(state));
      setHidden(watch, state.you === null);
      setHidden(back, !isResting);
      setHidden(action, isResting);
      guardChanges(action, isResting);
      if (hadFocus && !isResting) action.focus();
    },
  };
}
