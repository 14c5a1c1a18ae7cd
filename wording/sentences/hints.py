"""A hint's reason. `count` cards of `rank` are played, `pile` cards are picked up, and `fits` is a chance."""

from collections.abc import Callable

from ..words import Words
from .marking import N_, Sentences


def _odds(words: Words, fits: float) -> str:
    """Rounding must not turn a gamble into a certainty."""
    if fits == 1:
        return words.gettext("Whatever it is, it fits.")
    if fits == 0:
        return words.gettext("None can fit.")
    tenths = round(10 * fits)
    if tenths == 10:
        return words.gettext("More than 9 in 10 fit.")
    if tenths == 0:
        return words.gettext("Fewer than 1 in 10 fit.")
    return words.ngettext("%(count)s in 10 fits.", "%(count)s in 10 fit.", tenths)


def _with_odds(words: Words, reason: str, fits: float) -> str:
    # Translators: Two whole sentences: a hint's reason, and the odds that a turned card fits.
    return words.gettext("%(reason)s %(odds)s", reason=reason, odds=_odds(words, fits))


def _gamble(text: str) -> Callable[..., str]:
    return lambda w, fits: _with_odds(w, w.gettext(text), fits)


def _certainty(text: str) -> Callable[..., str]:
    return lambda w, fits: w.gettext(text) if fits == 1 else _with_odds(w, w.gettext(text), fits)


def _take(words: Words, rank: str, count: int, pile: int, forced: bool) -> str:
    cards = words.some(rank, count)
    if forced:
        return words.ngettext(
            "Nothing fits, so play %(cards)s and pick up %(count)s card.",
            "Nothing fits, so play %(cards)s and pick up %(count)s cards.",
            pile,
            cards=cards,
        )
    return words.ngettext(
        "Play %(cards)s and pick up %(count)s card.",
        "Play %(cards)s and pick up %(count)s cards.",
        pile,
        cards=cards,
    )


def _taking(gain: Callable[..., str]) -> Callable[..., str]:
    def say(words: Words, rank: str, count: int, pile: int, forced: bool, **own: object) -> str:
        # Translators: Two whole sentences: a play that picks up the pile, and what is gained by it.
        return words.gettext(
            "%(take)s %(gain)s", take=_take(words, rank, count, pile, forced), gain=gain(words, **own)
        )

    return say


def _playing(text: str) -> Callable[..., str]:
    return lambda w, rank, count: w.gettext(text, cards=w.some(rank, count))


