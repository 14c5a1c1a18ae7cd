"""A hint's reason. `count` cards of `rank` are played, and `pile` cards are picked up."""

from ..words import Words
from .marking import N_, Sentences


def _some(words: Words, rank: str, count: int) -> str:
    return words.some(rank, count, in_digits=count > 4)


SENTENCES: Sentences = {
    "pick_up_and_lead": N_("None of your cards fits. Pick up the pile, and then you may lead anything."),
    "pick_up": N_("None of your cards fits, so pick up the pile."),
    "flip_to_go_out": N_("Turn over a face-down card. Whatever it is, you can go out!"),
    "flip_on_empty_pile": N_("The pile is empty, so this is a safe time to turn over a face-down card."),
    "flip_on_king": N_("Anything fits on a King, so this is a safe time to turn over a face-down card."),
    "flip_is_all_that_is_left": N_("You have only face-down cards left, so turn one over."),
    "flip_as_nothing_fits": N_("None of your other cards fits, so try your luck with a face-down card."),
    "flip_likely_fits": lambda w, top: w.gettext(
        "Most cards fit on %(card)s, so try a face-down card now.", card=w.some(top, 1)
    ),
    "flip_on_small_pile": N_("The pile is small, so you risk little by turning over a face-down card."),
    "flip_some_time": N_("You must play your face-down cards to go out, so take a chance on one now."),
    "go_out": lambda w, count: w.ngettext(
        "Play your last card and go out!", "Play your last cards and go out!", count
    ),
    "swipe_to_go_out": N_("This swipe gives you another go, and you can go out this turn!"),
    "four_swipe": lambda w, rank: w.gettext(
        "Four %(cards)s together make a swipe, so you go again.", cards=w.rank(rank, "plural")
    ),
    "play_turned": lambda w, rank: w.gettext(
        "Play %(the_card)s that you turned over.", the_card=w.rank(rank, "the")
    ),
    "play_turned_with_matches": lambda w, rank, matches: w.ngettext(
        "Play %(the_card)s that you turned over, and get rid of its match too.",
        "Play %(the_card)s that you turned over, and get rid of its matches too.",
        matches,
        the_card=w.rank(rank, "the"),
    ),
    "hard_to_follow": lambda w, rank: w.gettext(
        "The next player will find it hard to follow %(card)s.", card=w.some(rank, 1)
    ),
    "uncover": lambda w, rank, count, uncovered: w.ngettext(
        "Play %(cards)s to uncover a face-down card.",
        "Play %(cards)s to uncover face-down cards.",
        uncovered,
        cards=_some(w, rank, count),
    ),
    "swipe_card_turned": N_("You turned over a swipe card! Play it and go again."),
    "swipe_card_at_risk": N_("Someone is nearly out, and this swipe card would cost you %(points)s points."),
    "swipe_card_alone_fits": N_("Only a swipe card fits. It clears the pile, and you go again."),
    "swipe_card_then_flip": N_(
        "After this swipe the pile is empty, so you can safely turn over a face-down card."
    ),
    "swipe_card_costs": N_(
        "A swipe card gives you another go, and then it cannot cost you %(points)s points."
    ),
    "take_and_swipe": lambda w, rank, pile: w.ngettext(
        "You pick up %(count)s card, but %(your_cards)s make a swipe and you go again.",
        "You pick up %(count)s cards, but %(your_cards)s make a swipe and you go again.",
        pile,
        your_cards=w.rank(rank, "your_plural"),
    ),
    "take_with_turned": lambda w, rank, pile: w.ngettext(
        "%(The_card)s that you turned over is too high, so play it and pick up %(count)s card.",
        "%(The_card)s that you turned over is too high, so play it and pick up %(count)s cards.",
        pile,
        The_card=w.capitalised(w.rank(rank, "the")),
    ),
    "take_as_nothing_fits": lambda w, rank, count, pile: w.ngettext(
        "None of your cards fits, so get rid of %(cards)s as you pick up %(count)s card.",
        "None of your cards fits, so get rid of %(cards)s as you pick up %(count)s cards.",
        pile,
        cards=_some(w, rank, count),
    ),
    "take_for_matches": lambda w, rank, count, pile: w.ngettext(
        "Picking up %(count)s card gives you more of a kind, and you get rid of %(cards)s.",
        "Picking up %(count)s cards gives you more of a kind, and you get rid of %(cards)s.",
        pile,
        cards=_some(w, rank, count),
    ),
    "take_to_shed": lambda w, rank, count, pile: w.ngettext(
        "It is worth picking up %(count)s card to get rid of %(cards)s.",
        "It is worth picking up %(count)s cards to get rid of %(cards)s.",
        pile,
        cards=_some(w, rank, count),
    ),
    "keep_some": lambda w, rank, count, kept: w.gettext(
        "Play %(cards)s now, and keep %(kept)s for later.",
        cards=_some(w, rank, count),
        kept=_some(w, rank, kept),
    ),
    "shed_high": lambda w, rank, count: w.gettext(
        "High cards are hard to play and cost 10 points each, so get rid of %(cards)s now.",
        cards=_some(w, rank, count),
    ),
    "shed_several": lambda w, rank, count: w.gettext(
        "You get rid of %(cards)s in one turn.", cards=_some(w, rank, count)
    ),
    "only_one_fits": lambda w, rank: w.gettext(
        "Of your cards, only %(the_card)s fits, so play it.", the_card=w.rank(rank, "the")
    ),
    "save_swipe_card": lambda w, rank: w.gettext(
        "%(Your_card)s fits, so you need not use a swipe card yet.",
        Your_card=w.capitalised(w.rank(rank, "your")),
    ),
    "save_lower_cards": lambda w, rank: w.gettext(
        "Play %(your_card)s, and save your lower cards for when you need them.",
        your_card=w.rank(rank, "your"),
    ),
    "low_card": N_("A low card leaves the next player fewer cards that fit."),
    "lone_card": lambda w, rank: w.gettext(
        "%(Your_card)s is on its own, so play it while it fits.",
        Your_card=w.capitalised(w.rank(rank, "your")),
    ),
}
