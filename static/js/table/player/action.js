/** The yellow button, and the small ones beside it. */

/** @import {Move} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
import { find } from "../../common/dom.js";
import { setAttributes, setClasses, setHidden, setText } from "../draw.js";
import { choose } from "./gestures.js";
import { currentHint } from "./hints.js";
import { outcome } from "./outcome.js";
import { countOf, wholeRank } from "./pick.js";

const DOUBLE_CLICK_MS = 500;

/** @type {PartMaker} */
export function action(table) {
  const [button, all, pickUp] = [".action", ".pick-all", ".pick-up"].map((name) => find(name, table.root));
  let pressedAt = 0;

  /** @param {Move | undefined} move */
  function play(move) {
    const { state } = table;
    if (!move || !state || table.sentMove === state.move) return;
    if (table.send({ ...move, move: state.move })) table.sentMove = state.move;
    table.redrawPick();
  }

  button.addEventListener("click", (event) => {
    // The second half of a double click would play a turned card, or pick up, before it had been seen.
    if (!table.state || (event.detail > 1 && event.timeStamp - pressedAt < DOUBLE_CLICK_MS)) return;
    pressedAt = event.timeStamp;
    play(outcome(table.words, table.state, table.pick).move);
  });
  button.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  );
  pickUp.addEventListener("click", () => {
    button.focus();
    play({ type: "pick_up" });
  });
  all.addEventListener("click", () => {
    button.focus();
    if (table.state && all.dataset.rank) choose(table, wholeRank(table.state, all.dataset.rank));
  });

  return {
    hear(frame) {
      if (frame.type !== "error") return;
      table.sentMove = null;
      table.redrawPick();
    },
    drawPick(state) {
      const { words, pick } = table;
      const { label, kind, move } = outcome(words, state, pick);
      const isDead = !move || table.sentMove === state.move || !table.connected;
      setText(button, label);
      setAttributes(button, { "data-kind": kind, "aria-disabled": String(isDead) });
      setClasses(button, {
        hinted: move?.type === "pick_up" && currentHint(table, state)?.action.type === "pick_up",
      });

      const rank = pick.rank ?? (state.legal && state.flipped?.[0]);
      const most = rank ? countOf(wholeRank(state, rank)) : 0;
      setHidden(all, kind === "refused" || most <= countOf(pick));
      if (rank && !all.hidden) {
        const count = most + (state.legal && state.flipped ? 1 : 0);
        const name = words.gettext("All %(count)s: pick %(cards)s", {
          count,
          cards: words.some(rank, count),
        });
        setText(all, words.gettext("All %(count)s", { count }));
        setAttributes(all, { "data-rank": rank, "aria-label": name });
      }
      setHidden(pickUp, !(kind === "refused" && state.legal?.pick_up));
    },
  };
}
