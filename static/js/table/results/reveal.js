/**
 * Plays a result out, step by step, to those who saw the round end. The result is drawn whole from the start,
 * and the class `revealing` only animates it, so taking the class away skips to the end.
 */

/** @import {PartMaker} from "../mount.js" */
import { find, findAll } from "../../common/dom.js";
import { setVariables } from "../draw.js";
import { prefersReducedMotion } from "../status.js";

/** @type {PartMaker} */
export function reveal(table) {
  const { root } = table;
  const [panel, list] = [".sheet.in-results", ".standings"].map((name) => find(name, root));
  let isNews = false;

  const end = () => panel.classList.remove("revealing");

  function begin() {
    const rows = findAll(".standing", list);
    setVariables(panel, { "--rows": rows.length });
    panel.classList.add("revealing");
    requestAnimationFrame(() => {
      startInEarlierOrder(rows);
      Promise.allSettled(panel.getAnimations({ subtree: true }).map(({ finished }) => finished)).then(end);
    });
  }

  function skip() {
    if (table.view !== "results") return;
    end();
    find(".celebration", root).replaceChildren();
  }

  for (const type of ["pointerdown", "keydown"]) root.addEventListener(type, skip);

  return {
    receive(state, before) {
      if (state.phase === before?.phase) return;
      isNews = before ? before.phase !== "game_over" : state.events.some(({ type }) => type === "out");
    },
    draw() {
      if (table.view !== "results") return end();
      if (isNews && !prefersReducedMotion() && !document.hidden) begin();
      isNews = false;
    },
  };
}

/** Tells each row how far it is from where it stood a round ago. @param {HTMLElement[]} rows */
function startInEarlierOrder(rows) {
  const boxes = rows.map((row) => ({
    row,
    turn: Number(row.style.getPropertyValue("--turn")),
    top: row.offsetTop,
    height: row.offsetHeight,
  }));
  for (const { row, turn, top } of boxes) {
    const above = boxes.filter((other) => other.turn < turn).reduce((sum, { height }) => sum + height, 0);
    setVariables(row, { "--from": `${boxes[0].top + above - top}px` });
  }
}
