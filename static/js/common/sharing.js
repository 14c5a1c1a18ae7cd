/** The buttons of layouts/share_buttons.html, which send a line and perhaps a picture to the family's chat. */

import { copy, find, share } from "./dom.js";
import { refuse, toast } from "./toast.js";
import { gettext } from "./words.js";

/**
 * Call it before Share can be pressed, since Safari shares only straight after a press.
 * @param {HTMLElement} place holds the buttons, and an `img.shared-picture` if there is a picture
 * @param {string} text
 * @param {HTMLCanvasElement} [canvas]
 */
export async function offerToShare(place, text, canvas) {
  const [sharer, copier] = [find(".share-it", place), find(".copy-it", place)];
  /** @type {ShareData} */
  const shared = { text };
  copier.onclick = async () => {
    if (await copy(text, copier)) toast(gettext("The text is copied."));
    else refuse(gettext("The text could not be copied. Select it, and copy it from there."));
  };
  if (canvas) {
    const [address, picture] = [canvas.toDataURL(), find(".shared-picture", place)];
    const save = /** @type {HTMLAnchorElement} */ (find(".save-it", place));
    picture.setAttribute("src", address);
    [picture.hidden, save.href] = [false, address];
    const png = await new Promise((done) => canvas.toBlob(done));
    shared.files = [new File([png], save.download, { type: "image/png" })];
  }
  sharer.hidden = !(canvas ? navigator.canShare?.(shared) : navigator.share);
  sharer.onclick = async () => {
    if (!(await share(shared))) refuse(gettext("This device could not share it. Copy it instead."));
  };
}
