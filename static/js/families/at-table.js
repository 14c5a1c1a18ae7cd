/**
 * The kept-table features of a live table: Keep this table, links to its pages, and the standings after a
 * game.
 */

/** @import {State} from "../table/frames.js" */
/** @import {PartMaker} from "../table/mount.js" */
import { el, find, findAll } from "../common/dom.js";
import { setHidden, setText, whenChanged } from "../table/draw.js";

/** @type {PartMaker} */
export function keptTable(table) {
  const { root } = table;
  /** @type {HTMLDialogElement} */
  const dialog = find("#keep", root);
  /** @type {HTMLInputElement} */
  const name = find("input", dialog);
  const [problem, standings] = [find(".error", dialog), find(".after-game", root)];
  const [keep, links] = [find(".keep-button", root), findAll(".to-our-table", root)];

  find("form", dialog).addEventListener("submit", (event) => {
    event.preventDefault();
    problem.textContent = "";
    table.send({ type: "keep", name: name.value });
  });

  /** @type {(state: State, game: string) => Promise<void>} */
  async function showStandings({ code }, game) {
    const response = await fetch(`/t/${code}/record/after/${game}/`).catch(() => null);
    const html = response?.ok ? await response.text() : "";
    if (table.state?.game_id !== game && table.view !== "results") return;
    const href = standings.dataset.styles;
    if (!document.querySelector(`link[href="${href}"]`))
      document.head.append(el("link", { rel: "stylesheet", href }));
    standings.innerHTML = html;
    standings.hidden = !html;
  }

  return {
    draw(state) {
      const isMember = state.members.includes(state.peer);
      setHidden(keep, !state.may.keep);
      for (const link of links) {
        setHidden(link, !isMember);
        setText(find("bdi", link), state.kept ?? "");
      }
      const game = isMember && state.winners?.length ? state.game_id : null;
      whenChanged(standings, game, () => {
        standings.hidden = true;
        if (game) showStandings(state, game);
      });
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
