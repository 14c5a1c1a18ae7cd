"""A `state` for any position, built by the same code as a live table's."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from game.engine.moves import MoveEvent
from game.engine.options import Options
from game.engine.round import Round
from game.protocol.states import States
from game.table.people import Connection, Person, PlayerId, Profile
from game.table.state import Game, Phase, Table
from wording import Words

View = dict[str, Any]


class Actor(NamedTuple):
    name: str
    design: str = ""
    is_robot: bool = False
    player: str = ""
    has_account: bool = False
    is_covered: bool = False


class Stage(NamedTuple):
    options: Options
    you: int
    words: Words
    number: int = 1
    lead: int = 0

    def view(
        self,
        round: Round,
        cast: Sequence[Actor],
        move: int,
        events: Sequence[MoveEvent] = (),
        sheet: tuple[tuple[int, ...], ...] = (),
        phase: Phase = "playing",
    ) -> View:
        """`move` is also the view's version, so give each view of a page its own."""
        people = {
            seat: _person(seat, actor)
            for seat, actor in enumerate(cast)
            if seat == self.you or not actor.is_robot
        }
        table = Table(
            code="",
            version=move,
            phase=phase,
            options=self.options,
            people=list(people.values()),
            robots={seat: actor.name for seat, actor in enumerate(cast) if seat not in people},
            game_number=1,
            move=move,
            game=Game("", round, self.number, self.lead, deal="", sheet=sheet),
            running_since=0.0,
        )
        state = States(table, list(events), now=0.0).seen_by(people[self.you], self.words.language)
        view: View = msgspec.json.decode(state)
        # There is nobody to nudge, and no deal to wait for.
        return view | {"may": {}, "idle": None, "deal_in": None}


def _person(seat: int, actor: Actor) -> Person:
    return Person(
        peer=f"seat-{seat}",
        profile=Profile(PlayerId(f"seat-{seat}"), actor.name, actor.design, actor.has_account),
        name=actor.name,
        link=Connection("", ""),
        standing="seated",
        seat=seat,
        robot_plays="as_cover" if actor.is_covered else "no",
    )
