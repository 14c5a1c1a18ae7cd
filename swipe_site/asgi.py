import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "swipe_site.settings")
pages = get_asgi_application()

# These load models, so they follow Django's set-up.
from game import routing as game  # noqa: E402
from realtime.socket import refuse  # noqa: E402
from social.friends import routing as friends  # noqa: E402

nowhere: Any = refuse
socket_patterns: list[Any] = [*game.socket_patterns, *friends.socket_patterns, re_path("", nowhere)]
sockets = URLRouter(socket_patterns)
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
