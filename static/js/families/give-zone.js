/** Gives a kept table that has no time zone yet the zone of its organiser's browser. */

import { whenShown } from "../common/elements.js";

whenShown("give-zone", ({ dataset: { address = "", token = "" } }) => {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const body = new URLSearchParams({ zone: timeZone, csrfmiddlewaretoken: token });
  // After a failure, the next page asks again.
  fetch(address, { method: "POST", body, keepalive: true }).catch(() => {});
});
