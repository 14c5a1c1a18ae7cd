"""Writes results and their summaries. Call it inside the transaction that stores the move."""

import msgspec
from django.utils import timezone

from game.models import GameResult, PlayedGame, PlayedRound, RoundResult, Summary
from game.table.record import Finished, FinishedGame, FinishedRound

from . import stints, summaries


def record(finished: Finished) -> None:
    holders = {player.user_id for player in finished.players if player.user_id}
    everyone = stints.accounts_in(finished) if isinstance(finished, FinishedRound) else holders
    # Those who left during the round are locked with the rest, so that locks are taken in one order.
    locked = summaries.lock(everyone) if everyone != holders else []
    with summaries.changing(holders) as by_user:
        # An account deleted a moment ago has no summary, and its seat is stored like a guest's.
        by_seat = [by_user.get(player.user_id or 0) for player in finished.players]
        if isinstance(finished, FinishedRound):
            stints.record(finished, _record_round(finished, by_seat), {*by_user, *locked})
        else:
            _record_game(finished, by_seat)


def _record_round(finished: FinishedRound, by_seat: list[Summary | None]) -> PlayedRound:
    # With the decks and the hand size spelled out, since a later release may derive them otherwise.
    options = {"preset": finished.options.preset, **finished.options.reported()}
    PlayedGame.objects.bulk_create([PlayedGame(id=finished.game_id, options=options)], ignore_conflicts=True)
    round = PlayedRound.objects.create(
        game_id=finished.game_id,
        number=finished.number,
        lead=finished.lead,
        deal=finished.deal,
        moves=finished.moves,
        ended_at=timezone.now(),
    )
    results = [
        RoundResult(
            round=round,
            seat=seat,
            points=finished.points[seat],
            went_out=seat == finished.out,
            **msgspec.structs.asdict(tally),
        )
        for seat, tally in enumerate(finished.tallies)
    ]
    for result, summary in zip(results, by_seat, strict=True):
        if summary:
            result.user_id = summary.user_id
            summary.add_round(result)
    RoundResult.objects.bulk_create(results)
    return round


def _record_game(finished: FinishedGame, by_seat: list[Summary | None]) -> None:
    PlayedGame.objects.filter(id=finished.game_id).update(
        ended_at=timezone.now(), full_table=finished.full_table
    )
    results = [
        GameResult(
            game_id=finished.game_id,
            seat=seat,
            robot=player.robot,
            total=finished.totals[seat],
            won=seat in finished.winners,
        )
        for seat, player in enumerate(finished.players)
    ]
    for result, summary, counts in zip(results, by_seat, finished.counts, strict=True):
        if summary and counts:
            result.user_id = summary.user_id
            summary.add_game(result.total, result.won, finished.full_table)
    GameResult.objects.bulk_create(results)
