"""Apps, middleware, templates and static files."""

import hashlib
import zoneinfo
from importlib.metadata import version
from importlib.resources import files

from game.table.play.pace import ROBOT_SECONDS

from .environment import ASSETS_DIR, DATA_DIR

INSTALLED_APPS = [
    "swipe_site",
    "realtime",
    "accounts",
    "game",
    "social.families",
    "social.friends",
    "social.feedback",
    "stats",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "allauth.idp.oidc",
]

MIDDLEWARE = [
    "swipe_site.hosting.wrong_setups.wrong_setup_middleware",
    "django.middleware.security.SecurityMiddleware",
    "swipe_site.hosting.monitoring.requests.request_log_middleware",
    "swipe_site.hosting.outage_page.halted_middleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "game.regions.RegionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "swipe_site.fragments.vary_middleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.identity.identity_middleware",
    "accounts.languages.language_middleware",
    "accounts.stale_pages.same_account_middleware",
]

SWIPE_SOCIAL = "social.for_the_game"

ROOT_URLCONF = "swipe_site.urls"
ASGI_APPLICATION = "swipe_site.asgi.application"
TIME_ZONE = "UTC"
# The system's rules for summer time may be years old.
zoneinfo.reset_tzpath([str(files("tzdata") / "zoneinfo"), *zoneinfo.TZPATH])

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "swipe_site.context.layout",
                "accounts.context.sister_game",
                "accounts.context.mail",
                "accounts.context.family",
                "accounts.context.sign_in_cookie",
                "accounts.large_and_clear.context",
            ],
            "builtins": ["django.templatetags.i18n"],
        },
    }
]


def _build() -> str:
    """A hash of the static files and templates, which changes whenever a browser's cached copy would be
    stale.
    """
    digest = hashlib.sha256((version("django") + version("django-htmx")).encode())
    for folder in ("static", "templates"):
        for path in sorted((ASSETS_DIR / folder).rglob("*")):
            if path.is_file():
                digest.update(path.relative_to(ASSETS_DIR).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


# One folder per build, rather than a hash per file, lets modules import each other by plain
# relative paths and still be cached for good.
SWIPE_BUILD = _build()
STATIC_URL = f"/static/{SWIPE_BUILD}/"
STATIC_ROOT = DATA_DIR / "static" / SWIPE_BUILD
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "swipe_site.storage.JoiningStorage"}}

# Seconds that a robot takes over a move, by the table's `robot_pace`.
SWIPE_ROBOT_SECONDS = ROBOT_SECONDS
# Only the tests turn this off. It is not read from the environment.
SWIPE_BACKS_UP_WHILE_SERVING = True

SWIPE_CLOCK_FILE = DATA_DIR / "clock.json"
