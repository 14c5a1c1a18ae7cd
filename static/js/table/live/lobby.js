/** The lobby's form. Each control is named after its option, and its value is JSON. */

/** @import {Configure, State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { ask } from "../../common/ask.js";
import { el, find, findAll, icon } from "../../common/dom.js";
import { capitalised, listed } from "../../common/words.js";
import { nameElement, rebuild, setAttributes, setText } from "../draw.js";

/** @type {PartMaker} */
export function lobby(table) {
  const { root } = table;
  const [form, refusal, start, bigger] = ["#choices", "#refusal", "#start", "#bigger-table"].map((id) =>
    find(id, root),
  );
  /** @type {Element | null} The control whose change the server may yet refuse. */
  let changed = null;
  let wantsRobotsNow = location.hash === "#robots";

  /** @type {(source: Element, change: Omit<Configure, "type">) => void} */
  function configure(source, change) {
    changed = source;
    refusal.hidden = true;
    if (!table.send({ type: "configure", ...change })) table.redraw();
  }

  form.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "number") target.dataset.typing = "yes";
  });
  form.addEventListener("change", async (event) => {
    const control = /** @type {HTMLInputElement} */ (event.target);
    const { name, type } = control;
    delete control.dataset.typing;
    const value =
      type === "checkbox"
        ? control.checked
        : type === "number"
          ? Number(control.value)
          : JSON.parse(control.value);
    if (name === "preset" && table.state?.house_rules && !(await mayResetRules(table))) return table.redraw();
    configure(control, name === "preset" ? { preset: value } : { options: { [name]: value } });
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  bigger.addEventListener("click", () =>
    configure(bigger, { options: { players: Number(bigger.dataset.size) } }),
  );
  // Leaving the field sends its number, and the refusal may have put the old one back by the time of the click.
  let isOverBadNumber = false;
  start.addEventListener("pointerdown", () => {
    isOverBadNumber = /** @type {HTMLInputElement[]} */ (findAll("[data-typing]", form)).some(
      (field) => !field.value || !field.validity.valid,
    );
  });
  start.addEventListener("click", () => {
    if (!isOverBadNumber && table.state?.may.configure) table.send({ type: "start" });
    isOverBadNumber = false;
  });

  return {
    receive(state) {
      if (!wantsRobotsNow) return;
      wantsRobotsNow = false;
      history.replaceState(null, "", location.pathname);
      if (state.may.configure) table.send({ type: "start" });
    },
    draw(state) {
      refusal.hidden ||= state.phase !== "lobby";
      if (state.phase !== "lobby") return;
      drawLastGame(table, state);
      drawForm(table, form, state);
      setText(start, startLabel(table, state));
      setAttributes(start, { "aria-disabled": String(!state.may.configure) });
      drawLine(table, state);
    },
    hear(frame) {
      if (frame.type !== "error") return;
      if (frame.code === "bad_options") {
        (changed?.closest(".question, .notice") ?? form).after(refusal);
        refusal.textContent = frame.message;
        refusal.hidden = false;
        refusal.scrollIntoView({ block: "nearest" });
      }
      // This puts the refused control back.
      table.redraw();
    },
  };
}

/** @type {(table: Table, form: HTMLElement, state: State) => void} */
function drawForm(table, form, state) {
  /** @type {Record<string, unknown>} */
  const values = { ...state.options, preset: state.preset, decks: state.deck_choice };
  for (const control of /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (findAll("[name]", form))) {
    control.disabled = !state.may.configure;
    show(control, values[control.name]);
  }
  for (const question of findAll("[data-needs]", form)) {
    const needs = question.dataset.needs ?? "";
    question.hidden = needs.startsWith("no-") ? Boolean(values[needs.slice(3)]) : !values[needs];
  }
  const texts = sentences(table, state);
  for (const element of findAll("[data-sentence]", form))
    setText(element, texts[element.dataset.sentence ?? ""]);
}

/** @type {(table: Table, state: State) => Record<string, string>} */
function sentences({ words: { gettext, number } }, { preset, options }) {
  const dealt = { decks: number(options.decks), count: options.hand_size };
  return {
    regularDecks: capitalised(
      gettext("%(decks)s regular decks", { decks: number(preset === "swipe" ? options.decks : 2) }),
    ),
    deal: capitalised(gettext("%(decks)s decks, and %(count)s cards in each hand.", dealt)),
    tens: gettext("10s are swipes"),
    wilds: gettext("Do you play with jokers?"),
    wildPoints: gettext("What does a leftover joker cost?"),
    flipTooHigh: gettext("What if a face-down card turns out too high?"),
  };
}

/** @type {(control: HTMLInputElement | HTMLSelectElement, value: unknown) => void} */
function show(control, value) {
  const json = JSON.stringify(value);
  if (control instanceof HTMLSelectElement) {
    const isListed = [...control.options].some((option) => option.value === json);
    // Setting it again would close a list that is open, each time that someone arrives.
    if (control.value !== (isListed ? json : "")) control.value = isListed ? json : "";
    control.classList.toggle("chosen", isListed);
  } else if (control.type === "checkbox") control.checked = value === true;
  else if (control.type === "radio") control.checked = control.value === json;
  else if (!control.dataset.typing) control.value = json;
}

/** @type {(table: Table, state: State) => string} */
function startLabel({ words: { gettext } }, { may, host, seats }) {
  if (may.configure) return gettext("Start game");
  return host === null
    ? gettext("Waiting for the host to start")
    : gettext("Waiting for %(name)s to start", { name: seats[host].name });
}

/**
 * Those who wait for a seat at a full table.
 * @type {(table: Table, state: State) => void}
 */
function drawLine({ root, words }, { watchers, seats, may }) {
  const [notice, bigger] = ["#standing", "#bigger-table"].map((id) => find(id, root));
  const names = watchers.filter((watcher) => watcher.wants_seat).map(({ name }) => name);
  const size = Math.min(findAll(".seat", root).length, seats.length + names.length);
  notice.hidden = names.length === 0 || seats.some((seat) => seat.kind === "empty");
  setText(
    find("p", notice),
    words.ngettext(
      "The table is full, so %(names)s is watching.",
      "The table is full, so %(names)s are watching.",
      names.length,
      { names: listed(names) },
    ),
  );
  bigger.hidden = !may.configure || size === seats.length;
  bigger.dataset.size = String(size);
  setText(bigger, words.gettext("Make room for %(count)s", { count: size }));
}

/** @param {Table} table */
function mayResetRules({ words: { gettext } }) {
  return ask(
    gettext("Change the game?"),
    gettext("Your house rules go back to that game’s usual ones."),
    gettext("Change game"),
  );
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
