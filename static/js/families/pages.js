/** Scripts for a kept table's pages: the browser's own time zone, and a question before a serious press. */

import { ask } from "../common/ask.js";
import { find } from "../common/dom.js";
import { whenShown } from "../common/elements.js";
import "./local-time.js";

whenShown("own-zone", (element) => {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  /** @type {HTMLSelectElement} */
  const zones = find("select", element.parentElement ?? document);
  const own = [...zones.options].find(({ dataset }) => dataset.zones?.split(" ").includes(timeZone));
  if (own) Object.assign(own, { value: timeZone, selected: true });
});

document.addEventListener(
  "click",
  async (event) => {
    const button = event.target instanceof Element && event.target.closest("button[data-ask]");
    if (!(button instanceof HTMLButtonElement) || button.dataset.agreed) return;
    event.preventDefault();
    // A question that names whoever was chosen from a list is on that option.
    const chosen = button.form?.querySelector("select")?.selectedOptions[0];
    const [question, consequence] = [
      button.dataset.ask || chosen?.dataset.ask || "",
      button.dataset.consequence ?? "",
    ];
    if (!button.form?.reportValidity() || !(await ask(question, consequence, button.textContent ?? "")))
      return;
    button.dataset.agreed = "yes";
    button.click();
    delete button.dataset.agreed;
  },
  true,
);
