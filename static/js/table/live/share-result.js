/** Share result: a picture and a line of text for the family's group chat. */

/** @import {State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { find } from "../../common/dom.js";
import { offerToShare } from "../../common/sharing.js";
import { refuse } from "../../common/toast.js";
import { listed } from "../../common/words.js";
import { setHidden } from "../draw.js";
import { placings } from "../results/placings.js";
import { headline } from "../sentences.js";

/** @typedef {{game: string, title: string, news: string, players: Placed[]}} Result */
/** @typedef {{name: string, avatar: string | null, total: number, won: boolean}} Placed */

/** @type {PartMaker} */
export function shareResult(table) {
  const { root } = table;
  /** @type {HTMLDialogElement} */
  const dialog = find("#share-result", root);
  const [opener, line] = [".share-result", ".result-line"].map((name) => find(name, root));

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
    await offerToShare(dialog, line.textContent, canvas);
    if (!dialog.open) dialog.showModal();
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
