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
from social.families.migrations._one_player.cast import Cast
from social.families.migrations._one_player.tables import OldTable
from tests.support.player import simple_move
from tests.support.sitting import Sitting

SAVED = sorted((Path(__file__).parent / "saved").glob("format-*.json"))
Move = commands.PlayCards | commands.TurnOver | commands.TakePile


def store(saved):
    row = {"format": saved["format"], "state": json.dumps(saved["state"]), "changed_at": timezone.now()}
    SavedTable.objects.create(
        code="TEST", version=saved["state"]["version"], phase=saved["state"]["phase"], **row
    )


def opened(saved):
    """The table as the migration leaves it, and the profile of the account that saw it."""
    state, cast = saved["state"], Cast(timezone.now())
    if saved["format"] < 3:
        for user_id in range(1, 10):
            cast.account(user_id)
        state = OldTable(state, saved["format"], cast, cast.now).in_format_3()
    table = format.decode(format.FORMAT, json.dumps(state))
    return table, next(person.profile for person in table.people if person.name == "Ann")


def test_every_phase_of_every_format_has_a_fixture():
    kept = {
        (saved["format"], saved["state"]["phase"]) for saved in (json.loads(p.read_text()) for p in SAVED)
    }
    phases = ("lobby", "playing", "round_over", "game_over")
    assert kept == {(number, phase) for number in range(1, format.FORMAT + 1) for phase in phases}


def only(fields, names):
    return {name: fields[name] for name in names}


def shape(schema):
    """Without the docstrings, which change nothing that is stored."""
    if isinstance(schema, dict):
        return {name: shape(part) for name, part in schema.items() if name not in ("description", "title")}
    return [shape(part) for part in schema] if isinstance(schema, list) else schema


def test_the_stored_classes_are_those_of_their_format_number():
    """On a failure, raise FORMAT and add a file for it, unless no release has this format yet."""
    pinned = Path(__file__).parent / "saved" / f"shape-{format.FORMAT}.json"
    now, then = json.loads(json.dumps(shape(msgspec.json.schema(Table)))), json.loads(pinned.read_text())
    # A new house rule needs no new format. It must have a default, or `required` would differ.
    options, usual = now["$defs"]["Options"], now["$defs"]["Table"]["properties"]["options"]
    names = then["$defs"]["Options"]["properties"]
    options["properties"], usual["default"] = (
        only(options["properties"], names),
        only(usual["default"], names),
    )
    assert now == then


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_a_saved_table_opens_as_it_was_seen_and_plays_to_its_end(path):
    saved = json.loads(path.read_text())
    sitting = Sitting(now=saved["now"])
    sitting.table, ann = opened(saved)
    sitting.arrive("Ann", profile=ann, account=True, tab="s0", resume=True)
    state = sitting.state("Ann")
    seen = saved["seen"] | {"options": {"cover_after": 8} | saved["seen"]["options"]}
    for view in state, seen:
        view.get("played_by", []).sort(key=lambda each: each["seat"])
    assert only(state, seen) | {"options": only(state["options"], seen["options"])} == seen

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
