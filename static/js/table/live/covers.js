/** What lies over the hand when two people share a page: each player's name, to tap for their cards. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
/** @import {Couple} from "./couple.js" */
import { el, find } from "../../common/dom.js";
import { guard } from "../../common/presses.js";
import { keyed, nameElement, setClasses, setHidden, setText } from "../draw.js";
import { speak } from "../felt/log.js";
import { isStopped } from "../status.js";
import { signalTurn } from "./alerts.js";
import { say } from "./aloud.js";

/** @type {(couple: Couple) => PartMaker} */
export const covers = (couple) => (table) => {
  const { gettext } = table.words;
  const cover = el("div", { class: "covers", hidden: true });
  const onclick = () => couple.turnTo(table.state?.peer ?? "");
  const close = el("button", { class: "cover-hand button", hidden: true, onclick }, gettext("Cover"));
  find(".hand-place", table.root).append(cover);
  find(".action-row", table.root).append(close);
  /** The seat whose turn was last signalled, or -1. */
  let called = -1;

  /** @param {State} own */
  const nameButton = ({ peer }) =>
    el(
      "button",
      { class: "button", onclick: () => couple.turnTo(peer, true) },
      el("img", { class: "avatar", alt: "" }),
      el("span", {}, el("b", {}, nameElement("")), " ", el("small")),
    );

  /** @type {(state: State, button: HTMLElement, own: State) => void} */
  function drawButton(state, button, { you }) {
    const seat = state.seats[you ?? 0];
    const isDue = state.turn === you && !seat.lent;
    const avatar = find("img", button);
    if (seat.avatar !== avatar.getAttribute("src")) avatar.setAttribute("src", seat.avatar ?? "");
    setText(find("bdi", button), seat.name);
    const idle = seat.on_break ? gettext("On a break") : gettext("Tap to see your cards");
    setText(find("small", button), isDue ? gettext("Your turn: tap here") : idle);
    setClasses(button, { primary: isDue });
  }

  return {
    draw(state) {
      const seated = couple.states().filter(({ you }) => you !== null && you < state.seats.length);
      const hadFocus = cover.contains(document.activeElement);
      const wasHidden = cover.hidden;
      setHidden(cover, !couple.isCovered());
      setClasses(table.root, { "two-players": couple.states().length > 0 });
      keyed(
        cover,
        seated,
        ({ peer }) => peer,
        nameButton,
        (button, own) => drawButton(state, button, own),
      );
      if (wasHidden && !cover.hidden) {
        guard(cover);
        if (document.activeElement?.closest(".actions, .hand")) cover.querySelector("button")?.focus();
      }
      if (hadFocus && cover.hidden) find(".action", table.root).focus();

      const due = seated.find(({ you }) => you === state.turn && !state.seats[you ?? 0].lent)?.you ?? -1;
      if (isStopped(state) || due === called) return;
      called = due;
      if (due < 0 || cover.hidden) return;
      signalTurn();
      const line = gettext("%(name)s’s turn", { name: state.seats[due].name });
      speak(table, line);
      // This lets the play that led up to it be said first.
      queueMicrotask(() => say(line));
    },
    shown({ events, seats, you }) {
      for (const event of events) {
        // `alerts.js` tells whoever is shown.
        if (event.type !== "nudge" || event.seat === you || event.seat !== called) continue;
        const news = gettext("%(name)s says it’s your turn.", { name: event.by });
        table.notify(gettext("For %(name)s: %(news)s", { name: seats[event.seat].name, news }));
        signalTurn();
      }
    },
    drawPick(state) {
      // With cards picked, the buttons that add to them need the room.
      setHidden(close, !couple.isOpen() || table.pick.rank !== null || state.flipped !== null);
    },
  };
};
