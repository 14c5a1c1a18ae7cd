/** Loads htmx when it is first needed: most visits to a table never open a dialog. */

import { el, find } from "./dom.js";

/**
 * @typedef {object} Htmx
 * @property {Record<string, unknown>} config
 * @property {(verb: string, url: string, context: object) => Promise<void>} ajax
 * @property {(element: Element) => void} process
 */

const CONFIG = {
  // The content security policy allows neither eval nor inline scripts and styles.
  allowEval: false,
  allowScriptTags: false,
  includeIndicatorStyles: false,
  attributesToSettle: [],
  // The address and title belong to the page beneath the dialog.
  historyEnabled: false,
  ignoreTitle: true,
  scrollIntoViewOnBoost: false,
  defaultSettleDelay: 0,
  timeout: 20_000,
};

/** @type {Promise<Htmx> | undefined} */
let loading;

export function loadHtmx() {
  document.addEventListener("htmx:configRequest", addCsrfToken);
  loading ??= new Promise((resolve, reject) => {
    const config = el("meta", { name: "htmx-config", content: JSON.stringify(CONFIG) });
    const script = el("script", {
      src: find("#dialog").dataset.htmx,
      onload: () => resolve(/** @type {any} */ (window).htmx),
      onerror: () => {
        loading = undefined;
        reject(new Error("htmx did not load"));
      },
    });
    document.head.append(config, script);
  });
  return loading;
}

/** Read at each request, since signing in from another tab changes it. */
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

/** @param {Event} event */
function addCsrfToken(event) {
  const { headers, parameters, verb } = /** @type {CustomEvent} */ (event).detail;
  if (verb === "get" || !csrfToken()) return;
  headers["X-CSRFToken"] = csrfToken();
  delete parameters.csrfmiddlewaretoken;
}
