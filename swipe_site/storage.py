"""Collects static files. A stylesheet's imports are joined into it, since each would cost a round trip,
and scripts lose their comments, which are a quarter of their weight."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from servestatic.storage import CompressedStaticFilesStorage

_IMPORT = re.compile(r'^@import "([\w/-]+\.css)";$', re.MULTILINE)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_SCRIPT_COMMENT = re.compile(r"^ *(/\*\*.*?\*/|// [^\n]*)", re.DOTALL | re.MULTILINE)


def without_comments(script: str) -> str:
    """Lines keep their numbers."""
    return _SCRIPT_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), script)


def joined(sheet: Path) -> str:
    """A part in another folder must not use a relative `url()`."""
    text = sheet.read_text(encoding="utf-8")
    return _IMPORT.sub(lambda part: _COMMENT.sub("", joined(sheet.parent / part[1])), text)


class JoiningStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Iterator[Any]:
        for name in () if dry_run else paths:
            file = Path(self.path(name))
            if name.startswith("css/"):
                file.write_text(joined(file), encoding="utf-8")
            elif name.startswith("js/"):
                file.write_text(without_comments(file.read_text(encoding="utf-8")), encoding="utf-8")
        yield from super().post_process(paths, dry_run, **options)
