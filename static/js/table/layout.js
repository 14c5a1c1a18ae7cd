/** The one place that reads the layout. It does so only when the table's size or shape has changed. */

/** @import {State} from "./frames.js" */
/** @import {Settings, Table} from "./mount.js" */
/** @import {Box} from "./draw.js" */
import { find } from "../common/dom.js";
import { setAttributes, setClasses, setVariables } from "./draw.js";
import { grid, ring, row } from "./felt/seating.js";

const NARROW_SHEET = 410;

/**
 * @typedef {object} Room
 * @property {Box[]} seats by seat, from the felt's corner
 * @property {Box | null} centre
 * @property {{width: number, height: number, rows: number}} hand
 */

/**
 * @param {HTMLElement} root
 * @param {() => void} resized
 * @param {AbortSignal} signal
 */
export function layoutOf(root, resized, signal) {
  const boxes = [".felt", ".arena"].map((name) => find(name, root));
  /** @type {Room} */
  const empty = { seats: [], centre: null, hand: { width: 0, height: 0, rows: 1 } };
  let room = empty;
  let measuredFor = "";
  let size = "";
  const sizeNow = () => boxes.map((box) => `${box.offsetWidth} ${box.offsetHeight}`).join();

  const observer = new ResizeObserver(() => {
    if (sizeNow() === size) return;
    measuredFor = "";
    resized();
  });
  for (const box of boxes) observer.observe(box);
  signal.addEventListener("abort", () => observer.disconnect());

  /** @type {(state: State, view: Table["view"], settings: Settings) => Room} */
  function roomFor(state, view, { cardScale, videoScale }) {
    const { you, seats, options } = state;
    const shape = [view, you, seats.length, options.layout, cardScale, videoScale].join();
    if (shape === measuredFor) return room;
    measuredFor = shape;
    // The stylesheet chooses a grid from these, and the grid's empty boxes say where things go.
    setAttributes(root, { "data-view": view, "data-layout": options.layout });
    setClasses(root, { seated: you !== null, crowded: seats.length > 4 });
    setVariables(root, { "--card-scale": cardScale, "--video-scale": videoScale });
    size = sizeNow();
    room = measure(root, state, view === "play", videoScale);
    const sheetWidth = find(".sheet.in-results", root).offsetWidth;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    setClasses(root, {
      "no-centre": !room.centre,
      "narrow-sheet": sheetWidth < NARROW_SHEET * rem,
      "large-text": rem > 1.2,
    });
    return room;
  }

  return { empty, roomFor };
}

/**
 * @param {HTMLElement} root
 * @param {State} state
 * @param {boolean} inPlay
 * @param {number} scale
 * @returns {Room}
 */
function measure(root, { you, seats, options }, inPlay, scale) {
  const arena = find(".arena", root);
  const area = boxOf(arena);
  const hasOwnPlace = inPlay && you !== null;
  const space = {
    width: area.width,
    height: area.height,
    count: seats.length - Number(hasOwnPlace),
    atFoot: !inPlay,
    shape: inPlay && options.layout !== "none" ? 1 : 0.74,
    scale,
  };
  const seating = variable(arena, "--seating");
  const round = seating === "ring" ? ring(space) : null;
  const inArena = (/** @type {Box} */ box) => ({ ...box, x: box.x + area.x, y: box.y + area.y });
  const fromYou = (round?.seats ?? (seating === "row" ? row(space) : grid(space))).map(inArena);
  if (hasOwnPlace) fromYou.unshift(boxOf(find(".own-place", root)));
  const hand = root.querySelector(".hand");
  return {
    seats: seats.map((_, seat) => fromYou[(seat - (you ?? 0) + seats.length) % seats.length]),
    centre: seating === "grid" ? null : round ? inArena(round.centre) : boxOf(find(".centre-place", root)),
    hand: {
      width: hand?.clientWidth ?? 0,
      height: hand?.clientHeight ?? 0,
      rows: hand ? Number(variable(hand, "--rows")) : 1,
    },
  };
}

/** @type {(element: Element, name: string) => string} */
const variable = (element, name) => getComputedStyle(element).getPropertyValue(name).trim();

/** @param {HTMLElement} element */
function boxOf({ offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height }) {
  return { x, y, width, height };
}
