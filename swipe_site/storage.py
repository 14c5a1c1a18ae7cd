"""Collects static files. A stylesheet's imports are joined into it, since each would cost a round trip,
and both stylesheets and scripts lose their comments."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment
from servestatic.storage import CompressedStaticFilesStorage

_IMPORT = re.compile(r'^@import "([\w/-]+\.css)";$', re.MULTILINE)


def joined(sheet: Path) -> str:
    """A stylesheet with its imports inlined.

    An import from another folder must not use a relative `url()`.
    """
    text = sheet.read_text(encoding="utf-8")
    return _IMPORT.sub(lambda part: joined(sheet.parent / part[1]), text)


def without_comments(source: str, language: str) -> str:
    """Lines keep their numbers. The minifiers rjsmin and rcssmin have wheels only for Linux, and rcssmin
    changes the meaning of a selector such as `tfoot :is(th, td)` inside a layer."""
    tokens = get_lexer_by_name(language, stripnl=False).get_tokens(source)
    comments = (Comment, Comment.Single, Comment.Multiline)
    return "".join("\n" * text.count("\n") if kind in comments else text for kind, text in tokens)


class JoiningStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Iterator[Any]:
        for name in () if dry_run else paths:
            file = Path(self.path(name))
            if name.startswith("css/"):
                file.write_text(without_comments(joined(file), "css"), encoding="utf-8")
            elif name.startswith("js/"):
                file.write_text(without_comments(file.read_text(encoding="utf-8"), "js"), encoding="utf-8")
        yield from super().post_process(paths, dry_run, **options)
