"""Which of a table's options are its own."""

from game.engine.options import CHOICES, Options, configure


def house_rules(options: Options) -> tuple[str, ...]:
    """The options that choosing this preset again would change."""
    usual = configure(options, options.preset, {})
    return tuple(name for name in CHOICES if getattr(options, name) != getattr(usual, name))
