/** What to tell someone whose camera, microphone or connection does not work. */

import { openDialog } from "../common/dialog.js";
import { toast } from "../common/toast.js";
import { gettext, listed } from "../common/words.js";
import { MOST_SHARING } from "./people.js";

/**
 * @param {string} text
 * @returns {() => void} takes the advice away
 */
export function advise(text) {
  return toast(text, {
    action: { label: gettext("Help"), run: () => openDialog("/help/#help-troubles") },
    seconds: 20,
  });
}

/**
 * @param {"camera" | "microphone"} device
 * @param {unknown} error what `getUserMedia` threw
 */
export function deviceAdvice(device, error) {
  return (device === "camera" ? cameraAdvice() : microphoneAdvice())[troubleOf(error)];
}

/** @param {unknown} error */
function troubleOf(error) {
  if (!isSecureContext) return "insecure";
  const { name, message } = /** @type {Error} */ (error);
  if (name === "NotAllowedError" || name === "SecurityError")
    return /system/i.test(message) ? "system" : withoutPermission();
  return isBusy(error) ? "busy" : isMissing(error) ? "missing" : "unable";
}

/** Chooses advice for a denied permission. Installed apps and in-app browsers have no address bar. */
function withoutPermission() {
  if (matchMedia("(display-mode: standalone)").matches) return "installed";
  const agent = navigator.userAgent;
  const isWebView = /; wv\)|FBAN|FBAV|Instagram|Line\/|MicroMessenger|Snapchat/.test(agent);
  return isWebView || (/iPhone|iPad/.test(agent) && !agent.includes("Safari/")) ? "inApp" : "blocked";
}

const cameraAdvice = () => ({
  insecure: gettext("A camera works only at an https:// address. You can still see and hear."),
  system: gettext("Your camera is blocked for this browser. Allow it in your device’s privacy settings."),
  blocked: gettext("Your camera is blocked. Tap the icon beside the web address to allow it."),
  inApp: gettext("This app blocks your camera. Open the table in your browser instead, from the app’s menu."),
  installed: gettext(
    "Your camera is blocked. Close Swipe fully and open it again, or allow it in your device’s settings.",
  ),
  busy: gettext("Your camera is busy. Close the other app that is using it."),
  missing: gettext("No camera was found. Check that it is plugged in."),
  unable: gettext("This browser cannot use your camera. Try Chrome, Edge, Firefox or Safari."),
});

const microphoneAdvice = () => ({
  insecure: gettext("A microphone works only at an https:// address. You can still see and hear."),
  system: gettext("Your microphone is blocked for this browser. Allow it in your device’s privacy settings."),
  blocked: gettext("Your microphone is blocked. Tap the icon beside the web address to allow it."),
  inApp: gettext(
    "This app blocks your microphone. Open the table in your browser instead, from the app’s menu.",
  ),
  installed: gettext(
    "Your microphone is blocked. Close Swipe fully and open it again, or allow it in your device’s settings.",
  ),
  busy: gettext("Your microphone is busy. Close the other app that is using it."),
  missing: gettext("No microphone was found. Check that it is plugged in."),
  unable: gettext("This browser cannot use your microphone. Try Chrome, Edge, Firefox or Safari."),
});

/** @param {any} error */
export const isBusy = (error) => ["NotReadableError", "AbortError"].includes(error.name);

/** @param {any} error */
export const isMissing = (error) => ["NotFoundError", "OverconstrainedError"].includes(error.name);

/** @param {string[]} names */
export function connectionAdvice(names) {
  return gettext("Video cannot get through to %(names)s. Play on, or try another network.", {
    names: listed(names),
  });
}

export const noRoomToShare = () =>
  gettext(
    "%(most)s people have a camera or microphone on, which is all that fits. You still see and hear them.",
    { most: MOST_SHARING },
  );

export const noCalls = () =>
  gettext("This browser cannot show the others’ video. Try Chrome, Edge, Firefox or Safari.");
