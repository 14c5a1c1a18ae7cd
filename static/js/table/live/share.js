/** Copy link and the share sheet. */

/** @import {PartMaker} from "../mount.js" */
import { copy, delegate, find, findAll, share } from "../../common/dom.js";
import { gettext } from "../../common/words.js";

/** @type {(button: HTMLElement) => HTMLInputElement} */
const linkField = (button) => find("input", button.closest(".invite") ?? button);

/** @type {PartMaker} */
export function sharing({ root, notify }) {
  delegate(
    "click",
    "[data-copy-link]",
    async (button) => {
      const field = linkField(button);
      if (!(await copy(field.value, button))) {
        button.closest(".invite")?.classList.add("by-hand");
        field.select();
        return void notify(gettext("The link is selected. Copy it from there."));
      }
      const isOwn = button.dataset.copyLink === "own";
      notify(
        isOwn
          ? gettext("Link copied. Open it on your other device.")
          : gettext("Link copied. Send it to the others."),
      );
    },
    root,
  );

  delegate(
    "click",
    "[data-share]",
    async (button) => {
      if (!(await share({ title: gettext("Come and play cards"), url: linkField(button).value })))
        notify(gettext("This device could not share it. Copy it instead."));
    },
    root,
  );

  for (const button of findAll("[data-share]", root)) button.hidden = !navigator.share;
  return {};
}
