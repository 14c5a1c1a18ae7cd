/** The lobby: who is hosting and what they have chosen, or the form on which a host chooses. */

/** @import {Plan, State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { el, find, findAll, icon } from "../../common/dom.js";
import { pref, setPref } from "../../common/prefs.js";
import { listed } from "../../common/words.js";
import { guardChanges, keyed, nameElement, rebuild, setHidden, setText, whenChanged } from "../draw.js";
import { choices } from "./choices.js";
import { rulesInForce } from "./in-force.js";

/** @type {PartMaker} */
export const lobby = (table) => [sheet, choices, solo].flatMap((make) => make(table));

/** @type {PartMaker} */
function sheet(table) {
  const { root } = table;
  /** @type {HTMLDetailsElement} */
  const form = find("#change-rules", root);
  const [panel, inForce] = [".lobby", "#in-force"].map((name) => find(name, root));
  form.addEventListener("toggle", () => table.redraw());
  new IntersectionObserver((seen) => panel.classList.toggle("goes-on", !seen.at(-1)?.isIntersecting), {
    root: panel,
  }).observe(find(".lobby-end", root));

  return {
    draw(state) {
      if (!state.plan) return;
      // At a table that has been played before, the rules are settled, and the form is folded away.
      whenChanged(form, state.game, () => {
        form.open = state.game === 0;
        setHidden(find("summary", form), state.game === 0);
      });
      setHidden(inForce, Boolean(state.may.configure) && form.open);
      drawHeading(table, state);
      offerFaces(table, state);
      drawLastGame(table, state);
      drawLine(table, state);
      drawRules(table, state, state.plan);
    },
  };
}

/** @type {(table: Table, state: State) => void} */
function drawHeading({ root, words: { gettext } }, { host, seats, may }) {
  const name = host === null ? null : seats[host].name;
  const hosting = name === null ? gettext("Nobody is hosting yet") : gettext("%(name)s is hosting", { name });
  setText(find(".lobby-heading", root), may.configure ? gettext("Invite the others") : hosting);
  setText(find("#awaited", root), name === null ? "" : gettext("Waiting for %(name)s to start", { name }));
}

/**
 * The offer is made to someone whose face is drawn from their name. It then stays, for a change of mind.
 * @type {(table: Table, state: State) => void}
 */
function offerFaces({ root }, { seats, watchers, peer }) {
  const own = [...seats, ...watchers].find((each) => each.peer === peer);
  if (own?.avatar?.includes("?name=")) setHidden(find(".choose-face", root), false);
}

/** @type {(table: Table, state: State, plan: Plan) => void} */
function drawRules({ root, words }, state, plan) {
  const { gettext } = words;
  keyed(
    find("#in-force", root),
    rulesInForce(words, state, plan),
    (rule) => JSON.stringify(rule),
    ({ text, is_house_rule }) =>
      el(
        "li",
        {},
        text,
        ...(is_house_rule ? [" ", el("span", { class: "changed-mark" }, gettext("House rule"))] : []),
      ),
  );
}

/**
 * Those who wait for a seat at a full table.
 * @type {(table: Table, state: State) => void}
 */
function drawLine({ root, words }, { watchers, seats, may, peer }) {
  const [notice, bigger] = ["#standing", "#bigger-table"].map((id) => find(id, root));
  const inLine = watchers.filter((watcher) => watcher.wants_seat && !watcher.sits_out);
  const names = inLine.map(({ name }) => name);
  const size = Math.min(findAll(".seat", root).length, seats.length + names.length);
  notice.hidden = names.length === 0 || seats.some((seat) => seat.kind === "empty");
  setText(
    find("p", notice),
    inLine.some((watcher) => watcher.peer === peer)
      ? words.gettext("The table is full. You are watching until a seat opens.")
      : words.ngettext(
          "The table is full, so %(names)s is watching.",
          "The table is full, so %(names)s are watching.",
          names.length,
          { names: listed(names) },
        ),
  );
  bigger.hidden = !may.configure || size === seats.length;
  bigger.dataset.size = String(size);
  setText(bigger, words.gettext("Make room for %(count)s", { count: size }));
  // The notice pushes down whatever follows it.
  guardChanges(find(".lobby", root), [may.configure, !notice.hidden && names]);
}

/** @type {(table: Table, state: State) => void} */
function drawLastGame({ root, words: { gettext } }, { last_game }) {
  const panel = find(".last-game", root);
  panel.hidden = last_game.length === 0;
  rebuild(find("ol", panel), last_game, () =>
    last_game.map(({ name, erased, total, won }) =>
      el(
        "li",
        { class: won ? "won" : null },
        ...(won ? [el("span", { role: "img", "aria-label": gettext("Winner") }, icon("trophy"))] : []),
        nameElement(erased ? gettext("A former player") : name),
        el("b", {}, String(total)),
      ),
    ),
  );
}

/**
 * Play robots now: a short game, or whatever this device last played alone.
 * @type {PartMaker}
 */
function solo(table) {
  let isWanted = location.hash === "#robots";
  return {
    receive(state, before) {
      const isAlone = state.seats.every(({ kind }, seat) => (kind === "person") === (seat === state.you));
      if (isAlone && before?.phase === "lobby" && state.phase === "playing") {
        const { hand_size: _, ...options } = state.options;
        setPref("soloGame", { preset: state.preset, options: { ...options, decks: state.deck_choice } });
      }
      if (!isWanted) return;
      isWanted = false;
      history.replaceState(null, "", location.pathname);
      if (!state.may.configure) return;
      // The short game is sent first, so that it applies if the remembered options are refused.
      table.send({ type: "configure", options: { target: 100 } });
      const { preset, options } = pref(
        "soloGame",
        /** @type {Partial<import("../frames.js").Configure>} */ ({}),
      );
      if (options) table.send({ type: "configure", preset, options });
      table.send({ type: "start" });
    },
  };
}
