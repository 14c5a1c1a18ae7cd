"""The designer's form, and what its page shows."""

import json
from typing import Any

from django import forms
from django.utils.translation import pgettext

from . import avatar_url
from .design import VERSION, Look, design_for_name, digit_of, quick_designs, read_design, write_design
from .parts import CONTEXT, PARTS, STARTING_POINTS


class DesignForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for key, part in PARTS.items():
            digits = [(digit_of(key, choice), label) for choice, label in part.choices.items()]
            self.fields[key] = forms.ChoiceField(choices=digits)

    def design(self) -> str:
        return VERSION + "".join(self.cleaned_data[key] for key in PARTS)


def choices_for(name: str, design: str) -> dict[str, Any]:
    look = read_design(design or design_for_name(name))
    return {
        "version": VERSION,
        "preview": avatar_url(name, write_design(look)),
        "has_design": bool(design),
        "parts": _parts(look),
        "starts": [(pgettext(CONTEXT, label), _digits(start)) for label, start in STARTING_POINTS.items()],
    }


def quick_choices_for(name: str, design: str) -> list[dict[str, Any]]:
    """There are none for a face made by hand, which one press would lose."""
    designs = quick_designs(name)
    if design and design not in designs.values():
        return []
    return [
        {
            "label": pgettext(CONTEXT, label),
            "design": each,
            "url": avatar_url(name, each),
            "on": each == design,
        }
        for label, each in designs.items()
    ]


def _parts(look: Look) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "label": pgettext(CONTEXT, part.label),
            "is_swatch": part.is_swatch,
            "choices": [
                {
                    "digit": digit_of(key, choice),
                    "value": choice,
                    "label": pgettext(part.label, label),
                    "on": choice == look[key],
                }
                for choice, label in part.choices.items()
            ],
        }
        for key, part in PARTS.items()
    ]


def _digits(look: Look) -> str:
    return json.dumps({key: digit_of(key, choice) for key, choice in look.items()})
