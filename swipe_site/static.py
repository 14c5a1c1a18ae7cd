"""Static files, of this build and of the one before.

A page that is open across an upgrade reloads only once its player is not busy. Until then it may still
fetch its own build's dialogs, pictures and sounds.
"""

from pathlib import Path
from typing import Any

from django.conf import settings
from servestatic.middleware import ServeStaticMiddleware


class StaticFilesMiddleware(ServeStaticMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        for done in Path(settings.STATIC_ROOT).parent.glob("*.done"):
            if done.stem != settings.SWIPE_BUILD:
                self.add_files(str(done.with_suffix("")), prefix=f"/static/{done.stem}/")
