"""The sentence for each code that the core gives."""

from . import hints, keeper, keeping, rules, table
from .marking import Sentences

SENTENCES: Sentences = (
    rules.SENTENCES | hints.SENTENCES | keeper.SENTENCES | keeping.SENTENCES | table.SENTENCES
)
