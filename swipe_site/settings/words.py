"""The languages on offer. Each but English has a catalogue in game/wording/locale/; see docs/words.md."""

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
LANGUAGE_COOKIE_NAME = "swipe_language"
