"""Writes results and their summaries. Call it inside the transaction that stores the move."""

from collections.abc import Iterable, Sequence

import msgspec
from django.utils import timezone

from game.models import Appearance, GameResult, PlayedGame, PlayedRound, Player, RoundResult, Summary
from game.table.people import PlayerId
from game.table.play.finished import Finished, FinishedGame, FinishedRound, SeatResult

from . import summaries


def record(finished: Finished, code: str, kind: str = PlayedGame.Kind.LIVE) -> None:
    holders = _holders(finished)
    # Only games at a live table are in Funtistics.
    accounts = _accounts(holders) if kind == PlayedGame.Kind.LIVE else {}
    with summaries.changing(accounts.values()) as by_user:
        # An account deleted a moment ago has no summary, and its seat is stored like a guest's.
        by_seat = [by_user.get(accounts.get(player or "", 0)) for player in holders]
        if isinstance(finished, FinishedRound):
            _record_round(finished, by_seat, code, kind)
        else:
            _record_game(finished, by_seat)


def _holders(finished: Finished) -> list[PlayerId | None]:
    if isinstance(finished, FinishedGame):
        return [seat.player for seat in finished.seats]
    last = {each.seat: each.player for each in finished.appearances}
    return [last.get(seat) for seat in range(len(finished.points))]


def _accounts(players: Iterable[PlayerId | None]) -> dict[str, int]:
    rows = Player.objects.filter(pk__in=filter(None, players), user__isnull=False)
    return dict(rows.values_list("pk", "user"))


def _record_round(finished: FinishedRound, by_seat: list[Summary | None], code: str, kind: str) -> None:
    # The decks and the hand size are stored too, since a later release may work them out differently.
    options = {"preset": finished.options.preset, **finished.options.reported()}
    game = PlayedGame(id=finished.game_id, options=options, table=code, kind=kind)
    PlayedGame.objects.bulk_create([game], ignore_conflicts=True)
    round = PlayedRound.objects.create(
        game_id=finished.game_id,
        number=finished.number,
        lead=finished.lead,
        deal=finished.deal,
        moves=finished.moves,
        options=options if finished.starts else None,
        starts=finished.starts,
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
    last = {each.seat: each for each in finished.appearances}
    Appearance.objects.bulk_create(
        Appearance(
            round=round,
            seat=each.seat,
            since=each.since,
            player_id=each.player,
            robot=each.robot,
            by_robot=each.by_robot,
            held_at_end=each is last[each.seat],
        )
        for each in finished.appearances
    )


def _record_game(finished: FinishedGame, by_seat: list[Summary | None]) -> None:
    PlayedGame.objects.filter(id=finished.game_id).update(
        ended_at=timezone.now(), full_table=finished.full_table
    )
    results = game_results(finished.game_id, finished.seats)
    for result, summary in zip(results, by_seat, strict=True):
        if summary and result.rounds:
            result.user_id = summary.user_id
            summary.add_game(result.total, result.won, finished.full_table)
    GameResult.objects.bulk_create(results)


def game_results(game_id: str, seats: Sequence[SeatResult]) -> list[GameResult]:
    return [
        GameResult(
            game_id=game_id,
            seat=seat,
            player_id=each.player,
            robot=each.player is None,
            robot_name=each.robot,
            total=each.total,
            won=each.won,
            rounds=len(each.own_rounds),
            points=sum(each.own_rounds),
            outs=each.own_rounds.count(0),
            worst_round=max(each.own_rounds, default=0),
            biggest_pick_up=each.biggest_pick_up,
        )
        for seat, each in enumerate(seats)
    ]
