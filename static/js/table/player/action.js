/** The yellow button, and the small ones beside it. */

/** @import {Move, State} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
import { find } from "../../common/dom.js";
import { guard, guardAnswer } from "../../common/presses.js";
import { setAttributes, setClasses, setHidden, setText } from "../draw.js";
import { choose } from "./gestures.js";
import { currentHint } from "./hints.js";
import { outcome } from "./outcome.js";
import { countOf, isEmpty, noPick, oneMore, wholeRank } from "./pick.js";

const MOVES = ["play", "flip", "pick_up"];

/** @type {PartMaker} */
export function action(table) {
  const [button, more, all, pickUp] = [".action", ".pick-more", ".pick-all", ".pick-up"].map((name) =>
    find(name, table.root),
  );
  const hand = find(".hand", table.root);
  /** What the buttons offered when they were last drawn. */
  let offered = "";
  /** @type {string | null} The same, before the state that is being drawn. */
  let offeredBefore = null;
  let isAnswer = false;
  /**
   * True if the player picked more cards while their last move was on its way, so the new label is expected.
   */
  let hasPickedOn = false;

  /** @param {State} state */
  const rankInHand = (state) => table.pick.rank ?? (state.legal && state.flipped?.[0]);

  /** @param {State} state */
  function offer(state) {
    const { label, kind, move } = outcome(table.words, state, table.pick);
    return !table.sent && (move || (kind === "refused" && state.legal?.pick_up)) ? label : "";
  }

  /** @param {Move | undefined} move */
  function play(move) {
    const { state, pick, words } = table;
    if (table.sent) return table.options.refuse?.(words.gettext("Your last move is still on its way."));
    if (!move || !state || !table.send({ ...move, move: state.move })) return table.redrawPick();
    table.sendOff({ move: state.move, pick: move.type === "pick_up" ? noPick() : pick });
  }

  button.addEventListener(
    "click",
    () => table.state && play(outcome(table.words, table.state, table.pick).move),
  );
  button.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  );
  more.addEventListener("click", () => table.state && choose(table, oneMore(table.pick, table.state)));
  pickUp.addEventListener("click", () => {
    button.focus();
    play({ type: "pick_up" });
  });
  all.addEventListener("click", () => {
    const rank = table.state && rankInHand(table.state);
    button.focus();
    if (table.state && rank) choose(table, wholeRank(table.state, rank));
  });

  /**
   * Draws the buttons that add cards. They stay while the rank is picked, so that no button moves under a
   * finger.
   * @type {(state: State, isRefused: boolean) => void}
   */
  function drawAdders(state, isRefused) {
    const { words, pick } = table;
    const rank = rankInHand(state);
    const most = rank ? countOf(wholeRank(state, rank)) : 0;
    const count = most + (state.legal && state.flipped ? 1 : 0);
    setHidden(all, count < 2 || (isRefused && !state.legal?.plays.some((play) => play.rank === rank)));
    // A tap on a stack puts a card back, so adding just one needs a button.
    setHidden(more, Boolean(all.hidden) || !hand.querySelector(`[data-rank="${rank}"][data-cards*=" "]`));
    if (!rank || all.hidden) return;
    const name = words.gettext("All %(count)s: pick %(cards)s", { count, cards: words.some(rank, count) });
    setText(all, words.gettext("All %(count)s", { count }));
    setAttributes(all, { "aria-label": name, "aria-disabled": String(countOf(pick) === most) });
    setAttributes(more, { "aria-disabled": String(oneMore(pick, state) === pick) });
  }

  return {
    hear(frame) {
      if (frame.type === "error" && (frame.about === null || MOVES.includes(frame.about))) table.takeBack();
    },
    receive(_, before) {
      offeredBefore = before && offered;
      isAnswer = table.sent !== null;
      hasPickedOn = isAnswer && !isEmpty(table.pick);
    },
    shown() {
      const isSurprise = offeredBefore !== null && offered && offered !== offeredBefore && !hasPickedOn;
      if (isSurprise) (isAnswer ? guardAnswer : guard)(button, pickUp);
    },
    drawPick(state) {
      const { words, pick, sent } = table;
      const { label, kind, move } = outcome(words, state, sent?.pick ?? pick);
      offered = offer(state);
      setText(button, label);
      setAttributes(button, {
        "data-kind": kind,
        "aria-disabled": String(!move || sent !== null || !table.connected),
      });
      setClasses(button, {
        hinted: move?.type === "pick_up" && currentHint(table, state)?.action.type === "pick_up",
      });
      drawAdders(state, kind === "refused");
      setHidden(pickUp, !(kind === "refused" && state.legal?.pick_up));
    },
  };
}
