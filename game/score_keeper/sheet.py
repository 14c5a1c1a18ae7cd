"""A score sheet as it was typed, and what the engine makes of it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.engine import scoring
from game.engine.cards import Rank
from game.engine.errors import BadOptions
from game.engine.options import CHOICES, Options, Preset, check_choice, configure
from game.table.names import BadName, clean_name, comparable_name
from wording import Why

from .entries import BadEntry, read_entry, read_number

FEWEST = 2
Typed = Annotated[str, Meta(max_length=200)]
Round = Annotated[list[Typed | None], Meta(max_length=8)]
"""One round's entries by seat, with None for a player who missed the round."""


class Sheet(Struct):
    """A score sheet as it was typed."""

    names: Annotated[list[Typed], Meta(max_length=8)]
    preset: Preset = "swipe"
    target: Typed = "500"
    rounds: Typed = ""
    ten: Literal["50", "20", "plain"] = "50"
    wild: Literal["50", "20", "none"] = "none"
    lead: Annotated[int, Meta(ge=0)] = 0
    entries: Annotated[list[Round], Meta(max_length=500)] = []
    draft: Round = []
    """The round being typed or corrected."""
    dropped: Annotated[list[int], Meta(max_length=8)] = []
    """The seats that are no longer playing."""
    ended: bool = False


@dataclass
class Cell:
    points: int | None = None
    ranks: tuple[Rank, ...] = ()
    problem: Why | None = None
    total: int | None = None
    """The running total. None in a round that does not count."""
    missed: bool = False


@dataclass
class Row:
    cells: list[Cell]
    problem: Why | None

    @property
    def is_sound(self) -> bool:
        return not self.problem and not any(cell.problem for cell in self.cells)

    @property
    def seats(self) -> list[int]:
        """Those who played."""
        return [seat for seat, cell in enumerate(self.cells) if not cell.missed]


@dataclass
class Scores:
    names: list[str]
    options: Options
    problems: dict[str, Why]
    """What is wrong with the set-up, by field."""
    draft: Row
    totals: list[int]
    lead: int
    playing: list[int]
    """The seats that can still win."""
    rows: list[Row] = field(default_factory=list)
    counted: int = 0
    is_decided: bool = False
    """Whether the rules ended the game, rather than the players."""
    winners: list[int] = field(default_factory=list)

    @property
    def unsound_round(self) -> int | None:
        """The number of the first round that has an error, as when jokers were turned off. Counting stops
        there.
        """
        return self.counted + 1 if self.counted < len(self.rows) and not self.is_decided else None

    @property
    def best(self) -> list[int]:
        return [
            self.playing[place] for place in scoring.winners([self.totals[seat] for seat in self.playing])
        ]


def add_up(sheet: Sheet) -> Scores:
    names, problems = _names(sheet.names)
    options = _options(sheet, problems)
    draft = _row(sheet.draft, names, options)
    seats = range(len(names))
    playing = [seat for seat in seats if seat not in sheet.dropped]
    if len(playing) < FEWEST:
        problems.setdefault(f"name-{max(set(seats) - set(playing))}", Why("too_few_playing"))
        playing = list(seats)
    scores = Scores(names, options, problems, draft, [0] * len(names), sheet.lead % options.players, playing)
    scores.rows = [_row(typed, names, options) for typed in sheet.entries]
    # A player who misses a round is given that round's average, which is added when they come back.
    owed = [0] * len(names)
    for row in scores.rows:
        if scores.is_decided or not row.is_sound:
            break
        _count(row, scores, owed)
    if scores.counted and (scores.is_decided or sheet.ended):
        last = scores.rows[scores.counted - 1].seats
        # Nobody wins by arriving after the last round, or loses a game already won by leaving.
        scores.playing = last if scores.is_decided else [seat for seat in last if seat in playing] or last
        scores.winners = [] if scores.unsound_round else scores.best
    for seat in scores.playing:
        scores.totals[seat] += owed[seat]
    scores.lead = _first_of(playing, scores.lead)
    return scores


def _count(row: Row, scores: Scores, owed: list[int]) -> None:
    average = scoring.divided(sum(row.cells[seat].points or 0 for seat in row.seats), len(row.seats))
    for seat, cell in enumerate(row.cells):
        if cell.missed:
            owed[seat] += average
            continue
        scores.totals[seat] += owed[seat] + (cell.points or 0)
        cell.total, owed[seat] = scores.totals[seat], 0
    scores.counted += 1
    scores.lead = scoring.next_lead(scores.options, _first_of(row.seats, scores.lead))
    totals = [scores.totals[seat] for seat in row.seats]
    scores.is_decided = scoring.is_last_round(scores.options, scores.counted, totals)


def _first_of(seats: list[int], start: int) -> int:
    """The first of these seats, going round to the left from `start`."""
    return next((seat for seat in seats if seat >= start), seats[0])


def _names(typed: list[str]) -> tuple[list[str], dict[str, Why]]:
    names: list[str] = []
    problems = {}
    for seat, text in enumerate([*typed, "", ""][: max(len(typed), FEWEST)]):
        try:
            name = clean_name(text)
        except BadName as error:
            name = f"#{seat + 1}"
            problems[f"name-{seat}"] = error.why if text.strip() else Why("player_unnamed")
        if comparable_name(name) in map(comparable_name, names):
            problems.setdefault(f"name-{seat}", Why("player_repeated", {"name": name}))
        names.append(name)
    return names, problems


def _options(sheet: Sheet, problems: dict[str, Why]) -> Options:
    chosen: dict[str, object] = {"players": max(len(sheet.names), FEWEST)}
    chosen |= {"tens_swipe": False} if sheet.ten == "plain" else {"ten_points": int(sheet.ten)}
    chosen |= {"wilds": False} if sheet.wild == "none" else {"wilds": True, "wild_points": int(sheet.wild)}
    ending, typed = ("rounds", sheet.rounds) if sheet.rounds.strip() else ("target", sheet.target)
    try:
        number = read_number(typed)
        check_choice(ending, number, CHOICES[ending])
        chosen[ending] = number
    except (BadEntry, BadOptions) as error:
        problems[ending] = error.why
    try:
        return configure(Options(), sheet.preset, chosen)
    except BadOptions:
        # Too few cards in the preset's pack, so these players must have added a deck.
        return configure(Options(), sheet.preset, chosen | {"decks": "by_table"})


def _row(typed: list[str | None], names: list[str], options: Options) -> Row:
    cells = [_cell(typed[seat] if seat < len(typed) else "", options) for seat in range(len(names))]
    out = [name for name, cell in zip(names, cells, strict=True) if cell.points == 0]
    if len(out) > 1:
        return Row(cells, Why("several_out", {"names": out}))
    if sum(not cell.missed for cell in cells) < FEWEST:
        return Row(cells, Why("too_few_played"))
    if not out and not any(cell.problem for cell in cells):
        return Row(cells, Why("nobody_out"))
    return Row(cells, None)


def _cell(typed: str | None, options: Options) -> Cell:
    if typed is None:
        return Cell(missed=True)
    try:
        return Cell(*read_entry(typed, options))
    except BadEntry as error:
        return Cell(problem=error.why)
