/** Four players at one table. Only the one on turn parses a state; the others just note its arrival. */
import { randomBytes } from "node:crypto";

const SEATS = 4;
const HIGHEST_FIRST = "KQJ98765432AT";
const ON_TURN = Buffer.from('"legal":{');
const PLAYING = Buffer.from('"phase":"playing"');

/** The highest rank that fits, else a ten, else a face-down card, else whatever takes the pile. */
function choose({ legal, move, hand, seats, you }) {
  const cost = (play) => (play.takes ? 100 : 0) + HIGHEST_FIRST.indexOf(play.rank);
  const best = legal.plays.reduce((a, b) => (cost(b) < cost(a) ? b : a), legal.plays[0]);
  if (legal.flips.length && (!best || best.takes)) return { type: "flip", move, slot: legal.flips[0] };
  const table = [0, 1, 2, 3]
    .filter((slot) => seats[you].table[slot].up?.[0] === best.rank)
    .slice(0, best.most);
  const cards = hand.filter((card) => card[0] === best.rank).slice(0, best.most - table.length);
  return { type: "play", move, hand: cards, table };
}

export class Table {
  #dialect;
  #tally;
  #sockets = [];
  #turn = null;
  #pending = null;
  #whenFree = null;
  #answered = [];
  #closed = false;

  constructor(dialect, tally) {
    this.#dialect = dialect;
    this.#tally = tally;
  }

  /** Resolves when the cards are dealt. `portOf` says which process each seat calls. */
  async open(portOf) {
    const code = randomBytes(6).toString("hex").toUpperCase();
    for (let seat = 0; seat < SEATS; seat++) {
      const socket = this.#dialect.connect(portOf(seat), code, seat);
      this.#sockets.push(socket);
      socket.on("error", (error) => this.#fail(error.message));
      socket.on("close", (reason) => this.#fail(`a socket was closed with ${reason}`));
      await new Promise((joined) => {
        socket.on("message", (frame) => {
          if (!this.#dialect.read(socket, frame)) return;
          this.#receive(seat, frame);
          joined?.();
          joined = null;
        });
      });
    }
    await this.#free();
    return this;
  }

  /** Makes a move, and resolves when the next can be made. The delay is counted from `due`. */
  move(due = performance.now()) {
    const { seat, view } = this.#turn;
    this.#turn = null;
    this.#pending = { due, mark: Buffer.from(`"move":${view.move + 1},`), seenBy: 0 };
    this.#dialect.write(this.#sockets[seat], choose(view), view);
    return this.#free();
  }

  close() {
    this.#closed = true;
    for (const socket of this.#sockets) socket.close();
  }

  #free() {
    if (this.#turn && !this.#pending) return;
    return new Promise((resolve) => {
      this.#whenFree = resolve;
    });
  }

  #receive(seat, frame) {
    this.#tally.frames++;
    this.#tally.bytes += frame.length;
    const pending = this.#pending;
    if (pending && frame.includes(pending.mark)) {
      pending.seenBy |= 1 << seat;
      if (pending.seenBy === 2 ** SEATS - 1) {
        this.#tally.delays.push(performance.now() - pending.due);
        this.#pending = null;
      }
    }
    if (frame.includes(ON_TURN)) this.#turn = { seat, view: this.#dialect.view(frame) };
    else if (!frame.includes(PLAYING)) this.#moveOn(seat, this.#dialect.view(frame));
    if (this.#turn && !this.#pending) this.#whenFree?.();
  }

  /** Everyone is ready for the next round at once, and the host for the next game. */
  #moveOn(seat, view) {
    const moment = `${view.phase} ${view.move}`;
    if (this.#answered[seat] === moment) return;
    let message = null;
    if (view.phase === "round_over") message = { type: "ready", round: view.round };
    else if (seat > 0) return;
    else if (view.phase === "game_over") message = { type: "play_again", game: view.game };
    else if (view.seats.every(({ kind }) => kind === "person")) message = { type: "start" };
    else return;
    this.#answered[seat] = moment;
    this.#dialect.write(this.#sockets[seat], message, view);
  }

  /** A run with a refusal or a lost socket in it measures nothing. */
  #fail(reason) {
    if (!this.#closed) throw new Error(`The server failed a player: ${reason}`);
  }
}
