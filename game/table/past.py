"""A finished round keeps the name of whoever played it, whoever has the seat afterwards."""

from msgspec.structs import replace

from .people import Person
from .state import Credit, Mover, Table

FORMER_PLAYER = "A former player"


def _holder(table: Table, seat: int) -> Credit | None:
    rounds = len(table.current_game.sheet)
    if person := table.in_seat(seat):
        return Credit(seat, rounds, person.name, person.avatar, person.peer, person.user_id)
    return Credit(seat, rounds, table.robots[seat]) if seat in table.robots else None


def played_by(table: Table, seat: int, round: int) -> Credit | None:
    credits = (c for c in table.current_game.credits if c.seat == seat and c.until >= round)
    return next(credits, None) or _holder(table, seat)


def credit(table: Table, seat: int | None) -> None:
    """Gives the seat's finished rounds to its holder for good."""
    if table.game and seat is not None:
        _keep(table, _holder(table, seat))


def credit_changes(before: Table, after: Table) -> None:
    """Does that for each seat whose holder or name a step has changed."""
    if before.game and after.game and before.game.sheet and before.game.id == after.game.id:
        for seat in range(before.options.players):
            old, new = _holder(before, seat), _holder(after, seat)
            if old and not (new and (new.name, new.peer) == (old.name, old.peer)):
                _keep(after, old)


def _keep(table: Table, new: Credit | None) -> None:
    game = table.current_game
    if new and new.until > max((old.until for old in game.credits if old.seat == new.seat), default=0):
        table.game = replace(game, credits=(*game.credits, new))


def erase(table: Table, user_id: int | None, people: list[Person]) -> None:
    """Takes the name of a deleted account, or of these people, off all that the table remembers."""
    peers, names = {person.peer for person in people}, {person.name for person in people}

    def is_theirs(who: Credit | Mover) -> bool:
        return who.peer in peers or (user_id is not None and who.user_id == user_id)

    def erased(credit: Credit) -> Credit:
        if not is_theirs(credit):
            return credit
        names.add(credit.name)
        return Credit(credit.seat, credit.until, FORMER_PLAYER, erased=True)

    def unnamed(mover: Mover) -> Mover:
        if not is_theirs(mover):
            return mover
        return Mover(mover.seat, mover.since, FORMER_PLAYER, by_robot=mover.by_robot, erased=True)

    if game := table.game:
        table.game = replace(
            game, credits=tuple(map(erased, game.credits)), movers=tuple(map(unnamed, game.movers))
        )
    table.last_game = tuple(replace(placing, player=erased(placing.player)) for placing in table.last_game)
    table.sitting_games = tuple(
        replace(
            game,
            entrants=tuple(replace(e, name="", peer=None) if e.peer in peers else e for e in game.entrants),
        )
        for game in table.sitting_games
    )
    if table.paused_by in names:
        table.paused_by = FORMER_PLAYER
    if names:
        # A nudge names its sender.
        table.recent = ()
