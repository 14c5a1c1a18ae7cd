"""Sentences in a language and in a preset's words, without Django. See docs/words.md."""

from .words import Words

__all__ = ["Words"]
