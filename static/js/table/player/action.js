/** The yellow button, and the small ones beside it. */

/** @import {Move} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
import { find } from "../../common/dom.js";
import { setAttributes, setClasses, setHidden, setText } from "../draw.js";
import { choose } from "./gestures.js";
import { currentHint } from "./hints.js";
import { outcome } from "./outcome.js";
import { countOf, oneMore, wholeRank } from "./pick.js";

/** @type {PartMaker} */
export function action(table) {
  const [button, more, all, pickUp] = [".action", ".pick-more", ".pick-all", ".pick-up"].map((name) =>
    find(name, table.root),
  );
  const hand = find(".hand", table.root);

  /** @param {Move | undefined} move */
  function play(move) {
    const { state } = table;
    if (!move || !state || table.sentMove === state.move) return;
    if (table.send({ ...move, move: state.move })) table.sentMove = state.move;
    table.redrawPick();
  }

  button.addEventListener(
    "click",
    () => table.state && play(outcome(table.words, table.state, table.pick).move),
  );
  button.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  );
  more.addEventListener("click", () => {
    if (table.state) choose(table, oneMore(table.pick, table.state));
    if (more.hidden) button.focus();
  });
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
      // A tap on a stack puts a card back, so adding just one needs a button.
      const isStack =
        pick.hand.length > 0 && hand.querySelector(`[data-rank="${rank}"][data-cards*=" "]`) !== null;
      setHidden(
        more,
        Boolean(all.hidden) ||
          !isStack ||
          most - countOf(pick) < 2 ||
          oneMore(pick, state).hand.length === pick.hand.length,
      );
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
