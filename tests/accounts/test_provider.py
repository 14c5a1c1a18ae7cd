"""Swipe as the provider, for Authlib: a client that shares no code with it."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from authlib.integrations.requests_client import OAuth2Session, OAuthError
from authlib.oidc.core import CodeIDToken
from django.core.management import CommandError, call_command
from joserfc import jwt
from joserfc.jwk import KeySet

from accounts.sisters.provider import register
from tests.support.accounts import Visitor, add_sister_game, new_name, sign_up

CALLBACK = "http://127.0.0.1:9/callback"
VERIFIER = "v" * 48


@pytest.fixture(scope="module")
def registered(server):
    return add_sister_game(server, new_name("Euchre"), CALLBACK)


@pytest.fixture
def provider(server):
    return Visitor(server).get("/.well-known/openid-configuration").json()


@pytest.fixture
def euchre(registered):
    session = OAuth2Session(
        registered["SWIPE_OIDC_CLIENT_ID"],
        registered["SWIPE_OIDC_CLIENT_SECRET"],
        scope="openid profile email",
        redirect_uri=CALLBACK,
        code_challenge_method="S256",
    )
    session.trust_env = False
    return session


def consent(visitor, euchre, provider, action="grant"):
    """Where the browser is sent back to."""
    url, _ = euchre.create_authorization_url(
        provider["authorization_endpoint"], nonce="once", code_verifier=VERIFIER
    )
    form = visitor.get(url).text.partition("Continue as")[0]
    fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', html.unescape(form))
    answer = visitor.post(urlsplit(url).path, [*fields, ("action", action)], allow_redirects=False)
    return answer.headers["Location"]


def redeem(euchre, provider, back):
    return euchre.fetch_token(provider["token_endpoint"], authorization_response=back, code_verifier=VERIFIER)


def test_an_independent_client_signs_in_and_gets_the_avatar(server, euchre, provider):
    ann = sign_up(server)
    server.sql("UPDATE accounts_user SET avatar = '13f9100001273' WHERE username = %s", ann.name)
    back = consent(ann, euchre, provider)
    token = redeem(euchre, provider, back)

    signed = jwt.decode(token["id_token"], KeySet.import_key_set(ann.get(provider["jwks_uri"]).json()))
    expected = {"iss": {"essential": True, "value": server.url}, "aud": {"value": euchre.client_id}}
    sent = {"nonce": "once", "client_id": euchre.client_id, "access_token": token["access_token"]}
    CodeIDToken(signed.claims, signed.header, expected, sent).validate()

    about = euchre.get(provider["userinfo_endpoint"]).json()
    assert about.items() <= signed.claims.items()
    assert (about["preferred_username"], about["avatar"]) == (ann.name, "13f9100001273")
    assert Visitor(server).get(about["picture"]).headers["Content-Type"] == "image/svg+xml"
    assert "example.org" not in str(signed.claims)

    server.sql("UPDATE accounts_user SET is_active = FALSE WHERE username = %s", ann.name)
    assert euchre.get(provider["userinfo_endpoint"]).status_code == 401


def test_a_code_needs_the_secret_and_works_once(server, euchre, provider):
    back, secret = consent(sign_up(server), euchre, provider), euchre.client_secret
    with pytest.raises(OAuthError, match="invalid_client"):
        redeem(OAuth2Session(euchre.client_id, secret + "x", redirect_uri=CALLBACK), provider, back)
    redeem(euchre, provider, back)
    with pytest.raises(OAuthError, match="invalid_grant"):
        redeem(euchre, provider, back)


def test_nothing_is_sent_after_cancel_or_to_another_address(server, euchre, provider):
    ann = sign_up(server)
    answer = parse_qs(urlsplit(consent(ann, euchre, provider, "cancel")).query)
    assert (answer["error"], answer.get("code")) == (["access_denied"], None)
    url, _ = euchre.create_authorization_url(provider["authorization_endpoint"], redirect_uri=CALLBACK + "2")
    assert "Mismatching redirect URI" in ann.get(url, allow_redirects=False).text


def test_registering_again_keeps_the_id_and_changes_the_secret(db):
    first, second = register("Euchre Live", [CALLBACK]), register("Euchre Live", [CALLBACK])
    assert first[0] == second[0]
    assert first[1] != second[1]


@pytest.mark.parametrize("callback", ["euchre.example/back", "javascript:x", "https://[", "https://a/#b"])
def test_the_command_refuses_what_is_no_callback(callback):
    with pytest.raises(CommandError, match="must look like"):
        call_command("add_sister_game", "Euchre Live", callback)
