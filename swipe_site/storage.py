"""Collects static files. A stylesheet's imports are joined into it, since each would cost a round trip,
and both stylesheets and scripts lose their comments."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tinycss2
from rjsmin import jsmin
from servestatic.storage import CompressedStaticFilesStorage

_IMPORT = re.compile(r'^@import "([\w/-]+\.css)";$', re.MULTILINE)


def joined(sheet: Path) -> str:
    """A part in another folder must not use a relative `url()`."""
    text = sheet.read_text(encoding="utf-8")
    return _IMPORT.sub(lambda part: joined(sheet.parent / part[1]), text)


def without_comments(sheet: str) -> str:
    """Not by rcssmin, which inside a layer drops the space from a selector such as `tfoot :is(th, td)`."""
    return str(tinycss2.serialize(tinycss2.parse_component_value_list(sheet, skip_comments=True)))


class JoiningStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Iterator[Any]:
        for name in () if dry_run else paths:
            file = Path(self.path(name))
            if name.startswith("css/"):
                file.write_text(without_comments(joined(file)), encoding="utf-8")
            elif name.startswith("js/"):
                file.write_text(jsmin(file.read_text(encoding="utf-8")), encoding="utf-8")
        yield from super().post_process(paths, dry_run, **options)
