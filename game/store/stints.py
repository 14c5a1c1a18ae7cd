"""Writes who played a finished round, for Look back."""

from collections.abc import Collection, Iterator

from game.models import PlayedRound, RoundBrowser, Stint
from game.table.people import account_key
from game.table.record import FinishedRound, Player


def accounts_in(finished: FinishedRound) -> set[int]:
    holders = {player.user_id for player in finished.players if player.user_id}
    return holders | {mover.user_id for mover in finished.movers if mover.user_id}


def record(finished: FinishedRound, round: PlayedRound, accounts: Collection[int]) -> None:
    """`accounts` are those that still exist."""
    stints = [stint for seat in range(len(finished.players)) for stint in _stints(finished, seat)]
    for stint in stints:
        stint.round = round
        if stint.user_id not in accounts:
            stint.user_id = None
    Stint.objects.bulk_create(stints)
    RoundBrowser.objects.bulk_create(
        RoundBrowser(round=round, seat=seat, key=key)
        for seat, player in enumerate(finished.players)
        for key in sorted(player.keys - {account_key(player.user_id or 0)})
    )


def _stints(finished: FinishedRound, seat: int) -> Iterator[Stint]:
    holder, who = finished.players[seat], None
    for mover in (mover for mover in finished.movers if mover.seat == seat):
        if mover.erased:
            who = None
            yield Stint(seat=seat, since=mover.since, kind=Stint.Kind.ACCOUNT, by_robot=mover.by_robot)
            continue
        # A guest who signed in during the round is the account throughout, and is erased with it.
        is_holder = mover.peer == holder.peer and (mover.peer is not None or mover.name == holder.name)
        who = holder if is_holder else Player(mover.name, mover.user_id, robot=mover.peer is None)
        yield _stint(seat, mover.since, who, by_robot=mover.by_robot)
    if who is not holder:
        yield _stint(seat, len(finished.moves.split()), holder, by_robot=holder.robot)


def _stint(seat: int, since: int, who: Player, *, by_robot: bool) -> Stint:
    stint = Stint(seat=seat, since=since, by_robot=by_robot)
    if who.user_id:
        stint.kind, stint.user_id = Stint.Kind.ACCOUNT, who.user_id
    else:
        stint.kind = Stint.Kind.ROBOT if who.robot else Stint.Kind.GUEST
        stint.name, stint.avatar = who.name, who.avatar
    return stint
