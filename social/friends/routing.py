from typing import Any

from django.urls import path

from game.socket_language import with_language

from .socket import FriendsSocket

_friends: Any = with_language(FriendsSocket.as_asgi())
socket_patterns: list[Any] = [path("ws/friends/", _friends)]
