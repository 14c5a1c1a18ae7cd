/** What every page runs. */

import { watchScriptsArrive } from "./arrival.js";
import { importModules, startDialog } from "./dialog.js";
import { delegate, findAll } from "./dom.js";
import { definePlayingCard } from "./playing-card.js";
import { keepToastsInFront, toast } from "./toast.js";

watchScriptsArrive();
definePlayingCard();
startDialog();
keepToastsInFront();
importModules(document);
for (const message of findAll("template[data-toast]")) toast(message.dataset.toast ?? "", { seconds: 8 });
delegate("click", "[data-print]", () => window.print());
delegate("click", "[data-go-back]", () => history.back());

// A Print link in a dialog opens its page in a new tab, which leaves the table as it is.
if (location.hash === "#print") {
  history.replaceState(null, "", location.pathname + location.search);
  addEventListener("load", () => window.print());
}
