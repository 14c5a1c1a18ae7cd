"""Everything that a person's avatar can be made of.

A design stores positions in these lists, so parts and choices may be appended, but never moved or removed.
"""

from collections.abc import Iterator
from typing import NamedTuple

CONTEXT = "avatar"


class Part(NamedTuple):
    label: str
    choices: dict[str, str]
    """From DiceBear's variant, or a colour, to its name on screen. An empty key leaves the part out."""
    is_swatch: bool = False
    """Whether the designer shows plain colours, where a picture would show too little of them."""


_CLOTH = {
    "#3f8fe0": "Blue", "#25557c": "Navy", "#1fa99a": "Teal", "#4caf62": "Green", "#f2b632": "Gold",
    "#f5853f": "Orange", "#e5484d": "Red", "#f277a8": "Pink", "#8e63ce": "Purple", "#f4f4f4": "White",
    "#929598": "Grey", "#262e33": "Black",
}  # fmt: skip

PARTS = {
    "skin": Part("Skin", {
        "#ffe6d0": "Very light", "#ffdbb4": "Light", "#edb98a": "Medium light",
        "#d9a066": "Olive", "#d08b5b": "Medium", "#ae5d29": "Medium dark", "#8a5a3c": "Dark",
        "#614335": "Very dark", "#f8d25c": "Cartoon yellow",
    }),
    "hair": Part("Hairstyle", {
        "shaggy": "Shaggy", "shortFlat": "Short", "shortRound": "Neat", "shortWaved": "Quiff",
        "shortCurly": "Short curls", "theCaesar": "Cropped", "theCaesarAndSidePart": "Side parting",
        "frizzle": "Tuft", "dreads01": "Short twists", "dreads02": "Twists", "shaggyMullet": "Flicks",
        "sides": "Thin on top", "": "Bald", "bob": "Bob", "miaWallace": "Bob with a fringe", "bun": "Bun",
        "curly": "Curls", "fro": "Afro", "froBand": "Afro with a band",
        "longButNotTooLong": "Shoulder length", "straight01": "Long", "straight02": "Long and parted",
        "straightAndStrand": "Long with a fringe", "curvy": "Waves", "bigHair": "Big waves",
        "dreads": "Locs", "frida": "Flowers", "shavedSides": "Shaved side",
    }),
    "hair_colour": Part("Hair colour", {
        "#724133": "Brown", "#2c1b18": "Black", "#4a312c": "Dark brown", "#a55728": "Auburn",
        "#c93305": "Red", "#b58143": "Light brown", "#d6b370": "Blond", "#ecdcbf": "Platinum",
        "#9b9b9b": "Grey", "#e8e1e1": "White", "#f59797": "Pink", "#5199e4": "Blue", "#8e63ce": "Purple",
    }),
    "eyes": Part("Eyes", {
        "default": "Open", "happy": "Happy", "wink": "Wink", "squint": "Bright", "side": "Sideways",
        "closed": "Closed", "surprised": "Wide", "winkWacky": "Big wink", "hearts": "Hearts",
    }),
    "mouth": Part("Mouth", {
        "smile": "Big smile", "twinkle": "Small smile", "default": "Laugh", "tongue": "Tongue out",
        "eating": "Rosy cheeks", "grimace": "Grin", "serious": "Poker face",
    }),
    "facial_hair": Part("Facial hair", {
        "": "None", "beardLight": "Short beard", "beardMedium": "Beard", "beardMajestic": "Long beard",
        "moustacheMagnum": "Moustache", "moustacheFancy": "Curled moustache",
    }),
    "hat": Part("Hats", {
        "": "None", "winterHat03": "Bobble hat", "winterHat04": "Hat with ears", "winterHat02": "Knitted hat",
        "winterHat1": "Trapper hat", "hat": "Wide brim", "turban": "Turban", "hijab": "Hijab",
    }),
    "hat_colour": Part("Hat colour", _CLOTH, is_swatch=True),
    "glasses": Part("Glasses", {
        "": "None", "round": "Round", "prescription01": "Light frames", "prescription02": "Bold frames",
        "sunglasses": "Sunglasses", "wayfarers": "Square sunglasses", "kurt": "Film star",
        "eyepatch": "Eye patch",
    }),
    "clothes": Part("Clothes", {
        "shirtCrewNeck": "T-shirt", "hoodie": "Hoodie", "collarAndSweater": "Collar and sweater",
        "shirtVNeck": "V-neck", "shirtScoopNeck": "Scoop neck", "blazerAndShirt": "Jacket and shirt",
        "blazerAndSweater": "Jacket and sweater", "overall": "Overalls", "graphicShirt": "Bear T-shirt",
    }),
    "clothes_colour": Part("Clothes colour", _CLOTH, is_swatch=True),
    "background": Part("Background", {
        "#bfe3ff": "Sky", "#b9f0d8": "Mint", "#ffd9c2": "Peach", "#ffd0de": "Rose", "#dcd2ff": "Lavender",
        "#fff3d6": "Cream", "#dff2b2": "Lime", "#b5ecef": "Aqua", "#f0c75e": "Gold", "#e8746a": "Coral",
        "#4a7fc1": "Ocean", "#39465e": "Night",
    }),
}  # fmt: skip

# The designer's Female and Male buttons set these and nothing else.
STARTING_POINTS = {
    "Female": {"hair": "straight02", "facial_hair": "", "hat": "", "clothes": "shirtScoopNeck"},
    "Male": {"hair": "shortFlat", "facial_hair": "", "hat": "", "clothes": "collarAndSweater"},
}

QUICK_FACES = {
    "Girl": {"hair": "straightAndStrand", "hair_colour": "#a55728", "eyes": "happy", "clothes": "overall"},
    "Woman": {"hair": "straight02", "hair_colour": "#4a312c", "clothes": "shirtScoopNeck"},
    "Older woman": {
        "hair": "bun", "hair_colour": "#9b9b9b", "glasses": "round", "clothes": "blazerAndSweater",
    },
    "Boy": {"hair": "shortCurly", "hair_colour": "#724133", "eyes": "wink", "clothes": "hoodie"},
    "Man": {"hair": "shortFlat", "hair_colour": "#2c1b18", "clothes": "collarAndSweater"},
    "Older man": {
        "hair": "sides", "hair_colour": "#e8e1e1", "glasses": "prescription02",
        "facial_hair": "moustacheMagnum", "clothes": "collarAndSweater",
    },
}  # fmt: skip


def labels() -> Iterator[tuple[str, str]]:
    """Yields each label with its gettext context. A choice's context is its part, for grammatical gender."""
    yield from ((CONTEXT, label) for label in STARTING_POINTS | QUICK_FACES)
    for part in PARTS.values():
        yield CONTEXT, part.label
        yield from ((part.label, label) for label in part.choices.values())
