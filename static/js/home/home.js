/** The join screen works without script; this adds the small comforts. */

import { find } from "../common/dom.js";

const avatar = /** @type {HTMLImageElement} */ (find("#my-avatar img"));
const name = document.querySelector("input#name");
const code = document.querySelector("input#code");

if (name instanceof HTMLInputElement) {
  let timer = 0;
  name.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => drawFromName(name.value.trim()), 400);
  });
  if (!name.value && matchMedia("(pointer: fine)").matches) name.focus();
}

// The suggested code is replaced whole far more often than it is edited.
if (code instanceof HTMLInputElement) code.addEventListener("focus", () => code.select());

/** @param {string} typed */
function drawFromName(typed) {
  const url = new URL(avatar.src);
  if (!url.searchParams.has("name")) return;
  url.searchParams.set("name", typed);
  avatar.src = url.href;
}

// A guest's design is in a cookie that script cannot read, so the server is asked.
document.addEventListener("avatar-saved", async () => {
  const response = await fetch("/").catch(() => null);
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  avatar.src = find("#my-avatar img", fresh).getAttribute("src") ?? "";
  if (name instanceof HTMLInputElement) drawFromName(name.value.trim());
});
