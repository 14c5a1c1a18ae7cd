/** Remind the group. */

import { find } from "../common/dom.js";
import { whenShown } from "../common/elements.js";
import { offerToShare } from "../common/sharing.js";

whenShown("share-line", (place) => {
  offerToShare(place, find(".shared-line", place).textContent ?? "");
  const fold = place.closest("details");
  fold?.addEventListener("toggle", () => {
    // Share is the gold button from here on.
    find("summary", fold).classList.remove("primary");
    place.scrollIntoView({ block: "nearest" });
  });
});
