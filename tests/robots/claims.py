"""What each hint's reason claims, judged by what the engine does with the move."""

import re

from game.engine.cards import HEIGHT, RANKS, pack, without
from game.engine.moves import Flip, PickedUp, PickUp, Played, Swiped
from game.engine.pile import fits
from game.engine.turn import apply
from game.engine.view import seat_view
from game.robots import advice


def ranks_of(holding):
    return [card[0] for card in (*holding.hand, *holding.up) if card]


class Case:
    """A move that is preferred to `other`."""

    def __init__(self, options, before, move, other=None):
        self.options, self.before, self.move, self.seat = options, before, move, before.turn
        self.after, events = apply(options, before, self.seat, move)
        self.did = {type(event): event for event in events}
        self.played = [card[0] for card in self.did[Played].cards] if Played in self.did else []
        self.rank = self.played[0] if self.played else None
        self.own, self.own_after = before.holdings[self.seat], self.after.holdings[self.seat]
        self.held, self.left = ranks_of(self.own), ranks_of(self.own_after)
        self.takes, self.swipes = PickedUp in self.did, Swiped in self.did
        self.turns = isinstance(move, Flip)
        self.other = other and Case(options, before, other)
        self.next = before.holdings[(self.seat + 1) % options.players]
        seen = [*before.pile, *before.cleared, before.flipped, *self.own.hand]
        for seat, holding in enumerate(before.holdings):
            seen += holding.up + (() if seat == self.seat else holding.known)
        self.unseen = [card[0] for card in without(pack(options.decks_in_use, wilds=options.wilds), seen)]

    @property
    def takes_for_certain(self):
        return self.takes if not self.turns else not self.fitting(self.unseen)

    def misreadings(self, sentence):
        """What a beginner would wrongly take from the English sentence, whatever reason it stands for."""
        says_take = re.search(r"(?<!not )pick(ing)? up", sentence, re.I)
        wrong = ["that the pile stays" if self.takes_for_certain else "that the pile is taken"] * (
            bool(says_take) != self.takes_for_certain
        )
        return wrong + [
            words for words, holds in READINGS.items() if re.search(words, sentence) and not holds(self)
        ]

    def plain(self, ranks):
        return [rank for rank in ranks if not self.options.swipes(rank)]

    def at_stake(self, holding):
        return sum(map(self.options.penalty, holding.cards))

    def bears_out(self, why):
        """Arguments that mean the same in every reason are checked here, and the rest by its claim."""
        args = why.args
        usual = {
            "rank": lambda rank: rank == self.rank,
            "count": lambda count: count == len(self.played),
            "pile": lambda pile: pile == len(self.before.pile),
            "points": lambda points: points == sum(map(self.options.penalty, self.played)),
            "forced": lambda forced: (
                forced == (not self.fitting(self.held) and not self.free_cards(self.own))
            ),
            "fits": lambda chance: chance == self.share_fitting(self.before.pile),
        }
        own = {name: value for name, value in args.items() if name not in usual}
        return (
            all(usual[name](args[name]) for name in args.keys() & usual.keys())
            and ("fits" in args or not self.turns)
            and bool(CLAIMS[why.code](self, **own))
        )

    def share_fitting(self, pile):
        return sum(fits(self.options, pile, rank) for rank in self.unseen) / len(self.unseen)

    def fitting(self, ranks, pile=None):
        return [rank for rank in ranks if fits(self.options, pile or self.before.pile, rank)]

    def swipe_cards(self, ranks):
        return sum(map(self.options.swipes, ranks))

    def goes_out_on_hints(self):
        round = self.after
        while round.turn == self.seat:
            view = seat_view(self.options, round, self.seat)
            round, _ = apply(self.options, round, self.seat, advice(view)[0])
        return round.out == self.seat

    def free_cards(self, holding):
        return sum(bool(down and not up) for up, down in zip(holding.up, holding.down, strict=True))

    def next_shows(self):
        return [card[0] for card in (*self.next.known, *self.next.up) if card]

    def is_lower_than_other(self):
        return self.other.turns or not self.other.after.pile or HEIGHT[self.rank] < HEIGHT[self.other.rank]

    def keeps(self, kept):
        return self.left.count(self.rank) - self.taken(self.rank) == kept > 0

    def taken(self, rank):
        return [card[0] for card in self.before.pile].count(rank) if self.takes else 0


