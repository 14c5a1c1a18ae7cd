/** The first script of a player's page. It joins the table while the other scripts are still loading. */

import { joinEarly } from "./live/socket.js";

const { code = "", name, player, shared, moving } = document.body.dataset;

export const who = { name, player: playerBeforeReload() ?? player, ask: true };
export const early = moving === undefined ? joinEarly(code, who) : undefined;

/** Another tab may have made this browser another player since. `live/as-player.js` notes this tab's. */
function playerBeforeReload() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (load?.type === "navigate" || location.search.includes("player=")) return null;
  try {
    return shared?.split(" ").find((id) => id === sessionStorage.getItem(`swipe.playerAt.${code}`));
  } catch {
    return null;
  }
}
