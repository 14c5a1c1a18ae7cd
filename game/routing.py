from typing import Any

from django.urls import path

from .consumers import chores, pings  # noqa: F401  (importing registers their chores)
from .consumers.player import PlayerConsumer
from .socket_language import with_language

_player: Any = with_language(PlayerConsumer.as_asgi())
socket_patterns: list[Any] = [path("ws/table/<str:code>/", _player)]
