"""The sentence for each code that the core gives."""

from . import hints, keeper, rules, table
from .marking import Sentences

SENTENCES: Sentences = rules.SENTENCES | hints.SENTENCES | keeper.SENTENCES | table.SENTENCES
