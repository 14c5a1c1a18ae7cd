import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "swipe_site.settings")
pages = get_asgi_application()

# These load models, so they follow Django's set-up.
from game import routing as game  # noqa: E402
from realtime.socket import refuse  # noqa: E402
from social.friends import routing as friends  # noqa: E402

sockets = URLRouter([*game.socket_patterns, *friends.socket_patterns, re_path("", refuse)])
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
