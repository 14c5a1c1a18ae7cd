"""The parts of allauth that Swipe leans on and that allauth does not promise to keep."""

import inspect

import pytest
from allauth.account import forms, utils, views
from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from allauth.idp.oidc import models
from allauth.idp.oidc.adapter import DefaultOIDCAdapter
from allauth.socialaccount.providers.base import Provider
from allauth.socialaccount.providers.openid_connect import views as oidc_views

from accounts.adapter import AccountAdapter
from tests.accounts.clients import signed_in
from tests.support.accounts import PASSWORD

pytestmark = pytest.mark.filterwarnings("error:.*deprecated")


@pytest.mark.parametrize(
    ("part", "begins_with"),
    [
        (DefaultAccountAdapter._get_login_attempts_cache_key, "self request credentials"),
        (forms.SignupForm.validate_unique_email, "self value"),
        (forms.default_token_generator.make_token, "user"),
        (ratelimit.consume, "request action key"),
        (utils.user_pk_to_url_str, "user"),
        (utils.get_next_redirect_url, "request"),
        (views.PasswordResetView.passthrough_next_url, "self url"),
        (Provider.redirect, "self request process next_url"),
        (oidc_views.callback, "request provider_id"),
        (DefaultOIDCAdapter.list_private_keys, "self"),
        (DefaultOIDCAdapter.populate_server_metadata, "self data"),
        (models.TokenQuerySet.expired, "self"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_an_undocumented_part_still_takes_what_swipe_gives_it(part, begins_with):
    expected = begins_with.split()
    assert list(inspect.signature(part).parameters)[: len(expected)] == expected


def test_wrong_passwords_are_still_counted_under_the_adapters_private_key(ann, monkeypatch):
    monkeypatch.setattr(AccountAdapter, "_get_login_attempts_cache_key", lambda *_, **__: "one for all")
    for number in range(5):
        signed_in(f"Stranger{number}", "a guess")
    assert not signed_in("Ann", PASSWORD)


@pytest.mark.parametrize(
    ("action", "allowed"), [("reset_password", 5), ("reauthenticate", 10), ("manage_email", 10)]
)
def test_the_rate_limit_module_still_counts_each_action_that_swipe_names(ann, rf, action, allowed):
    """It lets through, without a word, any action that it finds no setting for."""
    request = rf.post("/")
    request.user = ann
    answers = [ratelimit.consume(request, action=action, key="ann") for _ in range(allowed + 1)]
    assert answers == [True] * allowed + [False]


def test_reset_links_are_still_checked_by_the_generator_that_makes_them():
    assert forms.UserTokenForm.token_generator is forms.default_token_generator


def test_the_reworded_messages_still_exist():
    assert AccountAdapter.error_messages.keys() == DefaultAccountAdapter.error_messages.keys()
