from typing import Any

from django.urls import path

from .socket import FriendsSocket

_friends: Any = FriendsSocket.as_asgi()
socket_patterns: list[Any] = [path("ws/friends/", _friends)]
