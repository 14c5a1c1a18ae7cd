/** The Players dialog: who is here, and the host's powers over the table. */

import { ask } from "../../common/ask.js";
/** @import {Command, Seat, State, Watcher} from "../frames.js" */
/** @import {PartMaker, Table} from "../mount.js" */
import { el, find } from "../../common/dom.js";
import { guard } from "../../common/presses.js";
import { refuse } from "../../common/toast.js";
import { gettext } from "../../common/words.js";
import { nameElement, rebuild } from "../draw.js";
import { badge } from "../felt/seats.js";

/** @type {PartMaker} */
export function people(table) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#people", table.root);
  /** @type {HTMLInputElement} */
  const lock = find("#lock", dialog);
  lock.addEventListener("change", () => table.send({ type: "lock", on: lock.checked }) || table.redraw());
  find("#add-player", dialog).addEventListener("click", () => dialog.close());
  /** @type {Element | null} The list is built anew whenever it changes. */
  let listed = null;
  return {
    draw(state) {
      if (!dialog.open) return;
      const { may, watchers, knocks, claims } = state;
      [lock.checked, lock.disabled] = [state.locked, !may.host];
      /** @type {HTMLElement} */ (lock.parentElement).hidden = state.kept !== null;
      find("#move-seat", dialog).hidden = !may.move_link;
      const seats = state.seats.map(({ name, avatar, peer, away, covered, on_break, beside }) => [
        name,
        avatar,
        peer,
        away,
        covered,
        on_break,
        beside,
      ]);
      const facts = [
        seats,
        watchers,
        knocks,
        claims,
        state.host,
        state.you,
        may.claim,
        may.give_seat,
        may.add_seat,
        state.peer,
        state.members,
        state.organisers,
      ];
      rebuild(find("#people-list", dialog), facts, () => [
        ...knocks.map((knock) => knockLine(table, state, knock)),
        ...state.seats.flatMap((seat, index) =>
          seat.peer || seat.kind === "robot" ? [seatLine(table, state, index)] : [],
        ),
        ...watchers.map((watcher) => watcherLine(table, state, watcher)),
      ]);
    },
    receive() {
      listed = dialog.querySelector("li");
    },
    shown() {
      if (dialog.querySelector("li") !== listed) guard(dialog);
    },
  };
}

/** @type {(table: Table, state: State, knock: Watcher) => HTMLElement} */
function knockLine(table, state, knock) {
  const { name, peer } = knock;
  return line(
    knock,
    [gettext("Knocking")],
    [
      button(gettext("Let in"), gettext("Let in: %(name)s", { name }), () =>
        table.send({ type: "admit", peer }),
      ),
      ...(knock.wants_seat ? memberButton(table, state, knock) : []),
      button(gettext("Turn away"), gettext("Turn away: %(name)s", { name }), () =>
        table.send({ type: "remove", peer }),
      ),
    ],
  );
}

/** @type {(table: Table, state: State, watcher: Watcher) => HTMLElement} */
function watcherLine(table, state, watcher) {
  const { name, peer } = watcher;
  if (!watcher.wants_seat) {
    const controls = state.may.host ? [removeButton(table, watcher)] : [];
    return line(watcher, [gettext("A TV: it sees and hears the table")], controls);
  }
  const facts = [
    peer === state.peer && gettext("You"),
    watcher.dealt_in ? gettext("In at the next deal") : gettext("Watching"),
  ];
  const dealIn = button(gettext("Deal them in"), gettext("Deal them in: %(name)s", { name }), () =>
    table.send({ type: "add_seat", peer }),
  );
  return line(watcher, facts, [
    ...switchButton(state, watcher),
    ...(state.may.add_seat?.includes(peer) ? [dealIn] : []),
    ...hostButtons(table, state, watcher),
  ]);
}

/**
 * For the other of a couple on this page. `couple.js` answers it.
 * @type {(state: State, who: Seat | Watcher) => HTMLElement[]}
 */
function switchButton(state, { name, peer, beside }) {
  const own = [...state.seats, ...state.watchers].find((each) => each.peer === state.peer);
  if (!peer || (beside !== state.peer && own?.beside !== peer)) return [];
  const attributes = { class: "button", "data-turn-to": peer };
  return [el("button", attributes, gettext("Switch to %(name)s", { name }))];
}

/** @type {(table: Table, state: State, index: number) => HTMLElement} */
function seatLine(table, state, index) {
  const seat = state.seats[index];
  const { name, peer } = seat;
  const facts = [
    index === state.you && gettext("You"),
    index === state.host && gettext("Host"),
    state.kept !== null && peer !== null && !state.members.includes(peer) && gettext("Visitor"),
    seat.on_break
      ? gettext("On a break")
      : seat.away && (seat.covered ? gettext("Away, a robot is playing") : gettext("Away")),
  ];
  const controls = switchButton(state, seat);
  if (state.may.claim?.includes(index)) controls.push(claimButton(table, state, index));
  if (state.may.host && peer && index !== state.you) {
    const makeHost = () => table.send({ type: "make_host", peer });
    if (!seat.away && (state.kept === null || state.organisers.includes(peer)))
      controls.push(button(gettext("Make host"), gettext("Make host: %(name)s", { name }), makeHost));
    controls.push(...hostButtons(table, state, { name, peer }));
    if (state.may.give_seat?.includes(index)) controls.push(...giveSeat(table, state, index));
  }
  return line(seat, facts, controls);
}

