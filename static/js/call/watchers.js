/** The strip of tiles for those who have no seat. A tap enlarges one, as it does a seat's. */

import { delegate, find, findAll } from "../common/dom.js";
import { closeOnEscape } from "../common/escape.js";
import { guard } from "../common/presses.js";
import { gettext } from "../common/words.js";
import { guardChanges, keyed, setAttributes, setText, whenChanged } from "../table/draw.js";
import { isMyTurn } from "../table/status.js";
import { copyOf } from "./tile.js";

/** @import {Connection} from "../table/live/connection.js" */
/** @import {Person} from "./people.js" */

export class Watchers {
  #strip = copyOf(".watchers");
  #surface;

  /**
   * @param {HTMLElement} surface
   * @param {Connection} connection
   */
  constructor(surface, connection) {
    this.#surface = surface;
    find(".felt", surface).before(this.#strip);
    delegate(
      "click",
      ".enlarge",
      (button) => this.#enlarge(button.matches("[aria-pressed=true]") ? null : button),
      surface,
    );
    closeOnEscape(
      () => this.#strip.querySelector(".enlarged") !== null,
      () => this.#enlarge(null),
    );
    let wasMyTurn = false;
    connection.on("state", (state) => {
      // An enlarged tile may cover the pile, so it shrinks when your turn begins.
      if (isMyTurn(state) && !wasMyTurn) this.#enlarge(null);
      wasMyTurn = isMyTurn(state);
    });
    let size = { width: 0, height: 0 };
    const felt = find(".felt", surface);
    new ResizeObserver(() => {
      const { offsetWidth: width, offsetHeight: height } = this.#strip;
      const hasComeOrGone = !width !== !size.width;
      const isColumn = (height || size.height) > (width || size.width);
      // A row moves only what is at the top of the felt. A column moves the hand too.
      if (hasComeOrGone) guard(...(isColumn ? [felt] : findAll(".seat, .centre, .sheet", felt)));
      size = { width, height };
    }).observe(this.#strip);
  }

  /** @param {Person[]} watchers */
  draw(watchers) {
    const strip = this.#strip;
    whenChanged(strip, watchers, () => {
      strip.hidden = !watchers.length;
      this.#surface.classList.toggle("has-watchers", !strip.hidden);
      keyed(
        strip,
        watchers,
        ({ peer }) => peer,
        () => copyOf(".watcher"),
        (tile, { peer, name, avatar }) => {
          tile.dataset.peer = peer;
          setAttributes(tile, { "aria-label": name });
          setAttributes(find("img", tile), { src: avatar });
          setText(find("bdi", tile), name);
          setAttributes(find(".enlarge", tile), { "aria-label": gettext("Enlarge %(name)s", { name }) });
        },
      );
      guardChanges(
        strip,
        watchers.map(({ peer }) => peer),
      );
    });
  }

  /** @param {string} peer */
  placeOf(peer) {
    return find(`[data-peer="${peer}"] .tile-media`, this.#strip);
  }

  /** @param {HTMLElement | null} pressed */
  #enlarge(pressed) {
    for (const tile of findAll(".watcher", this.#strip)) {
      const isEnlarged = tile.contains(pressed);
      tile.classList.toggle("enlarged", isEnlarged);
      setAttributes(find(".enlarge", tile), { "aria-pressed": String(isEnlarged) });
    }
  }
}
