/** Changes the language, and reloads the page with whatever had been typed. */

import { delegate, findAll } from "./dom.js";
import { withTabStorage } from "./prefs.js";
import { toast } from "./toast.js";
import { gettext } from "./words.js";

const TYPED = "swipe.typedBeforeLanguage";

/** @returns {HTMLInputElement[]} */
const fields = () =>
  findAll("form[method=post] input[name]:not([type=password], [type=hidden], [type=radio], [type=checkbox])");

export function watchLanguage() {
  delegate("change", "[data-language]", async (element) => {
    const list = /** @type {HTMLSelectElement} */ (element);
    const body = new URLSearchParams({
      language: list.value,
      ...("tv" in document.body.dataset && { tv: "yes" }),
    });
    const answer = await fetch(list.dataset.language ?? "", { method: "POST", body }).catch(() => null);
    if (!answer?.ok) {
      list.value = document.documentElement.lang;
      const problem = gettext("Swipe could not be reached. Check your connection and try again.");
      return toast(problem, { beside: list.getBoundingClientRect() });
    }
    withTabStorage((storage) =>
      storage.setItem(TYPED, JSON.stringify(fields().map(({ name, value }) => [name, value]))),
    );
    location.reload();
  });
  withTabStorage((storage) => {
    const typed = new Map(JSON.parse(storage.getItem(TYPED) ?? "[]"));
    storage.removeItem(TYPED);
    for (const field of fields()) if (typed.has(field.name)) field.value = typed.get(field.name);
  });
}
