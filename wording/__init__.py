"""Sentences in a language and in a preset's words, without Django. See docs/developers/words.md."""

from .why import Problem, Why
from .words import Words

__all__ = ["Problem", "Why", "Words"]
