"""A score sheet as it was typed, and what the engine makes of it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.engine import scoring
from game.engine.cards import Rank
from game.engine.errors import BadOptions
from game.engine.options import CHOICES, Options, Preset, check_choice, configure
from game.table.names import BadName, clean_name, likeness
from game.wording import Why

from .entries import BadEntry, read_entry, read_number

Typed = Annotated[str, Meta(max_length=200)]
BySeat = Annotated[list[Typed], Meta(max_length=8)]


class Sheet(Struct):
    """The browser keeps this. The server keeps nothing."""

    names: BySeat
    preset: Preset = "swipe"
    target: Typed = "500"
    rounds: Typed = ""
    ten: Literal["50", "20", "plain"] = "50"
    wild: Literal["50", "20", "none"] = "none"
    lead: Annotated[int, Meta(ge=0)] = 0
    entries: Annotated[list[BySeat], Meta(max_length=500)] = []
    draft: BySeat = []
    """The round being typed or corrected."""
    ended: bool = False


@dataclass
class Cell:
    points: int | None = None
    ranks: tuple[Rank, ...] = ()
    problem: Why | None = None
    total: int | None = None
    """The running total. None in a round that does not count."""


@dataclass
class Row:
    cells: list[Cell]
    problem: Why | None

    @property
    def is_sound(self) -> bool:
        return not self.problem and not any(cell.problem for cell in self.cells)


@dataclass
class Scores:
    names: list[str]
    options: Options
    problems: dict[str, Why]
    """What is wrong with the set-up, by field."""
    draft: Row
    totals: list[int]
    lead: int
    rows: list[Row] = field(default_factory=list)
    counted: int = 0
    is_decided: bool = False
    """Whether the rules ended the game, rather than the players."""
    winners: list[int] = field(default_factory=list)

    @property
    def unsound_round(self) -> int | None:
        """A round that no longer reads, as when jokers were taken out of the game. Counting stops there."""
        return self.counted + 1 if self.counted < len(self.rows) and not self.is_decided else None


def add_up(sheet: Sheet) -> Scores:
    names, problems = _names(sheet.names)
    options = _options(sheet, problems)
    draft = _row(sheet.draft, names, options)
    scores = Scores(names, options, problems, draft, [0] * len(names), sheet.lead % options.players)
    scores.rows = [_row(typed, names, options) for typed in sheet.entries]
    for row in scores.rows:
        if scores.is_decided or not row.is_sound:
            break
        for seat, cell in enumerate(row.cells):
            scores.totals[seat] += cell.points or 0
            cell.total = scores.totals[seat]
        scores.counted += 1
        scores.lead = scoring.next_lead(options, scores.lead)
        scores.is_decided = scoring.is_last_round(options, scores.counted, scores.totals)
    if scores.is_decided or (sheet.ended and scores.counted and not scores.unsound_round):
        scores.winners = scoring.winners(scores.totals)
    return scores


def _names(typed: list[str]) -> tuple[list[str], dict[str, Why]]:
    names: list[str] = []
    problems = {}
    for seat, text in enumerate([*typed, "", ""][: max(len(typed), 2)]):
        try:
            name = clean_name(text)
        except BadName as error:
            name = f"#{seat + 1}"
            problems[f"name-{seat}"] = error.why if text.strip() else Why("player_unnamed")
        if likeness(name) in map(likeness, names):
            problems.setdefault(f"name-{seat}", Why("player_repeated", {"name": name}))
        names.append(name)
    return names, problems


def _options(sheet: Sheet, problems: dict[str, Why]) -> Options:
    chosen: dict[str, object] = {"players": max(len(sheet.names), 2)}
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


def _row(typed: list[str], names: list[str], options: Options) -> Row:
    cells = [_cell(typed[seat] if seat < len(typed) else "", options) for seat in range(len(names))]
    out = [name for name, cell in zip(names, cells, strict=True) if cell.points == 0]
    if len(out) > 1:
        return Row(cells, Why("several_out", {"names": out}))
    if not out and not any(cell.problem for cell in cells):
        return Row(cells, Why("nobody_out"))
    return Row(cells, None)


def _cell(typed: str, options: Options) -> Cell:
    try:
        return Cell(*read_entry(typed, options))
    except BadEntry as error:
        return Cell(problem=error.why)
