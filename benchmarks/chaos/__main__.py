"""Twenty tables play flat out while the app, Redis and PostgreSQL are killed at random."""

import argparse
import asyncio
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.speed import report

from . import audit, count
from .guests import Guest
from .pages import Pages
from .site import Site, running
from .tables import Table
from .weeks import Week

TABLES = 20
WEEKS = 3
KILLS_A_STORM = 25
SECONDS_TO_MOVE = 60
SECONDS_TO_FINISH = 300


async def still_waiting(checks: dict[str, Callable[[], bool]], seconds: float) -> set[str]:
    deadline = time.monotonic() + seconds
    while True:
        waiting = {name for name, check in checks.items() if not check()}
        if not waiting or time.monotonic() > deadline:
            return waiting
        await asyncio.sleep(0.2)


def moves_on(table: Table) -> Callable[[], bool]:
    """Three more moves, since one or two may have been on their way."""
    before = table.ledger.move
    return lambda: table.ledger.move >= before + 3


def week_moves_on(week: Week) -> Callable[[], bool]:
    before = week.moves
    return lambda: week.is_done or week.moves > before


async def play(
    pages: Pages, tables: list[Table], weeks: list[Week], guests: list[Guest], kills: int
) -> set[str]:
    """Returns what got stuck. The next kill might free a stuck table, so a calm follows each storm."""
    site, loop, threads = pages.site, asyncio.get_running_loop(), ThreadPoolExecutor(len(weeks) + len(guests))
    playing: dict[str, asyncio.Future[None]] = {
        **{table.code: asyncio.create_task(table.play()) for table in tables},
        **{f"{week.table.code}'s week": loop.run_in_executor(threads, week.play) for week in weeks},
    }
    changing = {f"{each.table.code}'s guest": loop.run_in_executor(threads, each.change) for each in guests}
    everything = playing | changing
    stuck: set[str] = set()
    try:
        while site.kills.total() < kills:
            await asyncio.to_thread(site.storm, min(kills, site.kills.total() + KILLS_A_STORM))
            checks = [*map(moves_on, tables), *map(week_moves_on, weeks)]
            stuck |= await still_waiting(dict(zip(playing, checks, strict=True)), SECONDS_TO_MOVE)
            for each in everything.values():
                if each.done():
                    each.result()
            moves = sum(table.ledger.move for table in tables)
            progress = f"{site.kills.total()} kills, {moves:,} moves, stuck: {sorted(stuck) or 'none'}"
            print(time.strftime("%X"), progress, file=sys.stderr, flush=True)
        for table in tables:
            table.is_last_game = True
        stuck |= await still_waiting(
            {name: each.done for name, each in everything.items()}, SECONDS_TO_FINISH
        )
        for each in everything.values():
            if each.done():
                each.result()
    finally:
        site.calm()
        pages.is_given_up = True
    return stuck


def run(site: Site, kills: int) -> bool:
    tables = [Table(site, number) for number in range(TABLES)]
    pages = Pages(site)
    weeks = [Week(table, pages) for table in [table for table in tables if table.is_kept][:WEEKS]]
    with_guests = [table for table in tables if table.has_guest]
    guests = [Guest(table, pages, signs_up=at % 3 > 0) for at, table in enumerate(with_guests)]
    began = time.monotonic()
    stuck = asyncio.run(play(pages, tables, weeks, guests, kills))
    minutes = (time.monotonic() - began) / 60

    lost = sum(map(audit.moves_lost, tables)) + sum(map(audit.week_moves_lost, weeks))
    compared = list(audit.comparisons(tables, weeks))
    differing = [each for each in compared if each[1] != each[2]]
    for what, ours, theirs in differing:
        print(f"{what}: counted {ours}, but the site says {theirs}", file=sys.stderr)

    ledgers = [table.ledger for table in tables]
    unanswered = sum([*(each.unanswered for each in ledgers), *(w.unanswered for w in weeks)], Counter[str]())
    rows = {
        "Minutes of play": round(minutes, 1),
        **{f"Kills of {kind}": times for kind, times in sorted(site.kills.items())},
        "Moves at tables": sum(each.move for each in ledgers),
        "Rounds": sum(len(rounds) for each in ledgers for rounds in each.games.values()),
        "Games": sum(len(each.finished) for each in ledgers),
        "Games that gained a seat": sum(
            seats > table.size for table in tables for seats in count.seats_in_finished_games(table.ledger)
        ),
        "Guests merged into a member": sum(guest.is_merged for guest in guests),
        "Guests who made an account": sum(guest.signs_up for guest in guests),
        "Tries at a deal of the week": sum(len(week.tries) for week in weeks),
        "Members' moves in them": sum(week.moves for week in weeks),
        "Messages answered `unavailable`": unanswered["unavailable"],
        "Moves cut off, and found stored": unanswered["stored"],
        "Moves cut off, and sent again": unanswered["not stored"],
        "**Accepted moves lost**": lost,
        "**Tables stuck**": len(stuck),
        f"**Funtistics and standings that differ**, of {len(compared)}": len(differing),
    }
    print("| What | Count |\n|---|--:|")
    for what, figure in rows.items():
        print(f"| {what} | {figure:,} |")
    return not (lost or stuck or differing)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chaos", description=__doc__)
    parser.add_argument("--kills", type=int, default=300)
    parser.add_argument("--server", choices=["daphne", "uvicorn"], default="daphne")
    parser.add_argument("--keep-logs", action="store_true", help="even if nothing went wrong")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = Path(tempfile.mkdtemp(prefix="swipe-chaos-"))
    print(report.machine(), flush=True)
    print(f"The app's logs are in {folder}, and stay there if this fails.", file=sys.stderr)
    with running(folder, options.server) as site:
        is_sound = run(site, options.kills)
    if is_sound and not options.keep_logs:
        shutil.rmtree(folder)
    sys.exit(not is_sound)


if __name__ == "__main__":
    main()
