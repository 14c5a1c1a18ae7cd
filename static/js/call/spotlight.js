/**
 * Shows whoever is speaking at a size that can be recognised, when their tile is too small for that. It lies over
 * the table, so nothing moves: over your own tile during play, and otherwise over theirs.
 */

import { find } from "../common/dom.js";
import { guard } from "../common/presses.js";
import { gettext } from "../common/words.js";
import { setAttributes, setBox, setHidden, setText, whenChanged } from "../table/draw.js";
import { trackOf } from "./sound.js";
import { copyOf, pictureIn } from "./tile.js";

/** @import {Size} from "./quality.js" */
/** @import {Page, Tile} from "./tile.js" */

const WIDTH = 120;
const HEIGHT = { least: 68, most: 90 };
const MARGIN = 2;
/** It stays through a pause for breath. */
const LINGER_MS = 1500;

export class Spotlight {
  #root = copyOf(".spotlight");
  #video = pictureIn(this.#root);
  /** @type {Tile | undefined} */
  #speaker;
  /** @type {Size | null} */
  #size = null;
  #lastHeard = 0;
  #surface;
  #page;

  /**
   * @param {HTMLElement} surface
   * @param {Page} page
   */
  constructor(surface, page) {
    this.#surface = surface;
    this.#page = page;
    surface.append(this.#root);
    this.#root.onclick = () => {
      const tile = this.#speaker?.root.closest(".seat, .watcher");
      if (tile) find(".enlarge", tile).click();
    };
  }

  /** @param {Tile} tile */
  sizeFor(tile) {
    return tile === this.#speaker ? this.#size : null;
  }

  /** @param {Tile[]} tiles of the others who can be heard here */
  follow(tiles) {
    const [before, wasShown] = [this.#speaker, this.#size !== null];
    const held = tiles.find((tile) => tile === before);
    const speaking = held?.isSpeaking ? held : tiles.find((tile) => tile.isSpeaking);
    if (speaking) this.#lastHeard = performance.now();
    const speaker = speaking ?? (performance.now() < this.#lastHeard + LINGER_MS ? held : undefined);
    const isShown = speaker !== undefined && (speaker.size?.width ?? 0) < WIDTH;
    this.#speaker = speaker;
    this.#size = isShown ? this.#draw(speaker) : null;
    this.#page.speakers.attach(this.#video, isShown ? trackOf(speaker.video) : null);
    if (isShown === wasShown && (speaker === before || !isShown)) return;
    setHidden(this.#root, !isShown);
    guard(this.#root);
    this.#page.changed();
  }

  /** @param {Tile} speaker */
  #draw({ person, root }) {
    const own = this.#surface.querySelector("[data-view=play] .seat.own:not(.enlarged)");
    const ownBox = own?.getBoundingClientRect();
    const isOverOwn = ownBox !== undefined && ownBox.width > 0;
    const under = isOverOwn ? ownBox : root.getBoundingClientRect();
    const page = this.#surface.getBoundingClientRect();
    const top = find(isOverOwn ? ".felt" : ".stage", this.#surface).getBoundingClientRect().top - page.top;
    const isInPlay = this.#surface.matches("[data-view=play]");
    // During play there are cards just below each tile, so it grows little, and upward.
    const height = Math.max(under.height, isInPlay ? HEIGHT.least : HEIGHT.most);
    // A seat in Large and clear can be a long strip, which would crop the face.
    const width = isOverOwn ? Math.max(WIDTH, Math.min(under.width, 2 * height)) : WIDTH;
    const x = isOverOwn ? under.left - 2 * MARGIN : under.left + (under.width - width) / 2;
    const box = {
      x: Math.max(MARGIN, Math.min(x - page.left, page.width - width - MARGIN)),
      y: Math.max(top, Math.min(under.bottom - page.top, page.height) - height),
      width,
      height,
    };
    const points = (isOverOwn && own?.querySelector(".seat-score b")?.textContent) || "";
    whenChanged(this.#root, [box, person, points], () => {
      setBox(this.#root, box);
      setAttributes(find("img", this.#root), { src: person.avatar });
      setText(find("bdi", this.#root), person.name);
      setText(find(".own-points", this.#root), points && gettext("You: %(points)s", { points }));
    });
    return { width, height };
  }
}
