/** Share result: a picture and a line of text for the family's group chat. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { copy, find } from "../../common/dom.js";
import { refuse } from "../../common/toast.js";
import { listed } from "../../common/words.js";
import { setHidden } from "../draw.js";
import { placings } from "../results/placings.js";
import { headline } from "../sentences.js";

/** @typedef {{game: string, title: string, news: string, players: Placed[]}} Result */
/** @typedef {{name: string, avatar: string | null, total: number, won: boolean}} Placed */

/** @type {PartMaker} */
export function shareResult(table) {
  const { root, notify } = table;
  /** @type {HTMLDialogElement} */
  const dialog = find("#share-result", root);
  const [opener, line, share, save, copier] = [
    ".share-result",
    ".result-line",
    ".send-result",
    ".save-result",
    ".copy-result",
  ].map((name) => find(name, root));
  /** @type {ShareData} */
  let shared = {};

  opener.addEventListener("click", async () => {
    const { state, words } = table;
    if (!state) return;
    const result = resultOf(table, state);
    const drawing = await import("./result-picture.js").catch(() => null);
    if (!drawing)
      return refuse(words.gettext("Swipe could not be reached. Check your connection and try again."));
    const canvas = await drawing.drawResult(result);
    const totals = listed(result.players.map(({ name, total }) => `${name} ${total}`));
    line.textContent = words.gettext("%(title)s: %(news)s %(totals)s.", {
      title: result.title,
      news: result.news,
      totals,
    });
    const address = canvas.toDataURL();
    find("img", dialog).setAttribute("src", address);
    save.setAttribute("href", address);
    // The file is made before Share is pressed, since Safari shares only straight after a press.
    const picture = await new Promise((done) => canvas.toBlob(done));
    shared = { text: line.textContent, files: [new File([picture], "swipe.png", { type: "image/png" })] };
    share.hidden = !navigator.canShare?.(shared);
    if (!dialog.open) dialog.showModal();
  });
  // Closing the sheet without sharing is reported as a failure.
  share.addEventListener("click", () => navigator.share(shared).catch(() => {}));
  copier.addEventListener("click", async () => {
    const { gettext } = table.words;
    if (await copy(shared.text ?? "", copier)) notify(gettext("The text is copied."));
    else refuse(gettext("The text could not be copied. Select it, and copy it from there."));
  });

  return { draw: (state) => setHidden(opener, !state.winners?.length) };
}

/** @type {(table: Table, state: State) => Result} */
function resultOf({ words }, state) {
  const players = placings(words, state).map(({ seat, name, avatar, total }) => ({
    name,
    avatar,
    total,
    won: Boolean(state.winners?.includes(seat)),
  }));
  return {
    game: words.game(),
    title: state.kept ?? words.game(),
    // The peer is blanked so that the headline names the winner and never says "You".
    news: headline(words, { ...state, peer: "" }),
    players,
  };
}
