/** Remind the group. */

import { find } from "../common/dom.js";
import { whenShown } from "../common/elements.js";
import { offerToShare } from "../common/sharing.js";

whenShown("share-line", (place) => {
  offerToShare(place, find(".shared-line", place).textContent ?? "");
  place.closest("details")?.addEventListener("toggle", () => place.scrollIntoView({ block: "nearest" }));
});
