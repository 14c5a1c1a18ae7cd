"""Draws avatars with DiceBear. The art is Pablo Stanley's Avataaars and Bottts."""

import json
import threading
import zlib
from functools import cache
from importlib.resources import files
from typing import Any
from unittest.mock import patch

from dicebear import Avatar, Style
from dicebear.validator import StyleValidator

from .design import read_design

# Head, eyes, mouth, top, sides, colour, background.
ROBOTS = {
    "Robby": ("round01", "roundFrame02", "smile01", "glowingBulb01", "round", "#7681f5", "#e3e0ff"),
    "Gort": ("round02", "frame2", "smile01", "antenna", "square", "#9fb0bf", "#dff2b2"),
    "R2": ("round01", "eva", "smile02", "radar", "squareAssymetric", "#448ef4", "#e6f3ff"),
    "Threepio": ("round02", "bulging", "smile01", "bulb01", "round", "#f0b429", "#fff3d6"),
    "Marvin": ("square01", "happy", "smile01", "antennaCrooked", "cables01", "#6fcf7f", "#e4f9e0"),
    "Bender": ("square03", "roundFrame02", "smile02", "antenna", "antenna01", "#7fa6b8", "#ffd9c2"),
    "HAL": ("square02", "roundFrame01", "smile01", "glowingBulb02", "square", "#ee6a5a", "#ffe4dc"),
    "WALL·E": ("square04", "bulging", "smile02", "lights", "cables02", "#f5913f", "#bfe3ff"),
    "K-9": ("square03", "happy", "smile02", "radar", "antenna02", "#c79a6b", "#b9f0d8"),
    "Dalek": ("round01", "frame1", "smile01", "lights", "antenna01", "#b97be0", "#ffe0ee"),
    "TARS": ("square02", "frame2", "smile02", "pyramid", "squareAssymetric", "#22b8b0", "#d9f7f4"),
    "Data": ("square01", "eva", "smile01", "glowingBulb01", "antenna02", "#f08ab4", "#fff0f5"),
}
# Older Firefox leaves a picture with no size of its own off a canvas, such as a shared result's.
SIZE = 256
_building = threading.Lock()

TV = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" stroke-width="4" stroke-linecap="round">
<path d="M0 0h100v100H0z" fill="#1d4f5c"/>
<path d="m38 19 12 12 12-12M34 81l4-8m28 8-4-8" fill="none" stroke="#f7f4e9"/>
<rect x="20" y="32" width="60" height="41" rx="7" fill="#136444" stroke="#f7f4e9"/>
<path d="M41 56q9 9 18 0M42 46v2m16-2v2" fill="none" stroke="#ffd257"/>
</svg>"""


def draw_person(design: str) -> str:
    look = read_design(design)
    return _draw(
        "avataaars",
        # Hats and hair share a slot.
        **_optional("top", look["hat"] or look["hair"]),
        **_optional("facialHair", look["facial_hair"]),
        **_optional("accessories", look["glasses"]),
        eyesVariant=look["eyes"],
        eyebrowsVariant="default",
        mouthVariant=look["mouth"],
        clothesVariant=look["clothes"],
        clothesGraphicVariant="bear",
        skinColor=look["skin"],
        hairColor=look["hair_colour"],
        facialHairColor=look["hair_colour"],
        hatColor=look["hat_colour"],
        accessoriesColor="#262e33",
        clothesColor=look["clothes_colour"],
        backgroundColor=look["background"],
        scale=1.05,
        translateY=3,
    )


def draw_robot(name: str) -> str:
    faces = list(ROBOTS.values())
    face = ROBOTS.get(name) or faces[zlib.crc32(name.encode(errors="replace")) % len(faces)]
    head, eyes, mouth, top, sides, colour, background = face
    return _draw(
        "bottts",
        headVariant=head,
        eyesVariant=eyes,
        mouthVariant=mouth,
        topVariant=top,
        sidesVariant=sides,
        textureProbability=0,
        baseColor=colour,
        backgroundColor=background,
        scale=0.86,
        translateY=-3,
    )


def _optional(part: str, variant: str) -> dict[str, Any]:
    return {f"{part}Variant": variant, f"{part}Probability": 100} if variant else {f"{part}Probability": 0}


def _draw(style: str, **options: Any) -> str:
    # A table asks for all its avatars at once, and only the first request should build the style.
    with _building:
        built = _style(style)
    return Avatar(built, options | {"size": SIZE}).to_string()


@cache
def _style(name: str) -> Style:
    # DiceBear would spend a second checking its own file, while a table waits. A test does that instead.
    with patch.object(StyleValidator, "validate"):
        return Style(definition_of(name))


def definition_of(style: str) -> Any:
    return json.loads(files("dicebear_styles").joinpath(f"{style}.json").read_text("utf-8"))
