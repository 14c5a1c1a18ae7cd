/** Measures the room for seats and cards, and only when the table's size or shape has changed. */

/** @import {State} from "./frames.js" */
/** @import {Settings, Table} from "./mount.js" */
/** @import {Box} from "./draw.js" */
import { find, findAll } from "../common/dom.js";
import { look } from "../common/prefs.js";
import { setAttributes, setClasses, setVariables } from "./draw.js";
import { grid, ring, row } from "./felt/seating.js";

const BOTTOM_ROW = 68;
/** A phone on its side has only a strip for the seats. */
const LOWEST_STAGE = 220;
const NARROW_SHEET = 386;
/** The least felt, in pixels, that holds eight seats, a full hand and the reactions too. */
const FELT_FOR_REACTIONS = { upright: { width: 320, height: 580 }, sideways: { width: 770, height: 350 } };

/**
 * @typedef {object} Room
 * @property {Box[]} seats by seat, from the felt's corner
 * @property {Box | null} centre
 * @property {Box} stage what an enlarged face may cover
 * @property {{width: number, height: number, rows: number}} hand
 */

/**
 * @param {HTMLElement} root
 * @param {() => void} resized
 * @param {AbortSignal} signal
 */
export function layoutOf(root, resized, signal) {
  const boxes = findAll(".felt, .arena, .hand-place", root);
  /** @type {Room} */
  const empty = {
    seats: [],
    centre: null,
    stage: { x: 0, y: 0, width: 0, height: 0 },
    hand: { width: 0, height: 0, rows: 1 },
  };
  let room = empty;
  let measuredFor = "";
  let size = "";
  const sizeNow = () => boxes.map((box) => `${box.offsetWidth} ${box.offsetHeight}`).join();

  function measureAgain() {
    measuredFor = "";
    resized();
  }
  const observer = new ResizeObserver(() => sizeNow() !== size && measureAgain());
  document.addEventListener("look", measureAgain, { signal });
  for (const box of boxes) observer.observe(box);
  signal.addEventListener("abort", () => observer.disconnect());

  /** @type {(state: State, view: Table["view"], settings: Settings) => Room} */
  function roomFor(state, view, { cardScale, videoScale, reactions }) {
    const { you, seats, options } = state;
    const faces = facesAt(state);
    const isGuest = view === "lobby" && !state.may.configure;
    const shape = [view, you, faces, isGuest, options.layout, cardScale, videoScale, reactions].join();
    if (shape === measuredFor) return room;
    measuredFor = shape;
    // The stylesheet chooses a grid from these, and the grid's empty boxes say where things go.
    setAttributes(root, { "data-view": view, "data-layout": options.layout });
    setClasses(root, {
      seated: you !== null,
      crowded: seats.length > 4,
      company: faces.filter(Boolean).length > 1,
      guest: isGuest,
    });
    setVariables(root, { "--card-scale": cardScale, "--video-scale": videoScale });
    setClasses(root, { "reactions-out": reactions && hasRoomForReactions(root, view) });
    size = sizeNow();
    room = measure(root, state, view, videoScale);
    const sheetWidth = find(".standings", root).offsetWidth;
    const arenaFoot = boxes[0].offsetTop + boxes[1].offsetTop + boxes[1].offsetHeight;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    setVariables(find(".shelf", root), { "--arena-foot": `${arenaFoot}px` });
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
 * @param {Table["view"]} view
 * @param {number} scale
 * @returns {Room}
 */
function measure(root, state, view, scale) {
  const { you, seats, options } = state;
  const inPlay = view === "play";
  const arena = find(".arena", root);
  const area = boxOf(arena);
  const hasOwnPlace = inPlay && you !== null && !look.large;
  // Alone with robots, your own face would fill the results, and dwarf a robot that has won.
  const areEqual = view === "results" && !root.classList.contains("company");
  const faces = facesAt(state).map((isPerson) => isPerson || areEqual);
  const facesFromYou = faces.map((_, at) => faces[(at + (you ?? 0)) % faces.length]);
  const space = {
    width: area.width,
    height: area.height,
    faces: facesFromYou.slice(Number(hasOwnPlace)),
    atFoot: !inPlay,
    shape: inPlay && options.layout !== "none" ? 1 : 0.74,
    scale,
    text: Number.parseFloat(getComputedStyle(arena).fontSize),
  };
  const seating = variable(arena, "--seating");
  const round = seating === "ring" ? ring(space) : null;
  const inArena = (/** @type {Box} */ box) => ({ ...box, x: box.x + area.x, y: box.y + area.y });
  const arrange = { row, list: look.large?.list }[seating] ?? grid;
  const fromYou = (round?.seats ?? arrange(space)).map(inArena);
  if (hasOwnPlace) fromYou.unshift(boxOf(find(".own-place", root)));
  const stageHeight = inPlay
    ? Math.max(area.height, LOWEST_STAGE)
    : find(".felt", root).offsetHeight - area.y - BOTTOM_ROW;
  const hand = root.querySelector(".hand");
  return {
    seats: seats.map((_, seat) => fromYou[(seat - (you ?? 0) + seats.length) % seats.length]),
    centre: seating === "grid" ? null : round ? inArena(round.centre) : boxOf(find(".centre-place", root)),
    stage: { ...area, height: stageHeight },
    hand: {
      width: hand?.clientWidth ?? 0,
      height: hand?.clientHeight ?? 0,
      rows: hand ? Number(variable(hand, "--rows")) : 1,
    },
  };
}

/**
 * Decided here, and not when their script comes, so that the seats do not move a second after a page loads.
 * @type {(root: HTMLElement, view: Table["view"]) => boolean}
 */
function hasRoomForReactions(root, view) {
  if (view === "lobby" || look.large || !root.classList.contains("company")) return false;
  const { clientWidth: width, clientHeight: height } = find(".felt", root);
  const least = width > height ? FELT_FOR_REACTIONS.sideways : FELT_FOR_REACTIONS.upright;
  // The results scroll, so they can spare the row even under a banner.
  return width >= least.width && height >= least.height * (view === "play" ? 1 : 0.85);
}

/** @param {State} state */
const facesAt = ({ seats }) => seats.map(({ kind }) => kind === "person");

/** @type {(element: Element, name: string) => string} */
const variable = (element, name) => getComputedStyle(element).getPropertyValue(name).trim();

/** @param {HTMLElement} element */
function boxOf({ offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height }) {
  return { x, y, width, height };
}
