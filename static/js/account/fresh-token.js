/** A sign-in or a reset in another tab changes the CSRF token, so a form takes it anew as it is sent. */

import { delegate } from "../common/dom.js";

delegate("submit", "form", (form) => {
  const field = form.querySelector("[name=csrfmiddlewaretoken]");
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && field instanceof HTMLInputElement) field.value = token;
});
