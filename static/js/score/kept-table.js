/** Saving the sheet to a kept table, and taking up one that is waiting there. */

import { ask } from "../common/ask.js";
import { delegate, find } from "../common/dom.js";
import { offerReload, toast } from "../common/toast.js";
import { gettext } from "../common/words.js";
import { fresh, isCorrectionEdited, isWritten, sheet, store } from "./sheet.js";

/** @typedef {typeof sheet} Sheet */

/** @param {import("./sheet.js").Scores} scores */
export function drawSaveLink({ is_over, problems }) {
  const link = /** @type {HTMLAnchorElement | null} */ (document.querySelector("#save-sheet"));
  if (!link) return;
  link.hidden = !sheet.entries.length || sheet.correction !== null || Object.keys(problems).length > 0;
  link.toggleAttribute("data-unfinished", !is_over);
  find("#keep-note").hidden = link.hidden || is_over;
}

// It is capturing, so that the address is ready before the dialog reads it.
document.addEventListener(
  "click",
  ({ target }) => {
    const link = target instanceof Element && target.closest("#save-sheet");
    if (!(link instanceof HTMLAnchorElement)) return;
    sheet.id ||= crypto.getRandomValues(new Uint32Array(3)).join("-");
    store();
    const query = new URLSearchParams({ sheet_id: sheet.id, ticket: sheet.ticket });
    for (const [seat, name] of sheet.names.entries()) {
      query.append("name", name);
      query.append("member", sheet.members[seat] ?? "unknown");
    }
    if (link.hasAttribute("data-unfinished")) query.set("unfinished", "yes");
    link.search = String(query);
  },
  true,
);

delegate("click", "[data-takes-sheet] button", (pressed) => {
  const { name, value, form } = /** @type {HTMLButtonElement} */ (pressed);
  if (!form) return;
  [sheet.id, sheet.ticket] = name === "another" ? [value, ""] : [form.sheet_id.value, form.ticket.value];
  sheet.members = [...form.querySelectorAll("select")].map((choice) => choice.value);
  store();
  form.sheet.value = JSON.stringify({ ...sheet, draft: sheet.next });
});

/** Whether this device has scores that the other sheet lacks. @param {Sheet} other */
function wouldLose({ entries, next }) {
  const isBehind = sheet.entries.every((round, at) => JSON.stringify(round) === JSON.stringify(entries[at]));
  const isTyping = sheet.next.some((text, seat) => text.trim() && text !== next[seat]);
  return isWritten() && (!isBehind || isTyping || isCorrectionEdited());
}

/** The saved sheet that the page's address names, if it is to take this device's place. @returns {Promise<Sheet | null>} */
export async function sheetToTakeUp() {
  const query = new URLSearchParams(location.search);
  const [table, number] = [query.get("table") ?? "", query.get("sheet") ?? ""];
  if (!/^\w+$/.test(table) || !/^\d+$/.test(number)) return null;
  const answer = await fetch(`/t/${table}/sheets/${number}/`).catch(() => null);
  const saved = answer?.ok ? await answer.json().catch(() => null) : null;
  if (!saved && answer?.status !== 404) {
    offerReload(gettext("Swipe could not be reached. Check your connection and try again."));
    return null;
  }
  history.replaceState(null, "", location.pathname);
  if (!saved) {
    toast(gettext("That sheet is no longer waiting. It may have been finished."), { seconds: 15 });
    return null;
  }
  const question = gettext("Take up the saved sheet?");
  const consequence = gettext("This device has other scores, which will be erased.");
  if (wouldLose(saved) && !(await ask(question, consequence, gettext("Take it up")))) return null;
  return { ...fresh(), ...saved, started: true };
}
