"""The languages on offer. Each but English has a catalogue in wording/locale/; see
docs/developers/words.md."""

from wording import compiled

from .environment import DATA_DIR

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("fr", "Français"),
]
LOCALE_PATHS = [DATA_DIR / "words" / compiled.fingerprint()]
LANGUAGE_COOKIE_NAME = "swipe_language"
