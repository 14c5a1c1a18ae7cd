"""Plays real games over real sockets against Swipe and boardgame.io, and prints Markdown tables."""

import argparse
import resource
import sys
from pathlib import Path

import pytest

from . import report, scenarios
from .servers import TITLES

EVERYTHING = "daphne:250 uvicorn:250 peer:250 sqlite:250 two:250 uvicorn:1000 peer:1000"


def scenario(text: str) -> tuple[str, int]:
    kind, _, tables = text.partition(":")
    if kind not in TITLES or not tables.isdecimal() or not int(tables):
        raise argparse.ArgumentTypeError(f"{text!r} is not SERVER:TABLES, such as uvicorn:250")
    return kind, int(tables)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("scenarios", nargs="*", type=scenario, help=f"SERVER:TABLES, where SERVER is one of {list(TITLES)}")
    add("--seconds", type=float, default=16, help="of play at a move every 2 seconds")
    add("--flat-out", type=float, default=6, metavar="SECONDS", help="of play with no pause; 0 skips it")
    add("--soak", type=float, metavar="SECONDS", help="of the memory run: 600, or 0 if scenarios are named")
    add("--soak-tables", type=int, default=250, metavar="TABLES")
    add("--soak-server", choices=["daphne", "uvicorn"], default="daphne")
    add("--profile", type=Path, metavar="FOLDER", help="record Swipe with py-spy")
    add("--only-soak", action="store_true", help="run no scenario")
    options = parser.parse_args()
    if options.seconds <= 0 or options.soak_tables <= 0:
        parser.error("--seconds and --soak-tables must be above 0")
    if options.soak is None:
        options.soak = 0 if options.scenarios else 600
    if not options.scenarios and not options.only_soak:
        options.scenarios = [scenario(text) for text in EVERYTHING.split()]
    return options


def main() -> None:
    options = arguments()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    print(report.machine(), flush=True)
    results = []
    try:
        for kind, tables in options.scenarios:
            print(f"{TITLES[kind]}, {tables:,} tables...", file=sys.stderr)
            results.append(
                scenarios.measure(kind, tables, options.seconds, options.flat_out, options.profile)
            )
    finally:
        print(
            report.paced(results),
            report.flat_out(results),
            report.targets(results),
            sep="",
            end="",
            flush=True,
        )
    if options.soak:
        print(f"Memory, for {options.soak:g} seconds...", file=sys.stderr)
        samples = scenarios.soak(options.soak_server, options.soak_tables, options.soak)
        print(report.memory(options.soak_server, options.soak_tables, samples))


try:
    main()
except pytest.skip.Exception as missing:
    sys.exit(f"The benchmark cannot run: {missing}.")
