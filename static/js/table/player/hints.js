/** Asks for the strongest robot's choice on each turn, while Hints is on. */

/** @import {Move, State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { find } from "../../common/dom.js";
import { setClasses, setHidden, setText } from "../draw.js";
import { speak } from "../felt/log.js";
import { isMyTurn } from "../status.js";

/** @type {(table: Table, state: State) => Table["hint"]} */
export function currentHint({ settings, hint }, state) {
  return settings.hints && isMyTurn(state) && hint?.move === state.move ? hint : null;
}

/** A hint that only marks a move's cards, for a screen that gives its own reason. @type {(state: State, action: Move) => Table["hint"]} */
export const hintWithoutReason = ({ move }, action) => ({
  type: "hint",
  move,
  action,
  reason: "",
  why: { code: "", args: {} },
});

/** @type {PartMaker} */
export function hints(table) {
  const [note, line] = [".note", ".hint-reason"].map((name) => find(name, table.root));
  const text = find("span", line);
  /** @type {number | null} */
  let askedFor = null;
  return {
    receive(state, before) {
      // A new game does not change `move`, so the old hint must be cleared here.
      if (state.game !== before?.game || state.you !== before.you) table.hint = null;
      // The question may have gone out on a socket that has since been replaced.
      if (table.hint?.move !== state.move) askedFor = null;
    },
    drawPick(state) {
      if (!isMyTurn(state) || !table.settings.hints || !table.connected) askedFor = null;
      else if (askedFor !== state.move) {
        askedFor = state.move;
        table.send({ type: "hint", move: state.move });
      }
      const reason = currentHint(table, state)?.reason;
      setHidden(line, !reason);
      const isOn = table.settings.hints && state.you !== null;
      setClasses(note, { "with-hints": isOn });
      setClasses(table.root, { "hints-on": isOn });
      setText(text, reason ?? "");
    },
    hear(frame) {
      if (frame.type !== "hint") return;
      table.hint = frame;
      table.redrawPick();
      if (table.state && currentHint(table, table.state)) {
        speak(table, table.words.gettext("Hint: %(reason)s", { reason: frame.reason }));
      }
    },
  };
}