/** @type {(table: Table, state: State, seat: number) => HTMLElement} */
function claimButton(table, state, seat) {
  const { name } = state.seats[seat];
  const consequence =
    state.you === null || !state.may.is_asked
      ? gettext("This device plays %(name)s’s cards until they leave the table.", { name })
      : gettext("You get %(name)s’s cards and score, and give up the seat that you have now.", { name });
  return button(gettext("This is me"), gettext("This is me: %(name)s", { name }), async () => {
    if (!(await ask(gettext("Are you %(name)s?", { name }), consequence, gettext("This is me")))) return;
    /** @type {HTMLDialogElement} */ (find("#people", table.root)).close();
    table.send({ type: "claim", seat });
  });
}

/**
 * The Give seat control. It offers only those who have no seat, or have asked for this one.
 * @type {(table: Table, state: State, seat: number) => HTMLElement[]}
 */
function giveSeat(table, state, seat) {
  const owner = state.seats[seat].name;
  const asking = state.claims.filter((claim) => claim.seat === seat);
  const seatless = [...state.watchers, ...state.knocks].filter(
    ({ peer, wants_seat }) => wants_seat && !asking.some((claim) => claim.peer === peer),
  );
  const takers = [...asking, ...seatless];
  if (takers.length === 0) return [];
  const options = takers.map(({ name, peer }) => el("option", { value: peer, translate: "no" }, name));
  const choice = el(
    "select",
    { "aria-label": gettext("Who gets %(name)s’s seat", { name: owner }) },
    ...options,
  );
  const give = () => {
    const { name, peer } = takers[choice.selectedIndex];
    const consequence = gettext("%(name)s takes over %(owner)s’s cards and score.", { name, owner });
    confirm(table, gettext("Give the seat to %(name)s?", { name }), consequence, gettext("Give seat"), {
      type: "give_seat",
      seat,
      peer,
    });
  };
  return [el("div", { class: "give-seat" }, button(gettext("Give seat to"), null, give), choice)];
}

/** @type {(table: Table, state: State, who: {name: string, peer: string}) => HTMLElement[]} */
function hostButtons(table, state, who) {
  const mayRemove = state.may.organise || (state.may.host && !state.members.includes(who.peer));
  return [...memberButton(table, state, who), ...(mayRemove ? [removeButton(table, who)] : [])];
}

/** @type {(table: Table, state: State, who: {name: string, peer: string}) => HTMLElement[]} */
function memberButton(table, { may, members }, { name, peer }) {
  if (!may.organise || members.includes(peer)) return [];
  const enrol = () => table.send({ type: "make_member", peer });
  return [
    button(gettext("Make member"), gettext("Make member: %(name)s", { name }), enrol),
    button(gettext("Already a member"), gettext("Already a member: %(name)s", { name }), (event) =>
      offerMembers(table, peer, /** @type {HTMLElement} */ (event.currentTarget)),
    ),
  ];
}

/**
 * Replaces the button with a list of members, for a member on a new device who typed another name.
 * @type {(table: Table, peer: string, pressed: HTMLElement) => Promise<void>}
 */
async function offerMembers(table, peer, pressed) {
  const answer = await fetch(`/api/tables/${table.state?.code}/`).catch(() => null);
  if (!answer?.ok)
    return void refuse(gettext("Swipe could not be reached. Check your connection and try again."));
  /** @type {{members: {id: string, name: string}[]}} */
  const { members } = await answer.json();
  const others = members.filter(({ id }) => id !== table.state?.player);
  if (others.length === 0) return void refuse(gettext("This table has no other members yet."));
  const options = others.map(({ id, name }) => el("option", { value: id, translate: "no" }, name));
  const choice = el("select", { "aria-label": gettext("Which member is this?") }, ...options);
  const recognise = button(gettext("That’s them"), null, () =>
    table.send({ type: "admit", peer, as: choice.value }),
  );
  pressed.replaceWith(el("div", { class: "give-seat" }, choice, recognise));
  choice.focus();
}

/** @type {(table: Table, who: {name: string, peer: string}) => HTMLElement} */
function removeButton(table, { name, peer }) {
  return button(gettext("Remove"), gettext("Remove: %(name)s", { name }), () =>
    confirm(
      table,
      gettext("Remove %(name)s?", { name }),
      gettext("They will have to knock to come back."),
      gettext("Remove"),
      { type: "remove", peer },
    ),
  );
}

/** @type {(table: Table, question: string, consequence: string, yes: string, command: Command) => Promise<void>} */
async function confirm(table, question, consequence, yes, command) {
  if (await ask(question, consequence, yes)) table.send(command);
}

/** @type {(label: string, name: string | null, onclick: (event: Event) => unknown) => HTMLElement} */
const button = (label, name, onclick) =>
  el("button", { class: "button", "aria-label": name, onclick }, label);

/** @type {(who: Seat | Watcher, facts: (string | false)[], controls: HTMLElement[]) => HTMLElement} */
function line(who, facts, controls) {
  const name = el("b", {}, nameElement(who.name), ...badge(who));
  return el(
    "li",
    { class: "row" },
    el("img", { class: "avatar", src: who.avatar, alt: "" }),
    el("div", { class: "person" }, name, el("span", { class: "hint" }, facts.filter(Boolean).join(" · "))),
    el("div", { class: "row" }, ...controls),
  );
}
