"""The sentences for errors that any socket can send, by code."""

from django.utils.translation import gettext_noop

SENTENCES = {
    "binary_frame": gettext_noop("Frames must be text, not binary."),
    "not_json": gettext_noop("That is not valid JSON."),
    "no_type": gettext_noop('A message must be a JSON object with a "type".'),
    "too_deep": gettext_noop("A message may be nested %(most)s levels deep at most."),
    "too_many_sockets": gettext_noop("Too many pages are open from your network. Close a few."),
    "too_many_messages": gettext_noop("That is too many messages at once. Wait a moment."),
}
