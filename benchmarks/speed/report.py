"""The results as Markdown tables."""

import os
import platform
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence

import psutil

from .scenarios import Result
from .servers import TITLES

KIB, MIB = 1024, 1024 * 1024
FLAT_SHARE = 0.05
CPU_SHARES = {"daphne": 1.1, "uvicorn": 0.7}


def machine() -> str:
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    memory = psutil.virtual_memory().total / 1024**3
    return (
        f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB; "
        f"Python {platform.python_version()}, Node {node}. "
        f"Load average at the start: {os.getloadavg()[0]:.1f}.\n"
    )


def table(heading: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |\n" for row in rows]
    head = f"### {heading}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|\n"
    return head + "".join(lines) + "\n" if lines else ""


def _by_scenario(heading: str, results: list[Result], columns: dict[str, Callable[[Result], str]]) -> str:
    rows = ([f"{r.tables:,}", TITLES[r.kind], *(cell(r) for cell in columns.values())] for r in results)
    return table(heading, ["Tables", "Server", *columns], rows)


def _cpu(part: str) -> Callable[[Result], str]:
    return lambda r: f"{r.paced.cpu_per_move(part):.2f}" if r.paced.cpu_seconds[part] else "-"


def paced(results: list[Result]) -> str:
    columns: dict[str, Callable[[Result], str]] = {
        "Moves": lambda r: f"{r.paced.moves:,}",
        "CPU ms per move": _cpu("app"),
        "PostgreSQL's": _cpu("postgres"),
        "Redis's": _cpu("redis"),
        "p50 ms": lambda r: f"{r.paced.p50:.1f}",
        "p99 ms": lambda r: f"{r.paced.p99:.1f}",
        "KiB per socket, dealt": lambda r: f"{r.dealt_bytes / KIB:.0f}",
        "KiB per socket, playing": lambda r: f"{r.playing_bytes / KIB:.0f}",
        "Bytes per view": lambda r: f"{r.paced.frame_bytes:,.0f}",
    }
    return _by_scenario("A move every 2 seconds", results, columns)


def flat_out(results: list[Result]) -> str:
    parts = {"app": "CPU ms per move", "postgres": "PostgreSQL's", "load": "The load generator's"}
    rows = (
        [f"{r.tables:,}", TITLES[r.kind], f"{raced.moves_per_second:,.0f}"]
        + [f"{raced.cpu_per_move(part):.2f}" if raced.cpu_seconds[part] else "-" for part in parts]
        for r in results
        if (raced := r.flat_out)
    )
    return table("Flat out", ["Tables", "Server", "Moves per second", *parts.values()], rows)


def targets(results: list[Result]) -> str:
    rows = (
        [what, f"{figure:.2f}", f"{bound:g} or {side}", "yes" if met else "**no**"]
        for what, figure, bound, side in _targets({(r.kind, r.tables): r for r in results})
        for met in [figure <= bound if side == "less" else figure >= bound]
    )
    return table("Targets", ["Figure", "Measured", "Target", "Met"], rows)


def _targets(results: dict[tuple[str, int], Result]) -> Iterator[tuple[str, float, float, str]]:
    peer = results.get(("peer", 250))
    for kind, cpu_share in CPU_SHARES.items():
        ours, large, name = results.get((kind, 250)), results.get((kind, 1000)), TITLES[kind]
        if ours and peer:
            beside = "at 250 tables, over boardgame.io's"
            ratio = ours.paced.cpu_per_move() / peer.paced.cpu_per_move()
            yield f"{name}: CPU per move {beside}", ratio, cpu_share, "less"
            if ours.flat_out and peer.flat_out:
                ratio = ours.flat_out.moves_per_second / peer.flat_out.moves_per_second
                yield f"{name}: most moves per second {beside}", ratio, 0.4, "more"
            yield f"{name}: memory per socket {beside}", ours.playing_bytes / peer.playing_bytes, 0.5, "less"
        if large:
            yield f"{name}: p99 at 1,000 tables, in ms", large.paced.p99, 50, "less"
        if large and ours:
            ratio = large.paced.cpu_per_move() / ours.paced.cpu_per_move()
            yield f"{name}: CPU per move at 1,000 tables, over that at 250", ratio, 1, "less"


def memory(kind: str, tables: int, samples: list[tuple[float, int]]) -> str:
    heading = f"{TITLES[kind]}: memory with {tables:,} tables coming and going"
    minutes = [f"{seconds / 60:.1f}" for seconds, _ in samples]
    sizes = [f"{size / MIB:.0f}" for _, size in samples]
    growth = samples[-1][1] / samples[len(samples) // 2][1] - 1
    verdict = "flat" if growth <= FLAT_SHARE else "**not flat**"
    summary = f"Over the second half it changed by {growth:+.1%}, which is {verdict}.\n"
    return table(heading, ["Minute", *minutes], [["MiB", *sizes]]) + summary