def picks_up(c):
    return isinstance(c.move, PickUp) and not c.fitting(c.held)


# Words that may turn up in any reason, and what must hold for a beginner to read them rightly.
READINGS = {
    "need not pick up|spare you the pile|That saves": lambda c: not c.plain(c.fitting(c.held)),
    "Only a (swipe|swoop) card fits": lambda c: c.fitting(c.held) and not c.plain(c.fitting(c.held)),
    "Nothing fits": lambda c: not c.fitting(c.held) and not c.free_cards(c.own),
    r"^Play .* pick up .* It is easier": lambda c: not c.other.takes,
    "None of your cards fits": lambda c: not c.fitting(c.held),
    "in 10 fit": lambda c: 0 < c.share_fitting(c.before.pile) < 1,
    "gamble|risks the pile|is safer": lambda c: c.share_fitting(c.before.pile) < 1,
    "Whatever it is, it fits|it is safe": lambda c: c.share_fitting(c.before.pile) == 1,
    "can fit": lambda c: c.share_fitting(c.before.pile) == 0,
    "clears the pile|the pile is empty": lambda c: c.before.pile and not c.after.pile,
    "go again|another go|still have your go|may lead": lambda c: c.after.turn == c.seat,
    "next player|next turn": lambda c: c.after.turn != c.seat,
    "so that fewer cards fit": lambda c: len(c.fitting(RANKS, c.after.pile)) < len(c.fitting(RANKS)),
    "to have something that may fit": lambda c: set(c.fitting(c.left, c.after.pile)) == {c.rank},
    r"\b([2-9]|10) (Ace|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|Jack|Queen|King|Joker)": lambda c: False,
}

