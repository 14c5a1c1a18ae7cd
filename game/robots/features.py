"""What Expert notices about a prospect. weights.py says how much each thing matters."""

from math import exp, sqrt

from game.engine.cards import HEIGHT, Rank
from game.engine.options import RUN_THAT_SWIPES, Options

from .counting import Count, nearness
from .prospects import Prospect

Features = dict[str, float]
KING = HEIGHT["K"]
LOW_RANKS = "A23"
# About what an unknown card costs.
FACE_DOWN_POINTS = 9


def split(options: Options, held: dict[Rank, int]) -> tuple[dict[Rank, int], int, int]:
    """Returns the groups by rank, which each cost a turn, and the counts of fours and swipe cards, which do
    not.
    """
    groups, fours, swipe_cards = {}, 0, 0
    for rank, cards in held.items():
        if options.swipes(rank):
            swipe_cards += cards
            continue
        whole, loose = divmod(cards, RUN_THAT_SWIPES)
        if whole and not options.four_limit:
            whole, loose = 1, 0
        fours += whole
        if loose:
            groups[rank] = loose
    return groups, fours, swipe_cards


def is_sure_to_go_out(options: Options, prospect: Prospect) -> bool:
    """Whether the seat can be out before anyone else moves."""
    if prospect.goes_again:
        return len(split(options, prospect.held)[0]) + prospect.face_down <= 1
    return not prospect.face_down and not any(prospect.held.values())


def features(count: Count, prospect: Prospect) -> Features:
    """A feature that is left out is zero."""
    options = count.options
    groups, fours, swipe_cards = split(options, prospect.held)
    heights, sizes = [HEIGHT[rank] / KING for rank in groups], list(groups.values())
    points = swipe_points = 0
    for rank, cards in prospect.held.items():
        if options.swipes(rank):
            swipe_points += cards * options.penalty(rank)
        else:
            points += cards * options.penalty(rank)
    found: Features = {
        "groups": len(groups),
        "high_groups": sum(heights),
        "lowest_group": min(heights, default=0),
        "low_cards": sum(groups.get(rank, 0) for rank in LOW_RANKS),
        "singles": sizes.count(1),
        "triples": sizes.count(3),
        "fours": fours,
        # Groups that unseen cards could still grow.
        "partners": sum(map(count.chance, groups)),
        "fours_in_reach": 10 * sum(count.chance(rank) for rank, cards in groups.items() if cards == 3),
        "points": points / 10,
        "swipe_points": swipe_points / 50,
        "has_swipe": swipe_cards > 0,
        # Face-down cards that can be turned onto a pile that the seat has just cleared.
        "safe_flips": min(swipe_cards + fours, prospect.face_down),
        "face_up": prospect.face_up,
        "face_down": prospect.face_down,
        "sure_out": is_sure_to_go_out(options, prospect),
        "goes_again": prospect.goes_again,
        "free_flip": prospect.goes_again and prospect.can_flip,
    }
    at_stake = (points + FACE_DOWN_POINTS * prospect.face_down) / 10
    if not found["sure_out"]:
        turns = len(groups) + prospect.face_down - prospect.goes_again
        # From 0 to 1: how likely it looks that a rival is out first.
        behind = 1 / (1 + exp(0.7 * (count.rival_turns - turns)))
        awkward = sum(height >= 0.5 for height in heights) + prospect.face_down
        found |= {
            "nearness": nearness(turns),
            "behind": behind,
            "two_turns": turns == 2,
            "last_turn": turns <= 1,
            "out_next_turn": turns <= 1 and swipe_cards > 0,
            "last_turn_height": min(heights, default=0.5) if turns <= 1 and not swipe_cards else 0,
            "points_at_risk": behind * at_stake,
            "swipes_at_risk": 0 if prospect.goes_again else behind * found["swipe_points"],
            "second_swipe": swipe_cards > 1,
            "can_flip": prospect.can_flip,
            "low_groups": sum(rank in groups for rank in LOW_RANKS),
            "highest_group": max(heights, default=0),
            # The highest group, which another go lets the seat lead for nothing.
            "free_lead_height": max(heights, default=0) * prospect.goes_again,
            # High groups and face-down cards that the seat has no swipe left to make room for.
            "stranded": max(0, awkward - swipe_cards - fours - prospect.goes_again),
        }
    if top := prospect.top:
        pile, stuck = sqrt(prospect.pile), count.next_is_stuck(top)
        lower = [rank for rank, cards in prospect.held.items() if cards and HEIGHT[rank] <= HEIGHT[top]]
        follow_ups = sum(not options.swipes(rank) for rank in lower)
        found |= {
            "top": HEIGHT[top] / KING,
            "pile": pile,
            # Ranks held that might still fit on the seat's next turn.
            "follow_ups": min(follow_ups, 3),
            # The pile that the seat may have to take, when it holds nothing that fits.
            "exposed_pile": 0 if swipe_cards or follow_ups else pile,
            "squeeze": stuck,
            "squeeze_pile": stuck * pile,
            "squeeze_leader": stuck * count.next_danger,
            "lets_out_points": count.next_goes_out(top) * (at_stake + swipe_points / 10),
            "gives_four": count.next_makes_four(top, prospect.run),
            "swipe_risk": found["swipe_points"] * count.danger,
        }
    return found
