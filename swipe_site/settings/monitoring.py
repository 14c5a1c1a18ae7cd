"""Logs and metrics."""

from django.core.exceptions import ImproperlyConfigured

from .environment import number, pasted

SWIPE_METRICS_PORT = number("SWIPE_METRICS_PORT", 0, most=65535)
SWIPE_METRICS_HOST = pasted("SWIPE_METRICS_HOST", "127.0.0.1")

_level = pasted("SWIPE_LOG_LEVEL", "INFO").upper()
if _level not in ("DEBUG", "INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured(f"SWIPE_LOG_LEVEL must be debug, info, warning or error, not {_level!r}.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"safe": {"()": "swipe_site.hosting.monitoring.logs.SafeFormatter"}},
    "filters": {"repeats": {"()": "swipe_site.hosting.monitoring.logs.Repeats"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe", "filters": ["repeats"]}},
    # Libraries never go below warnings: some print tokens when asked for detail.
    "root": {"handlers": ["console"], "level": "ERROR" if _level == "ERROR" else "WARNING"},
    "loggers": {
        **{
            package: {"level": _level}
            for package in ("swipe_site", "realtime", "accounts", "game", "social", "stats")
        },
        "django": {"handlers": [], "level": "ERROR"},
        # This logger says why a form was refused, which is how a wrongly set up proxy shows itself.
        "django.security.csrf": {"level": "NOTSET" if _level == "ERROR" else "WARNING"},
    },
}
