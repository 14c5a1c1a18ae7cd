"""Accounts and sign-in. docs/hosts/settings.md and docs/hosts/shared-sign-in.md list the variables."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.utils.text import slugify

from .environment import pasted, switch, text
from .security import SWIPE_RATE_LIMITS

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.NameOrEmailBackend"]
SWIPE_SHORTEST_PASSWORD = 6
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": SWIPE_SHORTEST_PASSWORD},
    }
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_NAME = "swipe_session"
SESSION_COOKIE_AGE = 90 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 3600
CSRF_FAILURE_VIEW = "swipe_site.hosting.wrong_setups.csrf_failure"

ACCOUNT_ADAPTER = "game.players.accounts.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.sign_in.LoginForm",
    "signup": "accounts.sign_in.SignupForm",
    "reset_password": "accounts.reset.ResetForm",
    "reset_password_from_key": "accounts.reset.NewPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
# A reset signs the owner in, so someone who keeps guessing their password cannot lock them out.
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole family may share one address. A `key` is the name or email that was typed.
ACCOUNT_RATE_LIMITS = SWIPE_RATE_LIMITS and {
    "signup": "20/m/ip,100/h/ip",
    "login": "60/m/ip",
    "login_failed": "50/5m/ip,5/5m/key",
    "reset_password": "20/m/ip,100/h/ip,5/15m/key",
    "reset_password_from_key": "20/m/ip",
    "reauthenticate": "10/5m/user",
    "manage_email": "10/m/user",
}

SWIPE_PRIVATE = switch("SWIPE_PRIVATE", default=False)

SWIPE_OIDC_URL = pasted("SWIPE_OIDC_URL").rstrip("/")
if SWIPE_OIDC_URL and not SWIPE_OIDC_URL.lower().startswith(("http://", "https://")):
    raise ImproperlyConfigured(f"SWIPE_OIDC_URL must start with https://, unlike {SWIPE_OIDC_URL!r}.")
SWIPE_OIDC_NAME = pasted("SWIPE_OIDC_NAME", "Euchre Live")
SWIPE_OIDC_ID = slugify(text("SWIPE_OIDC_ID", SWIPE_OIDC_NAME)) or "sister"
_sister: dict[str, Any] = {
    "provider_id": SWIPE_OIDC_ID,
    "name": SWIPE_OIDC_NAME,
    "client_id": pasted("SWIPE_OIDC_CLIENT_ID"),
    "secret": pasted("SWIPE_OIDC_CLIENT_SECRET"),
    "settings": {
        "server_url": SWIPE_OIDC_URL,
        "oauth_pkce_enabled": True,
        "scope": pasted("SWIPE_OIDC_SCOPES", "openid profile email").replace(",", " ").split(),
    },
}
if SWIPE_OIDC_URL and not (_sister["client_id"] and _sister["secret"]):
    raise ImproperlyConfigured("SWIPE_OIDC_URL needs SWIPE_OIDC_CLIENT_ID and SWIPE_OIDC_CLIENT_SECRET too.")

SOCIALACCOUNT_ADAPTER = "accounts.sisters.client.SisterAdapter"
SOCIALACCOUNT_FORMS = {"signup": "accounts.sisters.views.ChooseNameForm"}
SOCIALACCOUNT_EMAIL_REQUIRED = False
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [_sister] if SWIPE_OIDC_URL else []}}

IDP_OIDC_ADAPTER = "accounts.sisters.provider.ProviderAdapter"
