/** Gives everyone on the call a tile, and keeps it in their seat or among the watchers. */

import { find } from "../common/dom.js";
import { output } from "./output.js";
import { Spotlight } from "./spotlight.js";
import { copyOf, Tile } from "./tile.js";
import { Watchers } from "./watchers.js";

/** @import {Connection} from "../table/live/connection.js" */
/** @import {PeerCall} from "./peer-call.js" */
/** @import {Person} from "./people.js" */
/** @import {Page} from "./tile.js" */

const LISTEN_MS = 120;

export class Tiles {
  /** @type {Map<string, Tile>} by peer */
  #tiles = new Map();
  #listening = 0;
  #surface;
  #page;
  #watchers;
  #spotlight;

  /**
   * @param {HTMLElement} surface
   * @param {Connection} connection
   * @param {Page} page
   */
  constructor(surface, connection, page) {
    this.#surface = surface;
    this.#page = page;
    document.head.append(copyOf("link"));
    this.#watchers = new Watchers(surface, connection);
    this.#spotlight = new Spotlight(surface, page);
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) for (const tile of this.#tiles.values()) tile.resume();
    });
    const route = () => {
      for (const { audio } of this.#tiles.values()) output.route(audio);
    };
    output.addEventListener("change", route);
    navigator.mediaDevices?.addEventListener("devicechange", route);
  }

  /**
   * The largest size at which this person's picture can be seen, or null if it cannot.
   * @param {string} peer
   */
  sizeOf(peer) {
    const tile = this.#tiles.get(peer);
    return document.hidden || !tile ? null : (this.#spotlight.sizeFor(tile) ?? tile.size);
  }

  /** @param {{people: Person[], me?: Person, calls: Map<string, PeerCall>, inCall: boolean, anySound: boolean}} call */
  draw({ people, me, calls, inCall, anySound }) {
    this.#surface.classList.toggle("calling", inCall);
    // Until there is a call to be on, a TV's tile would only take room from the cards.
    const shown = people.filter(({ isTv }) => inCall || !isTv);
    const withTiles = shown.filter(({ peer }) => peer === me?.peer || calls.has(peer));
    for (const [peer, tile] of this.#tiles) {
      if (withTiles.some((person) => person.peer === peer)) continue;
      tile.remove();
      this.#tiles.delete(peer);
    }
    this.#watchers.draw(shown.filter(({ seat }) => seat === null));
    for (const person of withTiles) {
      const tile = this.#tiles.get(person.peer) ?? new Tile(person, this.#page);
      this.#tiles.set(person.peer, tile);
      const place =
        person.seat === null
          ? this.#watchers.placeOf(person.peer)
          : find(`.tile-media[data-seat="${person.seat}"]`, this.#surface);
      // Media plays on through a move, as long as it is back in the page within the same task.
      if (tile.root.parentElement !== place) place.append(tile.root);
      tile.show(person, calls.get(person.peer), inCall);
    }
    if (anySound) this.#listening ||= setInterval(() => this.#listen(), LISTEN_MS);
    else if (this.#listening) {
      clearInterval(this.#listening);
      this.#listening = 0;
      this.#spotlight.follow([]);
    }
  }

  #listen() {
    if (document.hidden) return;
    for (const tile of this.#tiles.values()) tile.listen();
    this.#spotlight.follow([...this.#tiles.values()].filter(({ call, audio }) => call && !audio.muted));
  }
}
