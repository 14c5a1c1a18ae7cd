/** Small improvements to the join screen, which also works without scripts. */

import { find } from "../common/dom.js";
import { closeOnEscape } from "../common/escape.js";
import { measureHero } from "./hero.js";

const link = /** @type {HTMLAnchorElement} */ (find("#my-avatar"));
const avatar = /** @type {HTMLImageElement} */ (find("#my-avatar img"));
const name = document.querySelector("input#name");
const code = document.querySelector("input#code");
const more = document.querySelector("#more");

measureHero(find(".hero"));

if (more instanceof HTMLDetailsElement) {
  const close = () => more.removeAttribute("open");
  closeOnEscape(() => more.open, close);
  // It stays open beneath a dialog, which gives the focus back to the link that opened it.
  document.addEventListener("click", (event) => {
    if (!event.composedPath().some((each) => each === more || each instanceof HTMLDialogElement)) close();
  });
}

if (name instanceof HTMLInputElement) {
  let timer = 0;
  name.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(drawFromName, 400);
  });
  if (!name.value && matchMedia("(pointer: fine)").matches) name.focus();
}

// The suggested code is replaced whole far more often than it is edited.
if (code instanceof HTMLInputElement) code.addEventListener("focus", () => code.select());

/** Until someone designs an avatar it follows their name, and the designer starts from it. */
function drawFromName() {
  const url = new URL(avatar.src);
  if (!(name instanceof HTMLInputElement) || !url.searchParams.has("name")) return;
  url.search = link.search = String(new URLSearchParams({ name: name.value.trim() }));
  avatar.src = url.href;
}

document.addEventListener("avatar-saved", (event) => {
  avatar.src = /** @type {CustomEvent} */ (event).detail.url;
  drawFromName();
});

// The page still greets the account, so it is reloaded. It waits for an open dialog, which may hold typed
// text.
document.addEventListener("signed-out", () => {
  if (name || !(code instanceof HTMLInputElement) || location.search.includes("signed_out")) return;
  const redraw = () => location.replace(`/?${new URLSearchParams({ code: code.value, signed_out: "yes" })}`);
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.addEventListener("close", redraw, { once: true });
  else redraw();
});
