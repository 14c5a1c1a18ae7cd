/** Writes a time by the reader's clock, and in their language. */

import { whenShown } from "../common/elements.js";
import { capitalised, locale } from "../common/words.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const FORMATS = {
  time: { weekday: "long", month: "long", day: "numeric", hour: "numeric", minute: "2-digit" },
  date: { year: "numeric", month: "long", day: "numeric" },
};

whenShown("local-time", (element) => {
  const at = new Date(element.getAttribute("datetime") ?? "");
  const written = at.toLocaleString(locale(), FORMATS[element.getAttribute("shown") ?? "time"]);
  // No line may break between the minutes and "p.m.".
  const text = written.replace(/(:\d\d) /, "$1\u00a0");
  element.textContent = element.previousSibling ? text : capitalised(text);
});
