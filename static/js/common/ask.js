import { el, findAll } from "./dom.js";
import { gettext } from "./words.js";

/**
 * Asks before something that cannot be undone. Any other way out of the question is a no.
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes the label of the button that goes ahead
 * @returns {Promise<boolean>}
 */
export function ask(question, consequence, yes, no = gettext("Cancel")) {
  if (document.querySelector("#question[open]")) return Promise.resolve(false);
  // The toasts may still be inside the previous question, which is about to be removed.
  document.body.append(...findAll("#question #toasts"));
  document.querySelector("#question")?.remove();
  const labels = { "aria-labelledby": "question-heading", "aria-describedby": "question-text" };
  const dialog = el(
    "dialog",
    { id: "question", class: "dialog question-box", role: "alertdialog", ...labels },
    el("h2", { id: "question-heading" }, question),
    el("p", { id: "question-text" }, consequence),
    el(
      "form",
      { method: "dialog", class: "row" },
      el("button", { class: "button", value: "no" }, no),
      el("button", { class: "button danger", value: "yes" }, yes),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("submit", (event) => answer(event.submitter?.getAttribute("value") === "yes"));
    dialog.addEventListener("close", () => answer(false));
  });
}
