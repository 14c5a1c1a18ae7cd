"""Tables as each release stored them. Add fixtures for a new format; never regenerate these."""

import json
from pathlib import Path

import msgspec
import pytest
from django.utils import timezone
from msgspec import convert

from game.models import SavedTable
from game.store import format, tables
from game.table import commands
from game.table.state import Table
from tests.support.player import simple_move
from tests.support.sitting import Sitting

SAVED = sorted((Path(__file__).parent / "saved").glob("format-*.json"))
Move = commands.PlayCards | commands.TurnOver | commands.TakePile


def store(saved):
    row = {"format": saved["format"], "state": json.dumps(saved["state"]), "changed_at": timezone.now()}
    SavedTable.objects.create(
        code="TEST", version=saved["state"]["version"], phase=saved["state"]["phase"], **row
    )


def test_every_phase_of_every_format_has_a_fixture():
    kept = {
        (saved["format"], saved["state"]["phase"]) for saved in (json.loads(p.read_text()) for p in SAVED)
    }
    phases = ("lobby", "playing", "round_over", "game_over")
    assert kept == {(number, phase) for number in range(1, format.FORMAT + 1) for phase in phases}


def shape(schema):
    """Without the docstrings, which change nothing that is stored."""
    if isinstance(schema, dict):
        return {name: shape(part) for name, part in schema.items() if name not in ("description", "title")}
    return [shape(part) for part in schema] if isinstance(schema, list) else schema


def test_the_stored_classes_are_those_of_their_format_number():
    """On a failure, raise FORMAT and add a file for it, unless no release has this format yet."""
    pinned = Path(__file__).parent / "saved" / f"shape-{format.FORMAT}.json"
    assert json.loads(json.dumps(shape(msgspec.json.schema(Table)))) == json.loads(pinned.read_text())


@pytest.mark.django_db
@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_a_saved_table_opens_as_it_was_seen_and_plays_to_its_end(path):
    saved = json.loads(path.read_text())
    store(saved)
    sitting = Sitting()
    sitting.table, sitting.now = tables.load("TEST"), saved["now"]
    sitting.arrive("Ann", user_id=1, tab="s0", resume=True)
    state = sitting.state("Ann")
    seen = saved["seen"] | {"options": {"cover_after": 8} | saved["seen"]["options"]}
    assert {field: state[field] for field in seen} == seen

    if state["phase"] == "lobby":
        sitting.start()
    while sitting.table.phase != "game_over":
        if (state := sitting.state("Ann"))["legal"]:
            sitting.ask("Ann", convert(simple_move(state), Move))
        sitting.apply(commands.DropProcesses({"gone": sitting.now}))
        sitting.wait(3)
    assert sitting.state("Ann")["winners"]


@pytest.mark.django_db
def test_a_table_from_a_later_release_is_refused_and_left_alone():
    store(json.loads(SAVED[0].read_text()) | {"format": format.FORMAT + 1})
    with pytest.raises(format.UnknownFormat):
        tables.change("TEST", commands.Close())
    assert SavedTable.objects.get().format == format.FORMAT + 1
