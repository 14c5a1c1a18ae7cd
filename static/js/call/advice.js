/** What to tell someone whose camera, microphone or connection does not work. */

import { openDialog } from "../common/dialog.js";
import { toast } from "../common/toast.js";

/**
 * @param {string} text
 * @returns {() => void} takes the advice away
 */
export function advise(text) {
  return toast(text, {
    action: { label: "Help", run: () => openDialog("/help/#help-troubles") },
    seconds: 20,
  });
}

/**
 * @param {string} device "camera" or "microphone"
 * @param {unknown} error what `getUserMedia` threw
 */
export function deviceAdvice(device, error) {
  if (!isSecureContext) {
    return `A ${device} works only at an https:// address. You can still see and hear.`;
  }
  const { name, message } = /** @type {Error} */ (error);
  if (name === "NotAllowedError" || name === "SecurityError") {
    return /system/i.test(message)
      ? `Your ${device} is blocked for this browser. Allow it in your device’s privacy settings.`
      : `Your ${device} is blocked. Tap the icon beside the web address to allow it.`;
  }
  if (isBusy(error)) return `Your ${device} is busy. Close the other app that is using it.`;
  if (isMissing(error)) return `No ${device} was found. Check that it is plugged in.`;
  return `This browser cannot use your ${device}. Try Chrome, Edge, Firefox or Safari.`;
}

/** @param {any} error */
export const isBusy = (error) => ["NotReadableError", "AbortError"].includes(error.name);

/** @param {any} error */
export const isMissing = (error) => ["NotFoundError", "OverconstrainedError"].includes(error.name);

/** @param {string[]} names */
export function connectionAdvice(names) {
  const who = new Intl.ListFormat("en").format(names);
  return `Video cannot get through to ${who}. Play on, or try another network.`;
}

export const NO_CALLS = "This browser cannot show the others’ video. Try Chrome, Edge, Firefox or Safari.";
