"""Static files, of this build and of the one before. They are served ahead of Django, which would spend more
on each small file than the file itself takes, and a first visit asks for about ninety.

A page that is open across an upgrade reloads only once its player is not busy. Until then it may still
fetch its own build's dialogs, pictures and sounds.
"""

from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from servestatic import ServeStaticASGI

CACHED_SECONDS = 365 * 24 * 3600


def with_static_files(application: Any) -> Any:
    files = ServeStaticASGI(application, max_age=CACHED_SECONDS, add_headers_function=_forbid_sniffing)
    for done in Path(settings.STATIC_ROOT).parent.glob("*.done"):
        files.add_files(done.with_suffix(""), prefix=f"/static/{done.stem}/")
    return files


def _forbid_sniffing(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
