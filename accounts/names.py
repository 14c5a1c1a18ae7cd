"""Player names: letters and digits of any script, the same name whatever their case."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from .avatars.draw import ROBOTS

SHORTEST, LONGEST = 3, 20
TAKEN = _("That name is taken. Try another, or add a number.")
# Unicode counts these as letters or marks, but they are blank on screen.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_LOOK_ALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK"}


def tidy_name(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip()


def name_key(typed: str) -> str:
    """The form in which names are compared. It is made in Python, since SQLite folds only ASCII case."""
    return tidy_name(tidy_name(typed).casefold())


def validate_name(name: str) -> None:
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(
            _("A player name has %(least)s to %(most)s letters or digits. This one has %(length)s."),
            params={"least": SHORTEST, "most": LONGEST, "length": len(name)},
        )
    if not name[0].isalnum() or not all(map(_belongs_in_a_word, name)) or _BLANK.search(name):
        raise ValidationError(_("A player name has only letters and digits: no spaces or punctuation."))
    if len({unicodedata.name(c, "").partition(" ")[0] for c in name} & _LOOK_ALIKE_SCRIPTS) > 1:
        raise ValidationError(_("A player name cannot mix Latin, Greek and Cyrillic letters."))


def refuse_a_robots_name(name: str) -> None:
    """Only for a name that is being chosen: an account that has one already keeps it."""
    if name_key(name) in ("".join(filter(str.isalnum, name_key(robot))) for robot in ROBOTS):
        raise ValidationError(_("One of the robots has that name. Try another, or add a number."))


def _belongs_in_a_word(character: str) -> bool:
    # Many scripts write their vowels as marks.
    return character.isalpha() or unicodedata.category(character) in ("Nd", "Mn", "Mc")
