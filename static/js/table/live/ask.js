import { find } from "../../common/dom.js";

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes the label of the button that goes ahead
 * @returns {Promise<boolean>}
 */
export function ask(question, consequence, yes) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#question"));
  find("h2", dialog).textContent = question;
  find("p", dialog).textContent = consequence;
  find("[value=yes]", dialog).textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => {
    find("form", dialog).onsubmit = (event) => answer(event.submitter?.getAttribute("value") === "yes");
    dialog.oncancel = () => answer(false);
  });
}
