/** Around the feedback form: counts the text, measures the screen, and keeps a draft until it is sent. */

import { find } from "../common/dom.js";
import { withTabStorage } from "../common/prefs.js";
import { gettext, locale } from "../common/words.js";

const DRAFT = "swipe-feedback-draft";

class FeedbackDraft extends HTMLElement {
  connectedCallback() {
    const form = this.querySelector("form");
    if (!form) {
      withTabStorage((storage) => storage.removeItem(DRAFT));
      return;
    }
    const { kind, text, email, details, screen } = form;
    withTabStorage((storage) => {
      const draft = JSON.parse(storage.getItem(DRAFT) ?? "null");
      if (draft?.text && !text.value)
        [kind.value, text.value, email.value, details.checked] = Object.values(draft);
    });

    const update = () => {
      this.dataset.kind = kind.value;
      const length = [...text.value].length;
      const count = find("[data-count]", this);
      count.textContent = length
        ? gettext("So far: %(length)s.", { length: length.toLocaleString(locale()) })
        : "";
      count.classList.toggle("error", length > Number(count.dataset.count));
      screen.value = details.checked
        ? `${innerWidth}x${innerHeight} at ${+devicePixelRatio.toFixed(2)}x`
        : "";
      const draft = { kind: kind.value, text: text.value, email: email.value, details: details.checked };
      withTabStorage((storage) => storage.setItem(DRAFT, JSON.stringify(draft)));
    };
    form.addEventListener("input", update);
    update();
  }
}

customElements.define("feedback-draft", FeedbackDraft);
