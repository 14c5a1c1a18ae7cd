"""Table codes: making them, and reading them as people type them."""

import re
import secrets
import unicodedata
from urllib.parse import unquote

from .wording import Problem

# Without 0 O Q D, 1 I L J, 2 Z, 5 S, 6 G, 8 B and U V, which pass for each other; and without
# A and E, so that no code spells a word.
ALPHABET = "3479CFHKMNPRTWXY"
RANDOM_LENGTH = 6
SHORTEST, LONGEST = 3, 16


class BadCode(Problem, ValueError):
    pass


def random_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(RANDOM_LENGTH))


def normalise_code(typed: str) -> str:
    """The code in `typed`, which may be a pasted link."""
    text = unicodedata.normalize("NFKC", typed)
    if link := re.search(r"/t/([^/?#\s]+)", text, re.IGNORECASE):
        text = unquote(link[1]).rstrip(".,!)>")
    code = "".join(c for c in text if not c.isspace() and unicodedata.category(c) not in ("Pd", "Cf"))
    if code and not (code.isascii() and code.isalnum()):
        raise BadCode("code_characters")
    if not SHORTEST <= len(code) <= LONGEST:
        raise BadCode("code_length", least=SHORTEST, most=LONGEST)
    return code.upper()
