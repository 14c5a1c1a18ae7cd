"""A design is a version digit, then one character for each part: the position of its choice."""

import hashlib
import re
import string
import unicodedata

from .parts import PARTS, QUICK_FACES

VERSION = "1"
DIGITS = string.digits + string.ascii_lowercase
Look = dict[str, str]

_DESIGN = re.compile(VERSION + "[0-9a-z]{12,40}")

_BRIGHT = [colour for colour in PARTS["clothes_colour"].choices if colour != "#f2b632"][:8]
# A name says nothing of sex, age or skin, so its face is cartoon yellow, with a hat over the hair.
_FOR_ANYONE = {
    "skin": ["#f8d25c"],
    "mouth": ["smile", "smile", "twinkle"],
    "hat": ["winterHat03", "winterHat04", "winterHat02", "hat"],
    "hat_colour": _BRIGHT,
    "clothes": ["shirtCrewNeck", "hoodie", "collarAndSweater"],
    "clothes_colour": _BRIGHT,
    "background": list(PARTS["background"].choices)[:8],
}


def clean_design(text: object) -> str:
    """The design, or an empty string if it is not one."""
    return text if isinstance(text, str) and _DESIGN.fullmatch(text) else ""


def read_design(design: str) -> Look:
    """Parts or choices that this release does not know, or that are missing, get the first choice."""
    look = {}
    for (key, part), digit in zip(PARTS.items(), design[1:].ljust(len(PARTS), "0"), strict=False):
        choices, position = list(part.choices), DIGITS.index(digit)
        look[key] = choices[position if position < len(choices) else 0]
    return look


def write_design(look: Look) -> str:
    """A part that is left out takes its first choice."""
    return VERSION + "".join(digit_of(key, look[key]) if key in look else "0" for key in PARTS)


def digit_of(key: str, choice: str) -> str:
    return DIGITS[list(PARTS[key].choices).index(choice)]


def design_for_name(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).strip().casefold()
    dice = hashlib.sha256(plain.encode(errors="replace")).digest()
    rolls = zip(_FOR_ANYONE.items(), dice, strict=False)
    return write_design({key: choices[roll % len(choices)] for (key, choices), roll in rolls})


def quick_designs(name: str) -> dict[str, str]:
    """The six ready-made faces by label, in the name's own colours, so that two who choose alike differ."""
    bare = read_design(design_for_name(name)) | {"hat": "", "mouth": "smile"}
    return {label: write_design(bare | look) for label, look in QUICK_FACES.items()}
