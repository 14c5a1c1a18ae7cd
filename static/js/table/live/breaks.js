/** The buttons for Take a break and Just watch. */

/** @import {PartMaker} from "../mount.js" */
import { ask } from "../../common/ask.js";
import { find } from "../../common/dom.js";
import { guardChanges, setHidden, setText } from "../draw.js";
import { isUnderWay } from "../status.js";

/** @type {PartMaker} */
export function breaks(table) {
  const { gettext } = table.words;
  const [rest, watch] = ["#take-break", "#just-watch"].map((id) => find(id, table.root));

  rest.addEventListener("click", () => {
    const { state } = table;
    if (state && state.you !== null)
      table.send(state.seats[state.you].on_break ? { type: "back" } : { type: "lend", seat: state.you });
  });
  watch.addEventListener("click", async () => {
    const consequence = gettext("A robot takes your seat, cards and score. You stay on the call.");
    const hasCards = table.state && isUnderWay(table.state);
    if (!hasCards || (await ask(gettext("Give up your seat?"), consequence, gettext("Just watch"))))
      table.send({ type: "sit_out" });
  });

  return {
    draw(state) {
      const isResting = state.you !== null && Boolean(state.seats[state.you].on_break);
      setHidden(rest, state.you === null || !isUnderWay(state));
      setText(find("span", rest), isResting ? gettext("I’m back") : gettext("Take a break"));
      setHidden(watch, state.you === null);
      guardChanges(rest, isResting);
    },
  };
}
