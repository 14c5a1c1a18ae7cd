/** The load generator. It reads one order a line, as JSON, and answers each with a line when it is done. */
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { DIALECTS } from "./dialects.js";
import { Table } from "./table.js";

const MOVES_IN_A_ROUND = 68;
const WARM_UP_MOVES = 3000;
const OPENING_AT_ONCE = 16;
const WARMING_AT_ONCE = 250;

const { dialect, ports, scattered } = JSON.parse(process.argv[2]);
const tally = { delays: [], frames: 0, bytes: 0 };
let tables = [];

function openTable(index) {
  const portOf = (seat) => ports[(scattered ? seat : index) % ports.length];
  return new Table(DIALECTS[dialect], tally).open(portOf);
}

async function forEachTable(count, atOnce, work) {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
}

/** A table moves on a fixed beat. If it is late for a beat, the wait counts towards that move's delay. */
async function playOnBeat(index, { start, end, interval, lifetime }) {
  const share = index / tables.length;
  let leavesAt = lifetime ? start + share * lifetime * 1000 : end;
  for (let due = start + share * interval * 1000; due < end; due += interval * 1000) {
    const early = due - performance.now();
    if (early > 0) await sleep(early);
    if (due < leavesAt) await tables[index].move(early > 0 ? performance.now() : due);
    else {
      tables[index].close();
      tables[index] = await openTable(index);
      leavesAt += lifetime * 1000;
    }
  }
}

const ORDERS = {
  async seat({ count }) {
    for (const table of tables) table.close();
    tables = [];
    await forEachTable(count, OPENING_AT_ONCE, async (index) => {
      tables[index] = await openTable(index);
    });
  },

  /** Spreads the tables through a round, so that any stretch of play has its share of rounds ending. */
  async warm() {
    const least = Math.max(0, WARM_UP_MOVES / tables.length - MOVES_IN_A_ROUND / 2);
    await forEachTable(tables.length, WARMING_AT_ONCE, async (index) => {
      const moves = least + ((index * 29) % MOVES_IN_A_ROUND);
      for (let made = 0; made < moves; made++) await tables[index].move();
    });
  },

  async pace({ seconds, interval, lifetime }) {
    const start = performance.now();
    const beat = { start, end: start + seconds * 1000, interval, lifetime };
    await Promise.all(tables.map((_, index) => playOnBeat(index, beat)));
  },

  async race({ seconds }) {
    const end = performance.now() + seconds * 1000;
    await Promise.all(
      tables.map(async (table) => {
        while (performance.now() < end) await table.move();
      }),
    );
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { order, ...fields } = JSON.parse(line);
  Object.assign(tally, { delays: [], frames: 0, bytes: 0 });
  const start = performance.now();
  await ORDERS[order](fields);
  const delays = Float64Array.from(tally.delays).sort();
  const percentile = (share) => delays[Math.ceil(share * delays.length) - 1] ?? 0;
  const answer = {
    moves: delays.length,
    seconds: (performance.now() - start) / 1000,
    p50: percentile(0.5),
    p99: percentile(0.99),
    frame_bytes: tally.bytes / (tally.frames || 1),
  };
  console.log(JSON.stringify(answer));
}
process.exit();
