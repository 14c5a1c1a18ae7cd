/** The form for a round's points, new or being corrected. */

import { el, find, findAll } from "../common/dom.js";
import { gettext, ngettext } from "../common/words.js";
import { openPad } from "./pad.js";
import { draft, handIn, onHandedIn, onScores, sheet, writeDraft } from "./sheet.js";

const form = find("#round");
/** An empty field is not shown as an error until the round has been submitted. */
let hasTried = false;

export function drawRound() {
  hasTried = sheet.handedIn;
  const { correction, entries } = sheet;
  const round = (correction?.round ?? entries.length) + 1;
  const heading = correction?.isMissing
    ? gettext("A missed round, before round %(round)s", { round })
    : gettext("Correct round %(round)s", { round });
  const isOld = correction && !correction.isMissing;
  find("#round-heading").textContent = correction ? heading : gettext("Round %(round)s", { round });
  find("#save").textContent = isOld ? gettext("Save correction") : gettext("Add round");
  find("#cancel").hidden = !correction;
  find("#delete").hidden = find("#insert").hidden = !isOld;
  find("#round-problem").textContent = "";
  const typed = draft();
  find("#entries").replaceChildren(
    ...sheet.names.flatMap((name, seat) => (typed[seat] === null && !correction ? [] : entry(name, seat))),
  );
}

/**
 * @param {string} name
 * @param {number} seat
 */
function entry(name, seat) {
  const id = `entry-${seat}`;
  const input = el("input", {
    id,
    value: draft()[seat],
    inputmode: "numeric",
    maxlength: 200,
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "next",
    "aria-describedby": `${id}-note`,
    onkeydown: nextOnEnter,
  });
  /** @type {HTMLInputElement} */
  const missed = el("input", {
    type: "checkbox",
    checked: draft()[seat] === null,
    "aria-label": gettext("Did not play: %(name)s", { name }),
    oninput: () => write(missed.checked ? null : ""),
  });
  const hidden = !sheet.correction || Boolean(input.value);
  const missedLabel = el("label", { class: "keeper-missed", hidden }, missed, gettext("Did not play"));
  /** @param {string | null} text */
  const write = (text) => {
    if (input.value !== text) input.value = text ?? "";
    missed.checked = text === null;
    if (sheet.correction && !text) missedLabel.hidden = false;
    writeDraft(seat, text);
  };
  input.addEventListener("input", () => write(input.value));
  /** @type {(label: string, spoken: string, onclick: () => void) => HTMLElement} */
  const button = (label, spoken, onclick) =>
    el("button", { class: "button", type: "button", "aria-label": spoken, onclick }, label);
  return el(
    "div",
    { class: "keeper-entry", "data-seat": seat },
    el("label", { for: id, dir: "auto", translate: "no" }, name.trim()),
    input,
    button(gettext("Cards"), gettext("Cards left for %(name)s", { name }), () => openPad(seat, write)),
    button(gettext("Out"), gettext("%(name)s went out", { name }), () => write("out")),
    el("p", { id: `${id}-note`, class: "hint" }),
    missedLabel,
  );
}

/** Enter goes on to the next empty field, and hands the round in from the last. @param {KeyboardEvent} event */
function nextOnEnter(event) {
  const inputs = /** @type {HTMLInputElement[]} */ (findAll("input[inputmode]", form));
  const later = inputs.slice(inputs.indexOf(/** @type {HTMLInputElement} */ (event.target)) + 1);
  const next = later.find((input) => draft()[Number(input.parentElement?.dataset.seat)] === "");
  if (event.key !== "Enter" || event.isComposing || !next) return;
  event.preventDefault();
  next.focus();
}

/**
 * @param {number} cards
 * @param {number} points
 */
function worth(cards, points) {
  const cost = ngettext("%(count)s point", "%(count)s points", points);
  return cards
    ? ngettext("%(count)s card, %(points)s", "%(count)s cards, %(points)s", cards, { points: cost })
    : cost;
}

onScores(({ draft: { cells, problem } }) => {
  for (const row of findAll(".keeper-entry", form)) {
    const seat = Number(row.dataset.seat);
    if (!cells[seat]) continue;
    const [input, note] = [find("input", row), find("p", row)];
    const text = (draft()[seat] ?? "").trim();
    const { points, ranks } = cells[seat];
    // Half of "out" or "king" is no mistake while it is still being typed.
    const fault = hasTried || (text && document.activeElement !== input) ? cells[seat].problem : "";
    const isPlain = !points || text === String(points);
    row.classList.toggle("summed", !fault && !isPlain);
    note.className = fault ? "error" : "hint";
    note.textContent = fault || (isPlain ? "" : worth(ranks.length, points));
    input.setAttribute("aria-invalid", String(fault !== ""));
  }
  find("#round-problem").textContent = hasTried ? problem : "";
});

/** @param {(entries: import("./sheet.js").Round) => void} accept */
export function onRound(accept) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    hasTried = true;
    handIn();
  });
  onHandedIn("round", (scores) => {
    const blank = draft().findIndex((text) => text?.trim() === "");
    if (!scores && blank >= 0) {
      find("#round-problem").textContent = gettext("Type the points, or press Out.");
      find(`#entry-${blank}`).focus();
    } else if (!scores || scores.draft.is_sound) accept(draft());
    else if (scores.draft.problem) find("#round-problem").scrollIntoView({ block: "nearest" });
    else findAll("[aria-invalid=true]", form)[0]?.focus();
  });
}
