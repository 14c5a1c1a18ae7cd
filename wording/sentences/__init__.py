"""The sentence for each `Why` code."""

from . import hints, kept_table, rules, score_sheet, table
from .marking import Sentences

SENTENCES: Sentences = (
    rules.SENTENCES | hints.SENTENCES | score_sheet.SENTENCES | kept_table.SENTENCES | table.SENTENCES
)
