/** At a kept table, shows a member the links to its page, offers their usual partner, and greets a new one. */

/** @import {PartMaker} from "../table/mount.js" */
import { find, findAll } from "../common/dom.js";
import { setHidden, setText } from "../table/draw.js";
import { offerPartner } from "./usual-couple.js";

/** @type {PartMaker} */
export function keptTable(table) {
  const { root } = table;
  const links = findAll(".to-our-table", root);

  let hasArrived = false;

  return {
    draw(state) {
      if (!hasArrived && state.player) offerPartner(state.player);
      hasArrived = true;
      const isMember = state.members.includes(state.peer);
      for (const link of links) {
        setHidden(link, !isMember);
        setText(find("bdi", link), state.kept ?? "");
      }
    },
    shown(state, before) {
      if (!before || state.kept === null || before.members.includes(before.peer)) return;
      // Whoever has just kept the table is shown its page instead.
      const isKeeper = before.kept === null && before.may.host;
      if (state.members.includes(state.peer) && !isKeeper)
        table.notify(table.words.gettext("You are now a member of %(table)s.", { table: state.kept }));
    },
  };
}
