from typing import Any

from django.urls import path

from .consumers import chores  # noqa: F401  (importing it registers them)
from .consumers.player import PlayerConsumer
from .socket_language import with_language

_player: Any = with_language(PlayerConsumer.as_asgi())
socket_patterns: list[Any] = [path("ws/table/<str:code>/", _player)]
