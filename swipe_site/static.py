"""Static files, of this build and of the others in the data folder.

A page that was left open across an upgrade goes on loading the files of its own build.
"""

import re
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

_BUILD = re.compile(r"/static/([0-9a-f]{10})/")


class EveryBuildMiddleware(ServeStaticMiddleware):  # type: ignore[misc]
    _added: frozenset[str] = frozenset()

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        found = _BUILD.match(request.path_info)
        is_missing = found and found[1] != settings.SWIPE_BUILD and not self._offer(found[1])
        response: HttpResponseBase = await (self.get_response if is_missing else super().__call__)(request)
        return response

    def _offer(self, build: str) -> bool:
        """False for a build that is not all there: unknown, half collected or pruned."""
        folder = Path(settings.STATIC_ROOT).with_name(build)
        if not folder.with_suffix(".done").exists():
            return False
        if build not in self._added:
            self.add_files(str(folder), prefix=f"/static/{build}/")
            self._added |= {build}
        return True
