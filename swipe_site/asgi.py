"""The whole site, for any ASGI server. The database must have been migrated."""

from typing import Any

import django
from channels.routing import URLRouter
from django.core.handlers.asgi import ASGIHandler
from django.urls import re_path

from .command import load_settings

load_settings()
django.setup(set_prefix=False)

# These load models, so they follow Django's set-up.
from game import routing as game  # noqa: E402
from realtime.socket import refuse  # noqa: E402
from social.friends import routing as friends  # noqa: E402

from .hosting.lifecycle import Application  # noqa: E402
from .hosting.prepare import collect_static  # noqa: E402
from .pages import Pages  # noqa: E402
from .static import with_static_files  # noqa: E402

# Static files are collected first, since they are listed only once.
collect_static()
pages = with_static_files(ASGIHandler())
nowhere: Any = refuse
socket_patterns: list[Any] = [*game.socket_patterns, *friends.socket_patterns, re_path("", nowhere)]
sockets = URLRouter(socket_patterns)
application = Application(Pages(pages), sockets)
