/** Move to another device: the link, and its QR code. */

/** @import {MoveLinkMade} from "../frames.js" */
/** @import {PartMaker} from "../mount.js" */
/** @import {Connection} from "./connection.js" */
import { find } from "../../common/dom.js";
import { gettext, ngettext } from "../../common/words.js";

/** @type {(connection: Connection) => PartMaker} */
export const moveLink =
  (connection) =>
  ({ root, send }) => {
    /** @type {HTMLDialogElement} */
    const dialog = find("#move", root);
    const [status, link, again] = [".move-status", ".move-link", ".primary"].map((name) =>
      find(name, dialog),
    );
    let timer = 0;

    /** @type {(text: string, stage: "waiting" | "ready" | "failed") => void} */
    function show(text, stage) {
      clearTimeout(timer);
      [status.textContent, link.hidden, again.hidden] = [text, stage !== "ready", stage !== "failed"];
    }

    const noConnection = () =>
      show(gettext("There is no connection to the table. Try again in a moment."), "failed");

    function request() {
      if (send({ type: "move_link" })) show(gettext("Making a link…"), "waiting");
      else noConnection();
    }

    find("#move-seat", root).addEventListener("click", () => {
      /** @type {HTMLDialogElement} */ (find("#people", root)).close();
      dialog.showModal();
      request();
    });
    again.addEventListener("click", request);
    connection.on("lost", () => link.hidden && noConnection());

    /** @param {MoveLinkMade} made */
    function showLink({ url, qr, seconds }) {
      const text = ngettext(
        "Scan this with the other device, or open the link there. It works once, for %(count)s minute. Whoever has it can take your seat.",
        "Scan this with the other device, or open the link there. It works once, for %(count)s minutes. Whoever has it can take your seat.",
        Math.round(seconds / 60),
      );
      show(text, "ready");
      find("img", link).setAttribute("src", qr);
      /** @type {HTMLInputElement} */ (find("input", link)).value = url;
      timer = setTimeout(() => show(gettext("That link is too old now."), "failed"), seconds * 1000);
    }

    return {
      hear(frame) {
        if (frame.type === "move_link") showLink(frame);
        else if (frame.type === "error" && frame.about === "move_link") show(frame.message, "failed");
      },
    };
  };
