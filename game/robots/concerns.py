"""Splits Expert's score for a move among the few things that a player would say it cares about."""

from typing import Literal

from msgspec.structs import replace

from game.engine.moves import Move

from .expert import Expert, score
from .features import features
from .prospects import prospects

Concern = Literal[
    "picking_up", "swipe_cards", "going_again", "table_cards", "turns", "high_cards", "points", "sets",
    "next_player", "next_turn",
]  # fmt: skip

FEATURES: dict[Concern, tuple[str, ...]] = {
    "swipe_cards": (
        "swipe_points",
        "has_swipe",
        "second_swipe",
        "safe_flips",
        "swipe_risk",
        "swipes_at_risk",
    ),
    "going_again": ("goes_again", "free_flip", "free_lead_height"),
    "table_cards": ("face_up", "face_down", "can_flip"),
    "turns": ("groups", "nearness", "behind", "two_turns", "last_turn", "out_next_turn", "sure_out"),
    "high_cards": (
        "high_groups",
        "highest_group",
        "lowest_group",
        "low_groups",
        "low_cards",
        "stranded",
        "last_turn_height",
    ),
    "points": ("points", "points_at_risk"),
    "sets": ("singles", "triples", "fours", "partners", "fours_in_reach"),
    "next_player": ("top", "squeeze", "squeeze_pile", "squeeze_leader", "gives_four", "lets_out_points"),
    "next_turn": ("pile", "follow_ups", "exposed_pile"),
}
_CONCERN_OF = {name: concern for concern, names in FEATURES.items() for name in names}
# Picking up or spending a swipe card affects every other concern, so these two are named as the cause first.
CAUSES: tuple[Concern, ...] = ("picking_up", "swipe_cards")
SHEDDING: tuple[Concern, ...] = ("high_cards", "points", "turns", "table_cards")


def by_concern(expert: Expert, move: Move) -> dict[Concern, float]:
    """The move's score, split by concern.

    `picking_up` gets the whole effect of the pile's cards on the hand.
    """
    shares: dict[Concern, float] = dict.fromkeys(("picking_up", *FEATURES), 0.0)
    for chance, prospect in prospects(expert.view, expert.count, move):
        found = features(expert.count, prospect)
        if prospect.held_without_pile is not None:
            whole = score(expert.weights, found)
            found = features(expert.count, replace(prospect, held=prospect.held_without_pile))
            shares["picking_up"] += chance * (whole - score(expert.weights, found))
        for name, value in found.items():
            shares[_CONCERN_OF[name]] += chance * value * expert.weights[name]
    return shares


def deciding(expert: Expert, best: Move, other: Move) -> list[Concern]:
    """The concerns that favour `best` over `other`, the most important first.

    That is one of CAUSES if it makes up most of the lead, or else the concern that adds the most.
    """
    ours, theirs = by_concern(expert, best), by_concern(expert, other)
    gains = {concern: ours[concern] - theirs[concern] for concern in ours}
    lead = sum(gains.values())
    if _goes_again(expert, best):
        # Going again leaves no pile for anyone, so those two concerns count as part of it.
        gains["going_again"] += gains.pop("next_player") + gains.pop("next_turn")
    elif _goes_again(expert, other):
        # The other move's second go could shed these same cards, so only what exceeds its worth is a gain.
        for concern in SHEDDING:
            matched = max(0, min(gains[concern], -gains["going_again"]))
            gains[concern] -= matched
            gains["going_again"] += matched
    return sorted(
        (concern for concern, gain in gains.items() if gain > 1e-9),
        key=lambda concern: (concern in CAUSES and gains[concern] > lead / 2, gains[concern]),
        reverse=True,
    )


def _goes_again(expert: Expert, move: Move) -> bool:
    return all(prospect.goes_again for _, prospect in prospects(expert.view, expert.count, move))
