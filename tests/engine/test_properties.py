"""What holds under any options, whatever is played."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.errors import IllegalMove, NotYourTurn
from game.engine.moves import Flip, PickedUp, Play, Played, Swiped, WentOut
from game.engine.turn import apply
from game.engine.view import legal_moves, seat_view
from game.robots import advice, choose
from tests.engine import strategies
from tests.engine.positions import every_move, reshuffled, seeded, some_positions, wander

any_round = given(strategies.options(), strategies.seeds)


def all_cards(round):
    held = [card for holding in round.holdings for card in holding.cards]
    return Counter(filter(None, [*held, *round.pile, *round.cleared, round.flipped]))


def attempt(options, round, move):
    try:
        return apply(options, round, round.turn, move)[1]
    except IllegalMove:
        return None


@seeded(120)
@any_round
def test_no_card_appears_or_vanishes(options, seed):
    for before, _, after, _ in wander(options, seed):
        assert all_cards(after) == all_cards(before)
        mover = after.holdings[before.turn]
        assert Counter(mover.known) <= Counter(mover.hand)
        assert all(
            after.holdings[seat] == held for seat, held in enumerate(before.holdings) if seat != before.turn
        )


@seeded(120)
@any_round
def test_the_turn_and_the_pile_follow_the_events(options, seed):
    for before, move, after, events in wander(options, seed):
        seat, did = before.turn, {type(event): event for event in events}
        assert after.moves_made == before.moves_made + 1
        assert len(after.cleared) - len(before.cleared) == (did[Swiped].count if Swiped in did else 0)
        assert (
            (WentOut in did) == (after.out == seat) == (not after.holdings[seat].cards and not after.flipped)
        )
        if isinstance(move, Play):
            stays = Swiped in did
        else:
            rule = options.flip_too_high if isinstance(move, Flip) else options.too_high
            stays = PickedUp not in did or rule == "pick_up_and_lead"
        assert after.turn == (None if WentOut in did else seat if stays else (seat + 1) % options.players)
        ranks = ["A23456789TJQK".index(card[0]) for card in after.pile]
        assert ranks == sorted(ranks, reverse=True)
        assert max(Counter(ranks).values(), default=0) < 4


@seeded(100)
@any_round
def test_legal_moves_are_exactly_those_accepted_and_do_what_they_say(options, seed):
    for round in some_positions(options, seed, 20):
        holding = round.holdings[round.turn]
        legal = legal_moves(seat_view(options, round, round.turn))
        plays = {play.rank: play for play in legal.plays}
        accepted = set()
        for move in every_move(holding):
            events = attempt(options, round, move)
            if not isinstance(move, Play):
                assert bool(events) == (move.slot in legal.flips if isinstance(move, Flip) else legal.pick_up)
                continue
            picked = [*move.hand, *(holding.up[slot] for slot in move.table)]
            rank = [*picked, round.flipped or "?"][0][0]
            play = plays.get(rank)
            assert bool(events) == bool(play and play.least <= len(picked) <= play.most)
            if not events:
                assert not picked or rank in legal.refusals
                continue
            accepted.add((rank, len(picked)))
            swipes = play.swipe_from is not None and len(picked) >= play.swipe_from
            assert any(isinstance(event, Swiped) for event in events) == swipes
            assert sum(event.count for event in events if isinstance(event, PickedUp)) == play.takes
        assert accepted == {(p.rank, count) for p in legal.plays for count in range(p.least, p.most + 1)}
        assert accepted or legal.flips or legal.pick_up


@seeded(60)
@given(strategies.options(), strategies.seeds, st.lists(strategies.any_moves, min_size=8, max_size=8))
def test_any_move_is_refused_out_of_turn_and_on_turn_plays_only_the_movers_cards(options, seed, moves):
    for round in some_positions(options, seed, 10):
        held = Counter(filter(None, [*round.holdings[round.turn].cards, round.flipped]))
        for move in moves:
            for event in attempt(options, round, move) or ():
                if isinstance(event, Played):
                    assert Counter(event.cards) <= held
            with pytest.raises(NotYourTurn):
                apply(options, round, (round.turn + 1) % options.players, move)


@seeded(80)
@any_round
def test_reshuffling_hidden_cards_changes_no_view_hint_or_robot(options, seed):
    random = Random(seed)
    for round in some_positions(options, seed, 6):
        for seat in range(options.players):
            other = reshuffled(options, round, seat, random)
            view, other_view = seat_view(options, round, seat), seat_view(options, other, seat)
            assert view == other_view
            if seat == round.turn:
                assert advice(view) == advice(other_view)
                assert all(choose(view, level) == choose(other_view, level) for level in ("easy", "standard"))
