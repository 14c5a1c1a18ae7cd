"""Signing in to a sister game with a Swipe account."""

import secrets
from collections.abc import Iterable
from typing import Any

from allauth.idp.oidc.adapter import DefaultOIDCAdapter
from allauth.idp.oidc.models import Client, PrivateKey
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from accounts.models import SigningKey, User


class ProviderAdapter(DefaultOIDCAdapter):  # type: ignore[misc]
    def list_private_keys(self, **_: Any) -> list[PrivateKey]:
        # Of processes that race to make the key, one wins and the rest read its row.
        key, _made = SigningKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem})
        return [PrivateKey(pem=key.pem)]

    def get_claims(
        self, purpose: str, user: User, client: Client, scopes: Iterable[str], **_: Any
    ) -> dict[str, str]:
        """The email is never shared, because players gave it for password resets alone."""
        claims = {"sub": self.get_user_sub(client, user)}
        if "profile" in scopes:
            claims["name"] = claims["preferred_username"] = user.username
            claims["picture"] = self.request.build_absolute_uri(user.avatar_url)
            if user.avatar:
                claims["avatar"] = user.avatar
        return claims

    def get_user_sub(self, client: Client, user: User) -> str:
        """Includes the date, because after a restore from a backup an id can be given to a new account."""
        return f"{user.pk}-{int(user.date_joined.timestamp())}"

    def get_user_by_sub(self, client: Client, sub: str) -> User | None:
        user: User | None = super().get_user_by_sub(client, sub.partition("-")[0])
        return user if user and self.get_user_sub(client, user) == sub else None

    def populate_server_metadata(self, data: dict[str, Any]) -> None:
        del data["device_authorization_endpoint"]
        data["grant_types_supported"] = ["authorization_code"]
        data["response_types_supported"] = ["code"]
        data["claims_supported"] = ["sub", "name", "preferred_username", "picture", "avatar"]


def _new_pem() -> str:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    pem = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return pem.decode()


def register(name: str, callbacks: list[str]) -> tuple[str, str]:
    """Gives the client id and a new secret. A game already registered under this name keeps its id."""
    client = Client.objects.filter(name=name).first() or Client(name=name)
    secret = secrets.token_urlsafe(32)
    client.set_secret(secret)
    client.set_redirect_uris(callbacks)
    # Most clients ask for `email` unprompted, and should not be turned away for it.
    client.set_scopes(["openid", "profile", "email"])
    client.set_default_scopes(["openid", "profile"])
    client.save()
    return client.pk, secret
