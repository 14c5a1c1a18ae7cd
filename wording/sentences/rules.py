"""Moves and options that the rules refuse."""

from .marking import N_, Sentences

SENTENCES: Sentences = {
    "not_your_turn": N_("It is not your turn."),
    "turned_card_first": N_("Play the card that you turned over first."),
    "turned_card_waits": lambda w, rank: w.gettext(
        "Play %(the_card)s that you turned over.", the_card=w.rank(rank, "the")
    ),
    "run_too_long": N_("Only four of a kind may lie together on the pile."),
    "too_high": lambda w, rank, top: w.gettext(
        "%(cards)s are too high to go on %(top_cards)s.",
        cards=w.rank(rank, "plural"),
        top_cards=w.rank(top, "plural"),
    ),
    "not_held": N_("You do not hold those cards."),
    "no_face_up_card": N_("There is no face-up card there."),
    "no_face_down_card": N_("There is no face-down card there."),
    "no_cards": N_("Pick at least one card."),
    "only_matches": N_("Only matching cards can join the one you turned over."),
    "mixed_ranks": N_("Play cards of one rank at a time."),
    "card_is_covered": N_("Play the card on top of it first."),
    "no_pick_up_here": N_("At this table you take the pile by playing a higher card."),
    "must_turn_over": N_("Turn over one of your face-down cards."),
    "a_card_fits": N_("You have a card that fits, so you cannot pick up."),
    "players_range": N_("A table has %(least)s to %(most)s players."),
    "target_range": N_("The target is a whole number from %(least)s to %(most)s."),
    "rounds_range": N_("A game has %(least)s to %(most)s rounds, or is played to a target."),
    "decks_range": N_("A game uses %(least)s to %(most)s decks, or by_table."),
    "not_a_choice": lambda w, option, choices: w.gettext(
        "The choices for %(option)s are: %(choices)s.",
        option=option,
        choices=", ".join(str(choice).lower() for choice in choices),
    ),
    "no_such_option": lambda w, option: w.gettext(
        "There is no option called %(option)s.", option=repr(option)
    ),
    "hand_size_is_fixed": N_("The hand size follows from the other options, and cannot be set."),
    "too_few_cards": N_(
        "%(players)s players need %(needed)s cards, but %(decks)s decks hold only %(held)s. "
        "Use %(enough)s decks, or fewer players."
    ),
}