SENTENCES: Sentences = {
    "pick_up_and_lead": N_("None of your cards fits. Pick up the pile, and then you may lead anything."),
    "pick_up": N_("None of your cards fits, so pick up the pile."),
    "pick_up_and_keep_face_down": _gamble(N_("Pick up the pile, since a face-down card is a gamble.")),
    "pick_up_for_matches": lambda w, kept: w.gettext(
        "None of your cards fits. Pick up the pile, and you have more %(rank)s to play together.",
        rank=w.rank(kept, "plural"),
    ),
    "flip_and_take": lambda w, fits, pile: w.ngettext(
        "No face-down card can fit, so you pick up %(count)s card, but it gets one off the table.",
        "No face-down card can fit, so you pick up %(count)s cards, but it gets one off the table.",
        pile,
    ),
    "flip_to_go_out": _certainty(N_("Turn over a face-down card. Whatever it is, you can go out!")),
    "flip_is_all_that_is_left": _gamble(N_("You have only face-down cards left, so turn one over.")),
    "flip_may_spare_pile": _gamble(N_("Try a face-down card, which may spare you the pile.")),
    "flip_saves_swipe_card": _gamble(N_("Try a face-down card, and save your swipe card.")),
    "flip_on_empty_pile": _certainty(N_("The pile is empty, so it is safe to get rid of a face-down card.")),
    "flip_some_time": _gamble(N_("Face-down cards are the hardest to get rid of, so try one now.")),
    "go_out": lambda w, count: w.ngettext(
        "Play your last card and go out!", "Play your last cards and go out!", count
    ),
    "swipe_to_go_out": N_("This swipe gives you another go, and you can go out this turn!"),
    "only_move": lambda w, rank: w.gettext(
        "Playing %(your_card)s is your only move.", your_card=w.rank(rank, "your")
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
    "swipe_card_turned": N_("You turned over a swipe card! Play it and go again."),
    "avoid_pick_up": lambda w, rank, count, pile: w.ngettext(
        "Only a swipe card fits. Play %(cards)s, so that you need not pick up %(count)s card.",
        "Only a swipe card fits. Play %(cards)s, so that you need not pick up %(count)s cards.",
        pile,
        cards=w.some(rank, count),
    ),
    "other_is_too_high": lambda w, rank, count, higher: w.gettext(
        "Play %(cards)s, since %(higher)s are too high for this pile.",
        cards=w.some(rank, count),
        higher=w.rank(higher, "plural"),
    ),
    "avoid_gamble": lambda w, rank, count, fits: _with_odds(
        w,
        w.gettext("Play %(cards)s, since a face-down card risks the pile.", cards=w.some(rank, count)),
        fits,
    ),
    "take_with_turned": lambda w, rank, count, pile: w.ngettext(
        "The card that you turned over is too high, so play %(cards)s and pick up %(count)s card.",
        "The card that you turned over is too high, so play %(cards)s and pick up %(count)s cards.",
        pile,
        cards=w.some(rank, count),
    ),
    "take_as_nothing_fits": lambda w, rank, count, pile: _take(w, rank, count, pile, forced=True),
    "take_for_matches": _taking(
        lambda w, kept: w.gettext("You get more %(rank)s to play together.", rank=w.rank(kept, "plural"))
    ),
    "take_for_four": _taking(
        lambda w, kept: w.gettext("You then have %(cards)s for a swipe.", cards=w.some(kept, 4))
    ),
    "take_for_lower_cards": _taking(lambda w: w.gettext("You get lower cards, which are easier to play.")),
    "take_to_save_swipe_card": _taking(lambda w: w.gettext("That saves a swipe card for later.")),
    "take_to_uncover": _taking(lambda w: w.gettext("That uncovers a face-down card.")),
    "take_to_keep_lower": _taking(
        lambda w, lower: w.gettext("It is easier to play %(lower)s later.", lower=w.rank(lower, "plural"))
    ),
    "take_to_shed_highest": _taking(lambda w: w.gettext("High cards are hard to get rid of.")),
    "take_for_fewer_points": _taking(
        lambda w, saved: w.ngettext(
            "You have %(count)s point fewer at stake.", "You have %(count)s points fewer at stake.", saved
        )
    ),
    "take_to_shed": lambda w, rank, count, pile: w.ngettext(
        "It is worth picking up %(count)s card to get rid of %(cards)s.",
        "It is worth picking up %(count)s cards to get rid of %(cards)s.",
        pile,
        cards=w.some(rank, count),
    ),
    "take_and_swipe": lambda w, rank, count, pile: w.ngettext(
        "You pick up %(count)s card, but %(your_cards)s make a swipe and you go again.",
        "You pick up %(count)s cards, but %(your_cards)s make a swipe and you go again.",
        pile,
        your_cards=w.rank(rank, "your_plural"),
    ),
    "save_swipe_card": _playing(N_("Play %(cards)s, and save a swipe card for when you need it.")),
    "one_swipe_card": N_("One swipe card is enough to go again, so save the rest for later."),
    "flip_after_swipe": _playing(N_("Play %(cards)s now. A face-down card is safer after a swipe.")),
    "swipe_card_at_risk": lambda w, rank, count, points: w.gettext(
        "Someone is nearly out, and keeping %(cards)s could cost you %(points)s points.",
        cards=w.some(rank, count),
        points=points,
    ),
    "swipe_card_costs": lambda w, rank, count, points: w.gettext(
        "Use %(cards)s now, or you may be caught with %(points)s points.",
        cards=w.some(rank, count),
        points=points,
    ),
    "swipe_card_then_flip": N_(
        "After this swipe the pile is empty, so you can safely turn over a face-down card."
    ),
    "swipe_card_is_free": _playing(N_("Get rid of %(cards)s now, and you still have your go.")),
    "swipe_card_then_lead": N_("This swipe clears the pile, and then you may lead anything."),
    "run_swipes": lambda w, rank, run: w.gettext(
        "%(Cards)s together make a swipe, so you go again.", Cards=w.capitalised(w.some(rank, run))
    ),
    "uncover": lambda w, rank, count, uncovered: w.ngettext(
        "Play %(cards)s to uncover a face-down card.",
        "Play %(cards)s to uncover face-down cards.",
        uncovered,
        cards=w.some(rank, count),
    ),
    "clear_rank": _playing(N_("Play %(cards)s, and you have one rank fewer to get rid of.")),
    "shed_higher": lambda w, rank, count, lower: w.gettext(
        "Get rid of %(cards)s first, since %(lower)s are easier to play later.",
        cards=w.some(rank, count),
        lower=w.rank(lower, "plural"),
    ),
    "shed_while_it_fits": _playing(N_("Get rid of %(cards)s now, as the pile may be too low later.")),
    "shed_points": lambda w, rank, count, points: w.ngettext(
        "Play %(cards)s, and you have %(count)s point fewer at stake.",
        "Play %(cards)s, and you have %(count)s points fewer at stake.",
        points,
        cards=w.some(rank, count),
    ),
    "keep_some": lambda w, rank, count, kept: w.gettext(
        "Play %(cards)s now, and keep %(kept)s for later.",
        cards=w.some(rank, count),
        kept=w.some(rank, kept),
    ),
    "keep_to_follow": lambda w, rank, count, kept: w.gettext(
        "Play %(cards)s, and keep %(kept)s to have something that may fit next turn.",
        cards=w.some(rank, count),
        kept=w.some(rank, kept),
    ),
    "keep_four": lambda w, rank, count, kept: w.gettext(
        "Play %(cards)s, and keep %(your_cards)s for a swipe later.",
        cards=w.some(rank, count),
        your_cards=w.rank(kept, "your_plural"),
    ),
    "keep_to_collect": lambda w, rank, count, kept, held: w.gettext(
        "Play %(cards)s, and keep %(your_cards)s: more of that rank may come.",
        cards=w.some(rank, count),
        your_cards=w.rank(kept, "your" if held == 1 else "your_plural"),
    ),
    "block": _playing(N_("Play %(cards)s to make it harder for the next player to go out.")),
    "hard_to_follow": _playing(N_("The next player will probably find it hard to follow %(cards)s.")),
    "low_card": _playing(N_("Play %(cards)s, so that fewer cards fit for the next player.")),
    "lower_than_other": lambda w, rank, count, higher: w.gettext(
        "Play %(cards)s, since %(higher)s would be easier for the next player to follow.",
        cards=w.some(rank, count),
        higher=w.some(higher, 1),
    ),
    "keep_lower_cards": _playing(N_("Play %(cards)s, and keep something lower for your next turn.")),
    "on_balance": _playing(N_("No one thing decides it, but on balance it is best to play %(cards)s.")),
}
