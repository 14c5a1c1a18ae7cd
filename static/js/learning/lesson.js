/** Leads through the lesson's steps. The server has judged every move that each of them allows. */

/** @import {Command, Move, State} from "../table/frames.js" */
/** @import {PartMaker, Table} from "../table/mount.js" */
/** @import {Screen} from "./screen.js" */
import { el, find } from "../common/dom.js";
import { setPref } from "../common/prefs.js";
import { gettext } from "../common/words.js";
import { setClasses, setHidden, setText } from "../table/draw.js";
import { effects } from "../table/effects/effects.js";
import { hintWithoutReason } from "../table/player/hints.js";
import { outcome } from "../table/player/outcome.js";
import { noPick } from "../table/player/pick.js";
import { player } from "../table/player/player.js";
import { markPointerSeen } from "../table/player/pointers.js";

const HELP_AFTER_MS = 8000;

/**
 * @typedef {{move: Move, view: State | null, why_not: string}} Try A right one has a view.
 * @typedef {{chapter: number, title: string, say: string, view: State | null, tries: Try[]}} Step
 */

/** @type {(move: Move | Command) => string} The same for any order of picking. */
function keyOf(move) {
  if (move.type === "play") return `${[...(move.hand ?? [])].sort()}/${[...(move.table ?? [])].sort()}`;
  return move.type === "flip" ? `flip ${move.slot}` : move.type;
}

/** @param {Screen<Step[]>} screen */
export function lesson({ element, bar, data, isInDialog, signal, mount, leave }) {
  const chapters = data[data.length - 1].chapter + 1;
  const say = gettext("That’s the game! Hints can show you a good move on each turn.");
  /** @type {Step[]} */
  const steps = [...data, { chapter: chapters, title: gettext("Well done"), say, view: null, tries: [] }];
  const [says, title, onward, next, back, withHints, withoutHints, action] = [
    ".says",
    ".chapter span",
    ".onward",
    ".go-on",
    ".go-back",
    ".onward .with-hints",
    ".without-hints",
    ".action",
  ].map((name) => find(name, element));
  /** @type {HTMLProgressElement} */
  const progress = find("progress", element);
  let at = 0;
  let correction = "";
  let helpTimer = 0;
  /** @type {Table} */
  let table;

  /** @type {(move: Move | Command | undefined) => Try | undefined} */
  const judged = (move) => move && steps[at].tries.find((each) => keyOf(each.move) === keyOf(move));
  const startOf = (/** @type {number} */ chapter) => steps.findIndex((step) => step.chapter === chapter);

  /** @type {PartMaker} */
  function coach(given) {
    table = given;
    return {
      drawPick(state) {
        const { label, kind, move } = outcome(table.words, state, table.pick);
        const isAsking = steps[at].tries.length > 0;
        const isRight = Boolean(judged(move)?.view);
        const hasPicked = table.pick.rank !== null || table.pick.flip !== null;
        const isRefused = isAsking && kind === "refused";
        const press = isRight && hasPicked && gettext("Good. Now press “%(button)s”.", { button: label });
        tell(press || (isRefused && label) || correction || steps[at].say);
        setClasses(element, { corrected: !press && (isRefused || correction !== ""), ready: isRight });
      },
    };
  }

  /** @param {string} sentence */
  function tell(sentence) {
    if (says.textContent !== sentence) says.replaceChildren(el("p", {}, sentence));
  }

  /** Marks a right move in pale blue, as a hint would. */
  function help() {
    const right = steps[at].tries.find(({ view }) => view);
    if (!right || !table.state) return;
    table.hint = hintWithoutReason(table.state, right.move);
    table.redrawPick();
  }

  /** @param {Command} command */
  function send(command) {
    const tried = judged(command);
    if (tried?.view) show(at + 1, tried.view);
    else if (tried) {
      [correction, table.pick] = [tried.why_not, noPick()];
      // The same mistake twice is still answered twice.
      says.replaceChildren();
      help();
    }
    return false;
  }

  /** @type {(index: number, reached?: State) => void} */
  function show(index, reached) {
    [at, correction, table.pick, table.hint] = [index, "", noPick(), null];
    const step = steps[at];
    const [isAsking, isLast] = [step.tries.length > 0, at === steps.length - 1];
    setText(title, step.title);
    Object.assign(progress, { max: chapters, value: step.chapter });
    setClasses(element, { asking: isAsking, first: at === 0 });
    setHidden(onward, isAsking);
    setHidden(next, isLast);
    for (const choice of [withHints, withoutHints]) setHidden(choice, !isLast);
    const view = step.view ?? reached;
    if (view) mounted.set(view);
    else table.redrawPick();
    if (at > 0 || document.activeElement === back)
      (isAsking ? action : isLast ? withHints : next).focus({ preventScroll: true });
    if (!isInDialog) history.replaceState(history.state, "", `#${Math.min(step.chapter, chapters - 1) + 1}`);
    clearTimeout(helpTimer);
    helpTimer = setTimeout(help, HELP_AFTER_MS);
  }

  /** @param {boolean} on */
  function finish(on) {
    setPref("hints", on);
    markPointerSeen("play");
    document.dispatchEvent(new CustomEvent("hints-chosen", { detail: on }));
    leave();
  }

  bar.classList.add("lesson-bar");
  const mounted = mount({ send }).add(player, effects, coach);
  next.addEventListener("click", () => show(at + 1));
  back.addEventListener("click", () => show(startOf(steps[Math.max(0, at - 1)].chapter)));
  withHints.addEventListener("click", () => finish(true));
  withoutHints.addEventListener("click", () => finish(false));
  find(".skip", bar).addEventListener("click", leave);
  signal.addEventListener("abort", () => clearTimeout(helpTimer));
  const resumed = isInDialog ? 0 : Math.min(Number(location.hash.slice(1)), chapters) - 1;
  show(Math.max(0, startOf(resumed)));
}
