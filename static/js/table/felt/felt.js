/** The play as everyone sees it, on a player's page and on the TV alike. */

/** @import {Words} from "../../common/words.js" */
/** @import {State} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
import { find, findAll } from "../../common/dom.js";
import { guard } from "../../common/presses.js";
import { setClasses, setText } from "../draw.js";
import { wordmark } from "../sentences.js";
import { isStopped } from "../status.js";
import { log } from "./log.js";
import { pile } from "./pile.js";
import { seats } from "./seats.js";

/** @type {PartMaker} */
export const felt = (table) =>
  [heading, fromTheTop, log, seats, pile, guardShifts].flatMap((make) => make(table));

/** @type {PartMaker} */
function heading(table) {
  const { root } = table;
  const [mark, code, game, summary] = [".wordmark", ".table-code", ".game-name", ".summary"].map((name) =>
    find(name, root),
  );
  const hasOwnButton = root.querySelector(".audience") !== null;
  return {
    draw(state) {
      const { gettext, ngettext } = table.words;
      const watching = hasOwnButton ? 0 : state.watchers.filter(({ peer }) => peer !== state.peer).length;
      const facts = [
        ...progress(table.words, state),
        state.locked && gettext("locked"),
        watching && ngettext("%(count)s watching", "%(count)s watching", watching),
      ];
      setText(summary, facts.filter(Boolean).join(" · "));
      setText(mark, wordmark(table.words));
      setText(game, table.words.game());
      setText(code, state.kept ?? state.code);
      setClasses(root, {
        paused: isStopped(state),
        kept: state.kept !== null,
        "last-round": state.last_round,
      });
    },
  };
}

/** @type {(words: Words, state: State) => string[]} */
function progress({ gettext, ngettext }, { phase, round, last_round, options: { rounds, target } }) {
  const length = rounds
    ? ngettext("%(count)s round", "%(count)s rounds", rounds)
    : gettext("to %(target)s", { target });
  if (phase === "lobby") return [gettext("Lobby"), length];
  if (rounds && !last_round) return [gettext("Round %(round)s of %(rounds)s", { round, rounds })];
  return [gettext("Round %(round)s", { round }), last_round ? gettext("Last round") : length];
}

/**
 * A hidden panel keeps its scroll position, so each is wound back when it comes up again.
 * @type {PartMaker}
 */
function fromTheTop(table) {
  let shown = "";
  return {
    drawPick({ phase }) {
      const now = table.view === "play" ? "" : phase;
      if (now && now !== shown) {
        for (const panel of findAll(".sheet", table.root)) panel.scrollTop = 0;
        if (!table.root.closest("dialog")) scrollTo(0, 0);
      }
      shown = now;
    },
  };
}

/**
 * Briefly ignores presses on controls that have just appeared, or that a notice has pushed aside.
 * @type {PartMaker}
 */
function guardShifts(table) {
  const { root, signal } = table;
  const shelf = find(".shelf", root);
  const places = findAll(".seat, .centre, .sheet", root);
  /** @type {Map<HTMLElement, number>} */
  const tops = new Map();
  let [view, shelfHeight] = ["", 0];

  const observer = new ResizeObserver(() => {
    const hasShifted = shelfHeight !== shelf.offsetHeight;
    shelfHeight = shelf.offsetHeight;
    if (hasShifted) guard(shelf);
    for (const place of places) {
      const top = shelfHeight + place.offsetTop;
      if (hasShifted && place.offsetParent && top !== tops.get(place)) guard(place);
      tops.set(place, top);
    }
  });
  for (const box of [shelf, find(".felt", root), ...findAll(".sheet", root)]) observer.observe(box);
  signal.addEventListener("abort", () => observer.disconnect());

  return {
    draw({ phase, you }) {
      const now = [table.view, phase, you].join();
      if (view === now) return;
      view = now;
      guard(...findAll(`.in-${table.view}:is(.sheet, .next), .watching`, root));
    },
  };
}
