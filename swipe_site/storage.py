"""Collects static files. A stylesheet's imports are joined into it, since each would cost a round trip."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from servestatic.storage import CompressedStaticFilesStorage

_IMPORT = re.compile(r'^@import "([\w/-]+\.css)";$', re.MULTILINE)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def joined(sheet: Path) -> str:
    """A part in another folder must not use a relative `url()`."""
    text = sheet.read_text(encoding="utf-8")
    return _IMPORT.sub(lambda part: _COMMENT.sub("", joined(sheet.parent / part[1])), text)


class JoiningStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Iterator[Any]:
        for name in paths:
            if name.startswith("css/") and not dry_run:
                sheet = Path(self.path(name))
                sheet.write_text(joined(sheet), encoding="utf-8")
        yield from super().post_process(paths, dry_run, **options)
