/** The host's form. Each control is named after its option, and its value is JSON. */

/** @import {Configure, Plan, State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { ask } from "../../common/ask.js";
import { el, find, findAll } from "../../common/dom.js";
import { capitalised } from "../../common/words.js";
import { keyed, setAttributes, setText } from "../draw.js";
import { aboutMinutes, cardsInUse } from "./in-force.js";

/** @type {PartMaker} */
export function choices(table) {
  const { root } = table;
  const [form, refusal, start, bigger] = ["#choices", "#refusal", "#start", "#bigger-table"].map((id) =>
    find(id, root),
  );
  /** @type {Element | null} The control whose change the server may yet refuse. */
  let changed = null;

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
  // Start is ignored while a typed number is invalid. That is checked on pointerdown, since leaving the field
  // may restore the old number before the click.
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
    draw(state) {
      refusal.hidden ||= state.phase !== "lobby";
      if (state.plan && state.may.configure) drawForm(table, form, state, state.plan);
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

/** @type {(table: Table, form: HTMLElement, state: State, plan: Plan) => void} */
function drawForm(table, form, state, plan) {
  /** @type {Record<string, unknown>} */
  const values = { ...state.options, preset: state.preset, decks: state.deck_choice };
  drawTargets(table, find(".targets", form), plan);
  for (const control of /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (findAll("[name]", form))) {
    show(control, values[control.name]);
    const mark = plan.changed.includes(control.name) ? table.words.gettext("Changed") : null;
    setAttributes(control.closest(".question") ?? control, { "data-changed": mark });
  }
  for (const question of findAll("[data-needs]", form)) {
    const needs = question.dataset.needs ?? "";
    question.hidden = needs.startsWith("no-") ? Boolean(values[needs.slice(3)]) : !values[needs];
  }
  const texts = sentences(table, state, plan);
  for (const element of findAll("[data-sentence]", form))
    setText(element, texts[element.dataset.sentence ?? ""]);
  for (const element of findAll("[data-by-preset]", form))
    setText(element, JSON.parse(element.dataset.byPreset ?? "")[state.preset]);
}

/** A typed target takes its place among the usual ones. @type {(table: Table, list: HTMLElement, plan: Plan) => void} */
function drawTargets({ words }, list, { targets }) {
  keyed(
    list,
    targets,
    ({ target }) => String(target),
    ({ target }) => el("option", { value: target }),
    (option, { target, minutes }) =>
      setText(option, words.gettext("To %(target)s · %(minutes)s min", { target, minutes })),
  );
}

/** @type {(table: Table, state: State, plan: Plan) => Record<string, string>} */
function sentences({ words }, state, plan) {
  const { gettext, ngettext, number, pgettext } = words;
  const dealt = { decks: number(state.options.decks), count: state.options.hand_size };
  const cards = {
    swipe: gettext("Regular decks"),
    boxed: gettext("The boxed game’s cards"),
    swoop: gettext("Decks with jokers"),
    [state.preset]: cardsInUse(words, state),
  };
  const pace = gettext("Timed at %(seconds)s seconds a move.", { seconds: plan.seconds_a_move });
  return {
    swipe: `${pgettext("preset", "Swipe")} · ${cards.swipe}`,
    boxed: `${pgettext("preset", "Boxed Swipe")} · ${cards.boxed}`,
    swoop: `${pgettext("preset", "Swoop")} · ${cards.swoop}`,
    length: `${aboutMinutes(words, plan)} ${pace}`,
    changes: plan.changed.length
      ? ngettext("%(count)s changed", "%(count)s changed", plan.changed.length)
      : "",
    deal: capitalised(gettext("%(decks)s decks, and %(count)s cards in each hand.", dealt)),
  };
}

/** @type {(control: HTMLInputElement | HTMLSelectElement, value: unknown) => void} */
function show(control, value) {
  const json = JSON.stringify(value);
  if (control instanceof HTMLSelectElement) {
    // Setting it again would close a list that is open, each time that someone arrives.
    if (control.value !== json) control.value = json;
  } else if (control.type === "checkbox") control.checked = value === true;
  else if (control.type === "radio") control.checked = control.value === json;
  else if (!control.dataset.typing) control.value = json;
}

/** @param {Table} table */
function mayResetRules({ words: { gettext } }) {
  return ask(
    gettext("Change the game?"),
    gettext("Your house rules go back to that game’s usual ones."),
    gettext("Change game"),
  );
}
