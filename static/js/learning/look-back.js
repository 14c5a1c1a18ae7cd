/** Steps, plays or drags through a finished round, and stops at its marked moves. */

/** @import {Move, State} from "../table/frames.js" */
/** @import {Part, PartMaker, Table} from "../table/mount.js" */
/** @import {Screen} from "./screen.js" */
import { openDialog } from "../common/dialog.js";
import { el, find, icon } from "../common/dom.js";
import { look } from "../common/prefs.js";
import { gettext } from "../common/words.js";
import { rebuild, setAttributes, setClasses, setVariables } from "../table/draw.js";
import { flash } from "../table/effects/flash.js";
import { travel } from "../table/effects/travel.js";
import { hand } from "../table/player/hand.js";
import { hintWithoutReason } from "../table/player/hints.js";
import { narrate } from "../table/sentences.js";
import { faceUp } from "./face-up.js";

const MOVE_MS = 1300;

/**
 * @typedef {{view: State, hands: string[][], down: (string | null)[][]}} Frame The deal, or where a move led.
 * @typedef {{at: number, action: Move, played: string, expert: string, reason: string}} Mark
 * @typedef {{frames: Frame[], marks: Mark[], own_moves: number | null}} Replay
 */

/** @param {Screen<Replay>} screen */
export function lookBack({ element, bar, data, isInDialog, signal, mount }) {
  const { frames, marks } = data;
  const last = frames.length - 1;
  const [caption, run, back, on] = [".caption", ".run", ".step-back", ".step-on"].map((name) =>
    find(name, element),
  );
  /** @type {HTMLInputElement} */
  const slider = find(".track input", element);
  let at = 0;
  let isStep = false;
  let timer = 0;
  const markHere = () => marks.find((mark) => mark.at === at);

  /** Cards travel only when the round goes on by one move. @type {PartMaker} */
  const motion = (table) =>
    [travel, flash]
      .flatMap((make) => make(table))
      .map((part) => {
        /** @type {(state: State) => State} */
        const asMoved = (state) => (isStep ? state : { ...state, events: [] });
        /** @type {Part} */
        const quiet = {
          receive: (state, before) => part.receive?.(asMoved(state), before),
          shown: (state, before) => part.shown?.(asMoved(state), before),
        };
        return quiet;
      });

  /** @type {PartMaker} */
  const commentary = (table) => ({
    receive(state) {
      const mark = markHere();
      table.hint = mark ? hintWithoutReason(state, mark.action) : null;
    },
    shown(state) {
      const mark = markHere();
      setClasses(caption, { marked: Boolean(mark) });
      // The frame's own view is used, since a view that is shown twice in a row loses its events.
      const lines = at ? narrate(table.words, frames[at].view) : introduction(table, state, data);
      caption.replaceChildren(...(mark ? markLines(mark) : lines.map((line) => el("p", {}, line))));
    },
  });

  const mounted = mount().add(
    commentary,
    hand,
    faceUp(() => frames[at]),
    motion,
  );
  // A seat shows its whole hand, so it is as large as it can be.
  mounted.configure({ videoScale: 1.3 });

  const buttons = marks.map((mark, index) => {
    const label = gettext("Marked move %(number)s", { number: index + 1 });
    const onclick = () => goTo(mark.at);
    const tick = el("span", { class: "tick" });
    setVariables(tick, { "--along": mark.at / last });
    slider.before(tick);
    return el("button", { class: "button", "aria-label": label, onclick }, icon("hint"), String(index + 1));
  });
  find(".marks", element).append(...buttons);

  /** @type {(index: number, keepsRunning?: boolean) => void} */
  function goTo(index, keepsRunning = false) {
    const to = Math.max(0, Math.min(last, index));
    [isStep, at] = [to === at + 1, to];
    mounted.set(frames[at].view);
    slider.valueAsNumber = at;
    setAttributes(slider, {
      "aria-valuetext": gettext("Move %(move)s of %(moves)s", { move: at, moves: last }),
    });
    setAttributes(back, { "aria-disabled": String(at === 0) });
    setAttributes(on, { "aria-disabled": String(at === last) });
    buttons.forEach((button, index) => {
      setAttributes(button, { "aria-current": marks[index].at === at ? "step" : null });
    });
    setRunning(keepsRunning && at < last && !markHere());
  }

  /** @param {boolean} isRunning */
  function setRunning(isRunning) {
    clearTimeout(timer);
    timer = isRunning ? setTimeout(() => goTo(at + 1, true), MOVE_MS) : 0;
    setAttributes(run, {
      "aria-label": isRunning ? gettext("Pause the replay") : gettext("Play the replay"),
    });
    rebuild(run, isRunning, () => [icon(isRunning ? "pause" : "play")]);
  }

  slider.max = String(last);
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  back.addEventListener("click", () => (at > 0 ? goTo(at - 1) : setRunning(false)));
  on.addEventListener("click", () => at < last && goTo(at + 1));
  run.addEventListener("click", () => (timer ? setRunning(false) : goTo(at < last ? at + 1 : 0, true)));
  signal.addEventListener("abort", () => clearTimeout(timer));

  /** @type {HTMLSelectElement} */
  const rounds = find(".which-round", bar);
  const shown = rounds.value;
  rounds.addEventListener("change", () => {
    const wanted = rounds.value;
    // The list keeps naming the round on screen, in case the other one fails to load.
    rounds.value = shown;
    if (isInDialog) openDialog(wanted);
    else location.assign(wanted);
  });
  goTo(0);
}

/** @param {Mark} mark */
function markLines({ played, expert, reason }) {
  return [el("p", {}, played, " ", el("b", {}, expert)), el("p", {}, reason)];
}

/** @type {(table: Table, state: State, replay: Replay) => string[]} */
function introduction({ words: { gettext, ngettext } }, { options }, { marks, own_moves }) {
  const cards = look.large
    ? gettext("Tap a player to see their cards.")
    : options.layout === "none"
      ? gettext("Every card is face up.")
      : gettext("Every card is face up. Those edged in red lay face down.");
  if (own_moves === null) return [cards];
  if (!own_moves) return [cards, gettext("You made no move of your own in this round.")];
  if (!marks.length) return [cards, gettext("Expert found no clear fault with your moves.")];
  const marked = ngettext(
    "%(count)s of your moves is marked, where Expert would have played otherwise.",
    "%(count)s of your moves are marked, where Expert would have played otherwise.",
    marks.length,
  );
  return [cards, marked];
}
