"""What the score keeper says is wrong with a sheet."""

from .marking import N_, Sentences

SENTENCES: Sentences = {
    "no_score": N_("Type the points, or press Out."),
    "negative_score": N_("Points only ever go up. Add them with +, or put spaces between cards."),
    "wrong_sum": N_("That adds up to %(points)s, not %(claimed)s."),
    "too_many_points": N_("%(points)s is more than one round can cost. Is there a digit too many?"),
    "not_a_number": N_("Type a whole number."),
    "unclear_comma": N_("Is that one number or two cards? Leave the comma out, or put a space in its place."),
    "fraction": N_("Points are whole numbers."),
    "no_wilds": N_("This game has no jokers or SWIPE cards. To add them, press Change game."),
    "unclear_ten": N_(
        "Is that 10 points, or a ten, which costs %(points)s? Type T for the card, or a sum such as 10+3."
    ),
    "unclear_ace": N_("Is “a” an Ace? Type “ace %(word)s”, or “%(word)s” alone."),
    "no_card_one": N_("There is no 1 card. Type A for an Ace."),
    "no_such_card": N_("There is no %(word)s card. To add up points, use +."),
    "how_many": N_("How many %(word)s? Put the number in front."),
    "unreadable_score": N_("“%(word)s” is not a number or a card. Try 25, or 10+5+50, or K K 3."),
    "player_unnamed": N_("Type this player’s name."),
    "player_repeated": N_("There is already a %(name)s. Add a letter to tell them apart."),
    "too_few_playing": N_("At least two players must stay in the game."),
    "too_few_played": N_("A round needs at least two players."),
    "several_out": lambda w, names: w.gettext(
        "Only one player can go out, but %(names)s have no points.", names=w.listed(names)
    ),
    "nobody_out": N_("Somebody went out and scores 0. Press Out beside their name."),
}
