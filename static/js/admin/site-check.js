/** Runs Site check's slower trials, and shows what each one found. */

import { find, findAll } from "../common/dom.js";
import { tryRelay } from "./try-relay.js";
import { trySocket } from "./try-socket.js";

/** @typedef {{verdict: "trying" | "good" | "look" | "bad", found: string, step?: string, asks?: boolean}} Finding */

/** @type {Finding} */
const UNTRIED = {
  verdict: "look",
  found: "This could not be tried.",
  step: "Check your connection, and check again.",
};
// A page is not told when a download ends, so it waits this long before checking again.
const AFTER_DOWNLOAD_MS = 2000;

/** @type {(name: string, trial: () => Promise<Finding>) => Promise<void>} */
async function run(name, trial) {
  const { verdict, found, step = "", asks = false } = await trial().catch(() => UNTRIED);
  const row = find(`#check-${name}`);
  row.dataset.verdict = verdict;
  for (const words of findAll("[data-if]", row)) words.hidden = words.dataset.if !== verdict;
  find("[data-found]", row).textContent = found;
  find("[data-step]", row).textContent = step;
  for (const button of findAll("[data-answer]", row)) button.hidden = !asks;
}

/** @param {string} name */
function runOnServer(name) {
  const token = /** @type {HTMLInputElement} */ (find("[name=csrfmiddlewaretoken]")).value;
  const ask = () => fetch(`site-check/${name}/`, { method: "POST", headers: { "X-CSRFToken": token } });
  run(name, async () => (await ask()).json());
}

run("sockets", trySocket);
run("relay", () => tryRelay(JSON.parse(find("#ice").textContent ?? "[]")));
runOnServer("mail");
runOnServer("backup");
find("#check-backup form").addEventListener("submit", () => {
  setTimeout(() => runOnServer("backup"), AFTER_DOWNLOAD_MS);
});
