"""Times `manage.py migrate`, with the backup that it first makes, on a large site that e8a8d90 stored."""

import argparse
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from typing import Any

import psutil
import psycopg

from tests.support import release
from tests.support.programs import ROOT
from tests.support.services import Postgres
from tests.upgrade.site import SAVED, Browser, read, server_on, unpack

RELEASE = "e8a8d90"
ROUNDS_A_GAME = 5
ACCOUNTS, GUESTS, KEPT_TABLES, LIVE_TABLES = 2_000, 10_000, 200, 1_000
FIRST_ID = 1_000
"""Above every row of the saved site, which these rows are added to and modelled on."""
ANN = 1

Row = dict[str, Any]


class Rows:
    """Each game seats an account, two people with none and a robot. One in four is at a kept table."""

    def __init__(self, connection: Any, games: int) -> None:
        self.connection, self.dice = connection, Random(0)
        self.added: dict[str, list[Row]] = defaultdict(list)
        self.models: dict[str, Row] = {}
        for number in range(ACCOUNTS):
            name = f"player{number}"
            self.add("accounts_user", username=name, name_key=name, email=f"{name}@example.org")
        for number in range(LIVE_TABLES):
            row = self.add("game_savedtable", "code = 'BETWEEN'", code=f"LIVE{number}")
            row["state"] = row["state"].replace("BETWEEN", row["code"])
        for table in range(KEPT_TABLES):
            self.add_kept_table(table)
        for game in range(games):
            self.add_game(game)

    def add(self, table: str, like: str = "true", /, **values: Any) -> Row:
        """Any other column is as in the saved site's first row that is `like` this."""
        if table not in self.models:
            found = self.connection.execute(f"SELECT * FROM {table} WHERE {like} ORDER BY 1 LIMIT 1")
            cells = [json.dumps(cell) if isinstance(cell, dict | list) else cell for cell in found.fetchone()]
            self.models[table] = dict(zip([column[0] for column in found.description], cells, strict=True))
        model, rows = self.models[table], self.added[table]
        rows.append(model | ({"id": FIRST_ID + len(rows)} if "id" in model else {}) | values)
        return rows[-1]

    def add_kept_table(self, table: int) -> None:
        self.add("families_kepttable", code=f"KEPT{table}", standings="{}")
        for seat in range(3):
            key, account = f"m{table}-{seat}", None if seat else FIRST_ID + table
            own = {"token": key, "calendar_token": key, "user_id": account, "is_organiser": not seat}
            self.add("families_member", id=key, table_id=f"KEPT{table}", name=key, is_current=True, **own)
            self.add("families_memberbrowser", member_id=key, key=f"b{key}")

    def add_game(self, number: int) -> None:
        game, table = f"{number:032x}", None if number % 4 != 3 else self.dice.randrange(KEPT_TABLES)
        if table is None:
            account = FIRST_ID + self.dice.randrange(ACCOUNTS) if number else ANN
            keys = [f"b{guest}" for guest in self.dice.sample(range(GUESTS), 2)]
        else:
            account, keys = FIRST_ID + table, [f"m{table}-1", f"m{table}-2"]
        seats = [("account", account, ""), *(("guest", None, key) for key in keys), ("robot", None, "Gort")]
        self.add("game_playedgame", "id = (SELECT key FROM families_keptgame WHERE id = 1)", id=game)
        for each in range(ROUNDS_A_GAME):
            like = "game_id = (SELECT key FROM families_keptgame WHERE id = 1)"
            round = self.add("game_playedround", like, game_id=game, number=each + 1)["id"]
            for seat, (kind, user, name) in enumerate(seats):
                place = {"round_id": round, "seat": seat}
                who = {"kind": kind, "name": name, "by_robot": kind == "robot"}
                self.add("game_roundresult", user_id=user, **place)
                self.add("game_stint", user_id=user, since=0, **who, **place)
                if kind == "guest":
                    self.add("game_roundbrowser", key=name, **place)
        for seat, (kind, user, _) in enumerate(seats):
            self.add("game_gameresult", game_id=game, seat=seat, user_id=user, robot=kind == "robot")
        if table is not None:
            kept = self.add("families_keptgame", key=game, table_id=f"KEPT{table}")["id"]
            for seat, (kind, user, name) in enumerate(seats):
                member = None if kind == "robot" else f"m{table}-{seat}"
                own = {"member_id": member, "user_id": user, "name": name, "is_robot": kind == "robot"}
                self.add("families_score", game_id=kept, seat=seat, **own)

    def store(self, placeholder: str) -> None:
        for table, rows in self.added.items():
            columns, places = '", "'.join(rows[0]), ", ".join([placeholder] * len(rows[0]))
            statement = f'INSERT INTO {table} ("{columns}") VALUES ({places})'
            self.connection.cursor().executemany(statement, [tuple(row.values()) for row in rows])
            if placeholder == "%s" and isinstance(rows[0].get("id"), int):
                self.connection.execute(f"SELECT setval('{table}_id_seq', {rows[-1]['id']})")
        self.connection.commit()
        self.connection.execute("ANALYZE")
        self.connection.commit()


def measure(folder: Path, database: str, rounds: int) -> None:
    saved = json.loads((SAVED / f"{RELEASE}.json").read_text())
    (folder / "data").mkdir()
    root = unpack(folder / "release", RELEASE)
    server = server_on(saved["date"], folder / "data", root=root, DATABASE_URL=database)
    release.restore(server, SAVED / f"{RELEASE}.backup")
    connection = psycopg.connect(database) if database else sqlite3.connect(folder / "data/swipe.sqlite3")
    with closing(connection):
        Rows(connection, rounds // ROUNDS_A_GAME).store("%s" if database else "?")

    began, most, cpu = time.perf_counter(), 0, 0.0
    command = [sys.executable, "manage.py", "migrate", "--verbosity", "0"]
    with psutil.Popen(command, cwd=ROOT, env=server.environment, stdout=subprocess.DEVNULL) as migrating:
        while migrating.poll() is None:
            most = max(most, migrating.memory_info().rss)
            cpu = sum(migrating.cpu_times()[:2])
            time.sleep(0.1)
    seconds = time.perf_counter() - began
    assert migrating.returncode == 0

    server.root = ROOT
    try:
        ann = Browser(server.start(), **saved["browsers"]["Ann"])
        names = read(ann, f"/api/games/{0:032x}/rounds/{ROUNDS_A_GAME}/")["names"]
        assert (names[0], names[-1]) == ("Ann", "Gort")
    finally:
        server.kill()
    name = "PostgreSQL" if database else "SQLite"
    print(f"| {name} | {rounds:,} | {seconds:.0f} | {cpu:.0f} | {most / 1e6:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.migration", description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    rounds = parser.parse_args().rounds
    print(
        "| Database | Rounds | Seconds | Swipe's CPU seconds | Its most memory, MB |\n|---|--:|--:|--:|--:|"
    )
    with ExitStack() as stack:
        postgres = Postgres(durable=True)
        stack.callback(postgres.remove)
        for database in "", postgres.new_database():
            with tempfile.TemporaryDirectory(prefix="swipe-bench-") as folder:
                measure(Path(folder), database, rounds)
    print(f"\n{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main()
