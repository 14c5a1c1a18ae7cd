/** The kept-table features of a live table: Keep this table, and links to its pages. */

/** @import {PartMaker} from "../table/mount.js" */
import { find, findAll } from "../common/dom.js";
import { setHidden, setText } from "../table/draw.js";

/** @type {PartMaker} */
export function keptTable(table) {
  const { root } = table;
  /** @type {HTMLDialogElement} */
  const dialog = find("#keep", root);
  /** @type {HTMLInputElement} */
  const name = find("input", dialog);
  const problem = find(".error", dialog);
  const [keep, links] = [find(".keep-button", root), findAll(".to-our-table", root)];

  find("form", dialog).addEventListener("submit", (event) => {
    event.preventDefault();
    problem.textContent = "";
    table.send({ type: "keep", name: name.value });
  });

  return {
    draw(state) {
      const isMember = state.members.includes(state.peer);
      setHidden(keep, !state.may.keep);
      for (const link of links) {
        setHidden(link, !isMember);
        setText(find("bdi", link), state.kept ?? "");
      }
    },
    shown(state, before) {
      if (!before || state.kept === null) return;
      const { gettext } = table.words;
      if (dialog.open) {
        dialog.close();
        name.value = "";
        links[0].click();
      } else if (state.members.includes(state.peer) && !before.members.includes(before.peer)) {
        table.notify(gettext("You are now a member of %(table)s.", { table: state.kept }));
      }
    },
    hear(frame) {
      if (frame.type === "error" && frame.about === "keep") problem.textContent = frame.message;
    },
  };
}
