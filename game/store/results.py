"""Writes results. Call it inside the transaction that stores the move."""

import msgspec
from django.utils import timezone

from accounts.models import User
from game.models import GameResult, PlayedGame, PlayedRound, RoundResult
from game.table.record import Finished, FinishedGame, FinishedRound, Player


def record(finished: Finished) -> None:
    if isinstance(finished, FinishedRound):
        _record_round(finished)
    else:
        _record_game(finished)


def _record_round(finished: FinishedRound) -> None:
    PlayedGame.objects.get_or_create(
        id=finished.game_id, defaults={"options": msgspec.to_builtins(finished.options)}
    )
    round = PlayedRound.objects.create(
        game_id=finished.game_id,
        number=finished.number,
        lead=finished.lead,
        deal=finished.deal,
        moves=finished.moves,
        ended_at=timezone.now(),
    )
    RoundResult.objects.bulk_create(
        RoundResult(
            round=round,
            seat=seat,
            user_id=user_id,
            points=finished.points[seat],
            went_out=seat == finished.out,
            **msgspec.structs.asdict(finished.tallies[seat]),
        )
        for seat, user_id in enumerate(_user_ids(finished.players))
    )


def _record_game(finished: FinishedGame) -> None:
    PlayedGame.objects.filter(id=finished.game_id).update(
        ended_at=timezone.now(), full_table=finished.full_table
    )
    GameResult.objects.bulk_create(
        GameResult(
            game_id=finished.game_id,
            seat=seat,
            user_id=user_id if finished.counts[seat] else None,
            total=finished.totals[seat],
            won=seat in finished.winners,
        )
        for seat, user_id in enumerate(_user_ids(finished.players))
    )


def _user_ids(players: tuple[Player, ...]) -> list[int | None]:
    """An account deleted a moment ago must not stop the move from being stored."""
    ids = [player.user_id for player in players if player.user_id]
    existing = set(User.objects.filter(pk__in=ids).values_list("pk", flat=True))
    return [player.user_id if player.user_id in existing else None for player in players]
