/** The yellow button, which names what the pick would do or why it cannot, and the small one beside it. */

/** @import {Move, State} from "../types.js" */
import { find } from "../../common/dom.js";
import { setClasses, setText } from "../draw.js";
import { socket } from "../socket.js";
import { isHeld, redraw, ui } from "../ui.js";
import { counted, downWord, some, swipeWord } from "../words.js";
import { pickWholeRank } from "./gestures.js";
import { currentHint } from "./hints.js";
import { pickedCount, pickedMove, playOf, wholeRank } from "./pick.js";

const DOUBLE_CLICK_MS = 500;
const action = find("#action");
const all = find("#pick-all");
const pickUp = find("#pick-up");
let pressedAt = 0;

/**
 * @param {State} state
 * @returns {{label: string, kind: "wait" | "prompt" | "refused" | "safe" | "takes", move?: Move}}
 */
function outcome(state) {
  const { legal, flipped } = state;
  if (isHeld(state)) return { kind: "wait", label: "Paused" };
  if (state.turn === null) return { kind: "wait", label: "The round is over" };
  if (!legal) return { kind: "wait", label: `${state.seats[state.turn].name}’s turn` };
  if (ui.pick.flip !== null)
    return { kind: "safe", label: `Turn over this ${downWord(state)}`, move: pickedMove() };
  const rank = ui.pick.rank ?? flipped?.[0];
  if (!rank) {
    if (legal.pick_up) {
      return {
        kind: "takes",
        label: `Pick up ${counted(state.pile.length, "card")}`,
        move: { type: "pick_up" },
      };
    }
    return {
      kind: "prompt",
      label: `Your turn: pick ${legal.plays.length ? "your cards" : `a ${downWord(state)}`}`,
    };
  }
  const play = playOf(state, rank);
  const count = pickedCount();
  if (!play || count > play.most) return { kind: "refused", label: legal.refusals[rank] };
  const swipes = play.swipe_from !== null && count >= play.swipe_from;
  const label = [
    `Play ${some(state, rank, count + (flipped ? 1 : 0))}`,
    play.takes && `and pick up ${play.takes}`,
    swipes && `(${swipeWord(state)}!)`,
  ];
  return { kind: play.takes ? "takes" : "safe", label: label.filter(Boolean).join(" "), move: pickedMove() };
}

/** @param {State} state */
export function drawAction(state) {
  const { label, kind, move } = outcome(state);
  const isSent = ui.sentMove === state.move;
  setText(action, label);
  action.dataset.kind = kind;
  action.setAttribute("aria-disabled", String(!move || isSent || !socket.connected));
  setClasses(action, { hinted: move?.type === "pick_up" && currentHint(state)?.action.type === "pick_up" });

  const rank = ui.pick.rank ?? (state.legal && state.flipped?.[0]);
  const whole = rank ? wholeRank(state, rank) : null;
  const most = whole ? whole.hand.length + whole.table.length : 0;
  all.hidden = kind === "refused" || most <= pickedCount();
  if (rank && !all.hidden) {
    const total = most + (state.legal && state.flipped ? 1 : 0);
    all.dataset.rank = rank;
    setText(all, `All ${total}`);
    all.setAttribute("aria-label", `All ${total}: pick ${some(state, rank, total)}`);
  }
  pickUp.hidden = !(kind === "refused" && state.legal?.pick_up);
}

/** @param {Move | undefined} move */
function send(move) {
  const { state } = socket;
  if (!move || !state || ui.sentMove === state.move) return;
  if (socket.send({ ...move, move: state.move })) ui.sentMove = state.move;
  redraw();
}

action.addEventListener("click", (event) => {
  // The second half of a double click would play a turned card, or pick up, before it had been seen.
  if (!socket.state || (event.detail > 1 && event.timeStamp - pressedAt < DOUBLE_CLICK_MS)) return;
  pressedAt = event.timeStamp;
  send(outcome(socket.state).move);
});
action.addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
);
pickUp.addEventListener("click", () => {
  action.focus();
  send({ type: "pick_up" });
});
all.addEventListener("click", () => {
  action.focus();
  pickWholeRank(all.dataset.rank);
});
socket.on("lost", redraw);
socket.on("open", () => {
  ui.sentMove = null;
});