CLAIMS = {
    "pick_up_and_lead": lambda c: picks_up(c) and c.after.turn == c.seat and not c.after.pile,
    "pick_up": picks_up,
    "pick_up_and_keep_face_down": lambda c: picks_up(c) and c.other.turns,
    "pick_up_for_matches": lambda c, kept: picks_up(c) and kept in c.held and c.taken(kept),
    "flip_and_take": lambda c: c.turns and c.takes_for_certain,
    "flip_to_go_out": lambda c: c.turns and c.goes_out_on_hints(),
    "flip_is_all_that_is_left": lambda c: c.turns and not c.held,
    "flip_may_spare_pile": lambda c: c.turns and c.other.takes and c.fitting(c.unseen),
    "flip_saves_swipe_card": lambda c: c.turns and c.swipe_cards(c.other.played),
    "flip_on_empty_pile": lambda c: c.turns and not c.before.pile,
    "flip_some_time": lambda c: c.turns,
    "go_out": lambda c: c.after.out == c.seat,
    "swipe_to_go_out": lambda c: c.swipes and c.goes_out_on_hints(),
    "only_move": lambda c: not c.other and len(c.played) == 1 and not c.free_cards(c.own),
    "play_turned": lambda c: c.before.flipped and len(c.played) == 1,
    "play_turned_with_matches": lambda c, matches: c.before.flipped and len(c.played) - 1 == matches > 0,
    "swipe_card_turned": lambda c: c.before.flipped and c.swipe_cards(c.played) and c.swipes,
    "take_with_turned": lambda c: c.before.flipped and c.takes,
    "avoid_pick_up": lambda c: not c.takes and c.other.takes and not c.other.turns,
    "other_is_too_high": lambda c, higher: c.other.rank == higher and c.other.takes and not c.takes,
    "avoid_gamble": lambda c: not c.takes and c.other.turns and c.fitting(c.unseen) != c.unseen,
    "take_as_nothing_fits": lambda c: c.takes,
    "take_for_matches": lambda c, kept: c.takes and 0 < c.taken(kept) < c.left.count(kept),
    "take_for_four": lambda c, kept: c.takes and c.held.count(kept) < 4 == c.left.count(kept),
    "take_for_lower_cards": lambda c: (
        c.takes
        and not c.other.takes_for_certain
        and all(HEIGHT[card[0]] < HEIGHT[c.rank] for card in c.before.pile)
    ),
    "take_to_save_swipe_card": lambda c: c.takes and c.swipe_cards(c.other.played) and c.swipe_cards(c.left),
    "take_to_uncover": lambda c: c.takes and c.free_cards(c.own_after) > c.free_cards(c.own),
    "take_to_keep_lower": lambda c, lower: (
        c.takes and lower == c.other.rank and lower in c.left and HEIGHT[lower] < HEIGHT[c.rank]
    ),
    "take_to_shed_highest": lambda c: (
        c.takes and c.rank in "89TJQK" and c.rank == max(c.plain(c.held), key=HEIGHT.get)
    ),
    "take_for_fewer_points": lambda c, saved: (
        c.takes and c.at_stake(c.own) - c.at_stake(c.own_after) == saved > 0
    ),
    "take_to_shed": lambda c: c.takes,
    "take_and_swipe": lambda c: c.takes and c.swipes,
    "save_swipe_card": lambda c: (
        c.swipe_cards(c.played) < c.swipe_cards(c.other.played) and c.swipe_cards(c.left)
    ),
    "one_swipe_card": lambda c: c.swipes and c.swipe_cards(c.played) == 1 and c.swipe_cards(c.left),
    "flip_after_swipe": lambda c: c.other.turns and c.swipe_cards(c.left),
    "swipe_card_at_risk": lambda c: (
        c.swipe_cards(c.played) and any(len(h.cards) <= 4 for h in c.before.holdings if h is not c.own)
    ),
    "swipe_card_costs": lambda c: c.swipe_cards(c.played),
    "swipe_card_then_flip": lambda c: c.swipes and c.free_cards(c.own_after),
    "swipe_card_is_free": lambda c: c.swipe_cards(c.played) and c.left + list(filter(None, c.own.down)),
    "swipe_card_then_lead": lambda c: c.swipes and c.left,
    "run_swipes": lambda c, run: c.swipes and c.did[Played].run == run,
    "uncover": lambda c, uncovered: c.free_cards(c.own_after) - c.free_cards(c.own) == uncovered > 0,
    "clear_rank": lambda c: len(set(c.left)) == len(set(c.held)) - 1,
    "shed_higher": lambda c, lower: (
        lower in c.left and HEIGHT[lower] < HEIGHT[c.rank] and not c.swipe_cards([lower, c.rank])
    ),
    "shed_while_it_fits": lambda c: not c.takes and any(not c.fitting([c.rank], (top,)) for top in RANKS),
    "shed_points": lambda c: not c.takes,
    "keep_some": lambda c, kept: c.keeps(kept),
    "keep_to_follow": lambda c, kept: c.keeps(kept),
    "keep_four": lambda c, kept: c.left.count(kept) >= 4,
    "keep_to_collect": lambda c, kept, held: (
        c.held.count(kept) == held <= c.left.count(kept) and kept in c.unseen
    ),
    "block": lambda c: (
        c.is_lower_than_other() and len(set(c.next_shows())) + sum(map(bool, c.next.down)) <= 1
    ),
    "hard_to_follow": lambda c: not c.swipes and not c.fitting(c.next_shows(), c.after.pile),
    "low_card": lambda c: not c.swipes and c.rank != "K" and c.is_lower_than_other(),
    "lower_than_other": lambda c, higher: (
        not c.swipes and c.other.after.pile[-1][0] == higher and HEIGHT[c.rank] < HEIGHT[higher]
    ),
    "keep_lower_cards": lambda c: not c.swipes and any(HEIGHT[rank] < HEIGHT[c.rank] for rank in c.left),
    "on_balance": lambda c: c.other,
}
