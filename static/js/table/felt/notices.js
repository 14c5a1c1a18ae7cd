/** Banners for whatever holds the table up: a pause, a knock, a claim, someone idle or without a seat. */

/** @import {Command, State} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { el, find } from "../../common/dom.js";
import { guardChanges, keyed } from "../draw.js";

/**
 * @typedef {[label: string, command: Command | "new here" | {type: "not now", peer: string}]} Action
 * @typedef {{text: string, actions: Action[]}} Notice
 */

/** @type {PartMaker} */
export function notices(table) {
  const shelf = find(".notices", table.root);
  let isNewHere = false;
  /** @type {Set<string>} The watchers whom the host does not want to deal in just now. */
  const passedOver = new Set();

  /** @param {Action[1]} command */
  function act(command) {
    if (command === "new here") {
      isNewHere = true;
      if (table.state?.may.sit) table.send({ type: "sit" });
    } else if (command.type === "not now") passedOver.add(command.peer);
    else return table.send(command);
    table.redraw();
  }

  /** @param {Notice} notice */
  function banner({ text, actions }) {
    const buttons = actions.map(([label, command], index) => {
      const isFirstChoice = index === 0 || (command !== "new here" && command.type === "claim");
      return el(
        "button",
        { class: isFirstChoice ? "button primary" : "button", onclick: () => act(command) },
        label,
      );
    });
    const isQuestion = actions.some(([, command]) => command === "new here" || command.type === "give_seat");
    return el(
      "div",
      {
        class:
          isQuestion || actions.length > 2 ? "banner many" : actions.length === 2 ? "banner two" : "banner",
      },
      el("p", {}, text),
      ...buttons,
    );
  }

  /** @param {State} state */
  function draw(state) {
    if (state.claimed !== null) isNewHere = true;
    const own = ownClaim(table, state, isNewHere);
    // Banners show in this order. The door comes before a pause, since a knocker can only wait and Resume is
    // also in the menu.
    const all = [
      ...own,
      ...atTheDoor(table, state),
      ...standstill(table, state, own.length > 0),
      ...idler(table, state),
      ...latecomer(table, state, passedOver),
    ];
    keyed(shelf, all, (notice) => JSON.stringify(notice), banner);
    guardChanges(shelf, all);
  }

  return { draw, tick: draw };
}

/** @type {(table: Table, state: State, isNewHere: boolean) => Notice[]} */
function ownClaim({ words: { gettext } }, { may, claimed, seats, host, you }, isNewHere) {
  if (claimed !== null) {
    const { name } = seats[claimed];
    const text =
      host === null || host === you || seats[host].away
        ? gettext("Nobody is here to confirm that you are %(name)s. The next player to come is asked.", {
            name,
          })
        : gettext("Waiting for %(host)s to confirm that you are %(name)s.", { host: seats[host].name, name });
    return [{ text, actions: [[gettext("Cancel"), { type: "claim", seat: null }]] }];
  }
  if (isNewHere || !may.is_asked || !may.claim) return [];
  /** @type {Action[]} */
  const guests = may.claim.map((seat) => [seats[seat].name, { type: "claim", seat }]);
  return [
    { text: gettext("Is one of these you?"), actions: [...guests, [gettext("No, I’m new"), "new here"]] },
  ];
}

/** @type {(table: Table, state: State, isClaiming: boolean) => Notice[]} */
function standstill({ words: { gettext }, view }, state, isClaiming) {
  /** @type {Notice[]} */
  const all = [];
  const own = state.seats[state.you ?? -1];
  if (state.paused_by !== null) {
    const name = state.paused_by_erased ? gettext("A former player") : state.paused_by;
    const text = gettext("Paused by %(name)s", { name });
    all.push({ text, actions: state.may.pause ? [[gettext("Resume"), { type: "pause", on: false }]] : [] });
  } else if (state.waiting && !isClaiming) {
    const text = state.seats.some(({ on_break }) => on_break)
      ? gettext("The game waits while everyone is on a break or away.")
      : gettext("Waiting for a player to come back.");
    all.push({ text, actions: [] });
  }
  if (own?.lent && !(own.on_break && view === "play")) {
    all.push({
      text: own.on_break ? gettext("You’re taking a break.") : gettext("A robot is playing for you."),
      actions: [[gettext("I’m back"), { type: "back" }]],
    });
  }
  return all;
}

/** @type {(table: Table, state: State) => Notice[]} */
function atTheDoor({ words: { gettext } }, { knocks, claims, seats, may, members }) {
  /** @type {(name: string, peer: string, member: string | null) => Action[]} */
  const recognise = (name, peer, member) =>
    member && may.organise
      ? [[gettext("That’s %(name)s", { name }), { type: "admit", peer, as: member }]]
      : [];
  /** @type {Notice[]} */
  const knocking = knocks
    .filter(({ peer }) => !claims.some((claim) => claim.peer === peer))
    .map(({ name, peer, wants_seat, member }) => ({
      text: wants_seat ? gettext("%(name)s is knocking.", { name }) : gettext("A TV is knocking."),
      actions: [
        ...recognise(name, peer, member),
        [gettext("Let in"), { type: "admit", peer }],
        ...(may.organise && wants_seat && !member
          ? [/** @type {Action} */ ([gettext("Let in as a member"), { type: "make_member", peer }])]
          : []),
        [gettext("Turn away"), { type: "remove", peer }],
      ],
    }));
  /** @type {Notice[]} */
  const claiming = claims.map(({ name, peer, seat, member }) => ({
    text:
      name === seats[seat].name
        ? gettext("Somebody on another device says that they are %(name)s.", { name })
        : gettext("%(newcomer)s says that they are %(name)s, on another device.", {
            newcomer: name,
            name: seats[seat].name,
          }),
    actions: [
      // A member who claims another's seat is only lending their phone.
      ...(members.includes(peer) ? [] : recognise(seats[seat].name, peer, member)),
      [member ? gettext("Lend the seat") : gettext("Give seat"), { type: "give_seat", seat, peer }],
      [gettext("No"), { type: "refuse_claim", peer }],
    ],
  }));
  return [...knocking, ...claiming];
}

/** @type {(table: Table, state: State, passedOver: Set<string>) => Notice[]} */
function latecomer({ words: { gettext } }, { watchers, seats, claims, may }, passedOver) {
  // A watcher can take a robot's seat without anyone's help.
  if (!may.add_seat || claims.length || seats.some(({ kind }) => kind === "robot")) return [];
  return watchers
    .filter(({ peer, sits_out }) => may.add_seat?.includes(peer) && !sits_out && !passedOver.has(peer))
    .slice(0, 1)
    .map(({ name, peer }) => ({
      text: gettext("%(name)s has no seat.", { name }),
      actions: [
        [gettext("Deal them in"), { type: "add_seat", peer }],
        [gettext("Not now"), { type: "not now", peer }],
      ],
    }));
}

/** @type {(table: Table, state: State) => Notice[]} */
function idler({ words: { gettext }, elapsed }, { turn, seats, may }) {
  if (turn === null || elapsed() < (may.nudge_in ?? Infinity)) return [];
  const { name, away } = seats[turn];
  /** @type {Action[]} A nudge would not reach someone who is away. */
  const actions = away ? [] : [[gettext("Nudge"), { type: "nudge" }]];
  if (elapsed() >= (may.lend_in ?? Infinity))
    actions.push([gettext("Let a robot play"), { type: "lend", seat: turn }]);
  const text = away
    ? gettext("Waiting for %(name)s to come back.", { name })
    : gettext("Still %(name)s’s turn.", { name });
  return [{ text, actions }];
}
