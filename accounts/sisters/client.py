"""Signing in to Swipe with a sister game's account."""

import logging
from typing import Any

from allauth.account.adapter import get_adapter as get_account_adapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from allauth.socialaccount.signals import social_account_added
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import export, invitations
from accounts.avatars.design import clean_design
from accounts.models import User

logger = logging.getLogger(__name__)


def link_of(user: User) -> QuerySet[Any]:
    links: QuerySet[Any] = SocialAccount.objects.filter(user=user, provider=settings.SWIPE_OIDC_ID)
    return links


def _avatar_claims(link: SocialAccount) -> list[object]:
    """Providers put the claim either in `userinfo` or in the ID token."""
    return [(link.extra_data.get(place) or {}).get("avatar") for place in ("userinfo", "id_token")]


def _design_in(link: SocialAccount) -> str:
    return next(filter(None, map(clean_design, _avatar_claims(link))), "")


class SisterAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> User:
        texts = {key: value for key, value in data.items() if isinstance(value, str) and "\0" not in value}
        user: User = super().populate_user(request, sociallogin, texts)
        user.username = user.username or texts.get("name", "").replace(" ", "")[:150]
        user.avatar = user.sister_avatar = _design_in(sociallogin.account)
        # A matching email does not prove who they are. The new account gets none, and can add one later.
        sociallogin.email_addresses = []
        if User.objects.known_as(user.email).exists():
            user.email = ""
        return user

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> User:
        with invitations.using_up(request) as admit:
            user: User = super().save_user(request, sociallogin, form)
            admit(user)
        return user

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Follows changes to the avatar at the sister game.

        An avatar designed here is kept until the sister game's changes. One that came from the sister game is
        removed when its claim is missing, but not when the claim is merely unreadable.
        """
        user, design = sociallogin.user, _design_in(sociallogin.account)
        is_unreadable = not design and any(_avatar_claims(sociallogin.account))
        if not sociallogin.is_existing or is_unreadable or design == user.sister_avatar:
            return
        if design or user.avatar == user.sister_avatar:
            user.avatar = design
        user.sister_avatar = design
        user.save(update_fields=["avatar", "sister_avatar"])

    def is_auto_signup_allowed(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        """Asks the person to choose a name if theirs is not allowed here. allauth would invent one."""
        try:
            sociallogin.user.username = get_account_adapter().clean_username(sociallogin.user.username)
        except ValidationError:
            return False
        return True

    def on_authentication_error(self, request: HttpRequest, provider: Any, **details: Any) -> None:
        if reason := details.get("exception") or request.GET.get("error"):
            logger.warning("A sign-in through %s failed: %r", provider.name, reason)


@receiver(social_account_added)
def _linked(sociallogin: SocialLogin, **_: Any) -> None:
    user = sociallogin.user
    user.sister_avatar = _design_in(sociallogin.account)
    user.avatar = user.avatar or user.sister_avatar
    user.save(update_fields=["avatar", "sister_avatar"])


@export.section("linked_sign_ins")
def _links(user: User) -> list[dict[str, Any]]:
    return list(
        SocialAccount.objects.filter(user=user).values("provider", "uid", "date_joined", "extra_data")
    )
