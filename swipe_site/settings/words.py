"""The languages on offer. Each but English has a catalogue in wording/locale/; see
docs/developers/words.md."""

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("fr", "Français"),
]
LANGUAGE_COOKIE_NAME = "swipe_language"
