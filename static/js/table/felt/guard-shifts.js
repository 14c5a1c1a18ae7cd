/** Briefly ignores presses on controls that have just appeared, or that a notice has pushed aside. */

/** @import {PartMaker} from "../mount.js" */
import { find, findAll } from "../../common/dom.js";
import { guard } from "../../common/presses.js";

/** @type {PartMaker} */
export function guardShifts(table) {
  const { root, signal } = table;
  const shelf = find(".shelf", root);
  const places = findAll(".seat, .centre, .sheet", root);
  /** @type {Map<HTMLElement, number>} */
  const tops = new Map();
  let [view, shelfHeight] = ["", 0];

  const observer = new ResizeObserver(() => {
    const hasShifted = shelfHeight !== shelf.offsetHeight;
    shelfHeight = shelf.offsetHeight;
    if (hasShifted) guard(shelf);
    for (const place of places) {
      const top = shelfHeight + place.offsetTop;
      if (hasShifted && place.offsetParent && top !== tops.get(place)) guard(place);
      tops.set(place, top);
    }
  });
  for (const box of [shelf, find(".felt", root), ...findAll(".sheet", root)]) observer.observe(box);
  signal.addEventListener("abort", () => observer.disconnect());

  return {
    draw({ phase, you }) {
      const now = [table.view, phase, you].join();
      if (view === now) return;
      view = now;
      guard(...findAll(`.in-${table.view}:is(.sheet, .next), .watching`, root));
    },
  };
}
