"""Table codes, names, and what a table refuses."""

from .marking import N_, Sentences

SENTENCES: Sentences = {
    "code_characters": N_("A table code has only the letters A to Z and digits."),
    "code_length": N_("A table code has %(least)s to %(most)s letters and digits."),
}
