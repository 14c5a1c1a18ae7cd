/** The shared dialog: any screen that extends `layout` opens in it, over the table or the join screen. */

import { askBeforeLeaving } from "./closing.js";
import { delegate, el, find, findAll } from "./dom.js";
import { loadHtmx } from "./htmx.js";
import { guard, pressedBox, SETTLE_MS } from "./presses.js";
import { refuse, toast } from "./toast.js";
import { gettext } from "./words.js";

const unreachable = () => gettext("Swipe could not be reached. Check your connection and try again.");

/** The page's one dialog, and its parts. They are found by `startDialog`. @type {HTMLDialogElement} */
let dialog;
/** @type {HTMLElement} */
let body;
/** @type {HTMLElement} */
let problem;
/** The addresses shown since the dialog opened, one for each path. @type {URL[]} */
let trail = [];
/** The section to scroll to, which a response's address does not carry. */
let section = "";
/** False once the dialog is closed, so that a late response does not open it again. */
let isWanted = false;

/**
 * @param {string} url
 * @param {FormData} [posted]
 */
export async function openDialog(url, posted) {
  const htmx = await loadHtmx().catch(() => report(unreachable()));
  isWanted = true;
  section = new URL(url, location.href).hash;
  // The listeners below report a failure.
  await htmx
    ?.ajax(posted ? "post" : "get", url, { source: body, target: body, values: posted })
    .catch(() => {});
}

/** Reloads the dialog at this URL if it shows the same path with another query. @param {string} url */
export function keepDialogAt(url) {
  const [shown, wanted] = [trail.at(-1), new URL(url)];
  if (dialog?.open && shown?.pathname === wanted.pathname && shown.search !== wanted.search) openDialog(url);
}

function closeDialog() {
  isWanted = false;
  dialog.close();
}

/** @param {ParentNode} root */
export function importModules(root) {
  for (const element of findAll("[data-module]", root)) {
    import(element.dataset.module ?? "").catch(() => report(unreachable()));
  }
}

/** @param {string} text */
function report(text) {
  if (!dialog.open) return refuse(text);
  problem.textContent = text;
  problem.hidden = false;
}

/**
 * @param {string} name
 * @param {(detail: any) => unknown} handler
 */
function onHtmx(name, handler) {
  document.addEventListener(`htmx:${name}`, (event) => handler(/** @type {CustomEvent} */ (event).detail));
}

function listenToHtmx() {
  onHtmx("beforeRequest", ({ elt }) => {
    problem.hidden = true;
    if (elt instanceof HTMLAnchorElement) section = elt.hash;
  });
  onHtmx("sendError", () => report(unreachable()));
  onHtmx("timeout", () => report(unreachable()));

  onHtmx("beforeSwap", (detail) => {
    const { status, responseURL, responseText } = detail.xhr;
    if (status === 204) return;
    const answer = new DOMParser().parseFromString(responseText, "text/html");
    if (status >= 400) {
      // A form sent back with its errors is shown. Anything else would wipe what was typed.
      const explanation = answer.querySelector("[data-problem]")?.textContent;
      detail.shouldSwap = status < 500 && !explanation && answer.querySelector("form, .error") !== null;
      detail.isError = false;
      if (!detail.shouldSwap) report(explanation ?? gettext("That did not work. Please try again."));
    } else if (detail.target === body && !answer.querySelector("#dialog-heading")) {
      detail.shouldSwap = false;
      location.assign(responseURL);
    } else if (detail.target === body && !isWanted) {
      detail.shouldSwap = false;
      for (const message of findAll(".notice[role]", answer)) toast(message.textContent ?? "");
    }
  });

  onHtmx("afterSwap", ({ target, xhr }) => {
    if (target === body) show(new URL(xhr.responseURL));
    importModules(document);
  });
}

/** @param {URL} url */
async function show(url) {
  const before = dialog.open ? trail : [];
  const seen = before.findIndex((earlier) => earlier.pathname === url.pathname);
  const isRedrawn = seen >= 0 && seen === before.length - 1;
  trail = [...(seen < 0 ? before : before.slice(0, seen)), url];
  find("[data-back]", body).hidden = trail.length < 2;
  resolveAddresses(url);
  await adoptStylesheets();
  if (!dialog.open) dialog.showModal();
  // After a slow load the player may be about to press something else, so the new controls are guarded.
  if (!pressedBox(SETTLE_MS)) guard(body);
  if (!isRedrawn) dialog.scrollTop = 0;
  const urgent = body.querySelector("[aria-invalid=true]") ?? body.querySelector("[autofocus]");
  if (urgent instanceof HTMLElement) urgent.focus();
  else if (!isRedrawn || !body.contains(document.activeElement)) {
    find("#dialog-heading").focus({ preventScroll: true });
  }
  body.querySelector(".notice[role]")?.scrollIntoView({ block: "nearest" });
  goToSection(section);
  section = "";
}

/**
 * A form with no action, or a link such as `?page=2`, means the dialog's address and not the page's.
 * @param {URL} url
 */
function resolveAddresses(url) {
  for (const form of findAll("form", body)) {
    form.setAttribute("action", new URL(form.getAttribute("action") ?? "", url).href);
    // A second press of the button must not send the form twice.
    if (form.getAttribute("method")?.toLowerCase() === "post") form.setAttribute("hx-sync", "this:drop");
  }
  for (const link of findAll('a[href^="?"]', body)) {
    link.setAttribute("href", url.pathname + link.getAttribute("href"));
  }
  for (const link of findAll("a[download]", body)) link.setAttribute("hx-boost", "false");
}

/** Moves the fragment's stylesheets to the head, once, so that it never shows unstyled. */
async function adoptStylesheets() {
  const loads = findAll("link[rel=stylesheet]", body).map((link) => {
    const href = link.getAttribute("href");
    link.remove();
    if (findAll("link", document.head).some((known) => known.getAttribute("href") === href)) return null;
    return new Promise((done) => {
      const sheet = el("link", { rel: "stylesheet", href, onload: done });
      sheet.addEventListener("error", () => done(sheet.remove()));
      document.head.append(sheet);
    });
  });
  body.toggleAttribute("data-unstyled", loads.some(Boolean));
  await Promise.all(loads);
  body.removeAttribute("data-unstyled");
}

/** @param {string} hash */
function goToSection(hash) {
  const target = hash.length > 1 && body.querySelector(`#${CSS.escape(hash.slice(1))}`);
  if (!(target instanceof HTMLElement)) return;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

export function startDialog() {
  [dialog, body, problem] = [find("#dialog"), find("#dialog-body"), find("#dialog-problem")];
  listenToHtmx();

  delegate("click", "a[data-dialog]", (link, event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openDialog(/** @type {HTMLAnchorElement} */ (link).href);
  });

  document.addEventListener(
    "submit",
    (event) => {
      const form = /** @type {HTMLFormElement} */ (event.target);
      if (!("dialog" in form.dataset)) return;
      event.preventDefault();
      openDialog(form.action, new FormData(form));
    },
    true,
  );

  delegate("click", '#dialog a[href^="#"]', (link, event) => {
    event.preventDefault();
    goToSection(link.getAttribute("href") ?? "");
  });

  delegate("click", "#dialog [data-back]", () =>
    askBeforeLeaving(dialog, () => openDialog(trail[trail.length - 2].href)),
  );
  document.addEventListener("close-dialog", closeDialog);

  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    isWanted = false;
    body.replaceChildren();
    problem.hidden = true;
  });
}
