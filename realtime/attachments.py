"""A file to download, which is never whole in memory."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO

from asgiref.sync import sync_to_async
from django.http import FileResponse

from . import limits


class _Attachment(FileResponse):
    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Streams the file in pieces.

        Django would read it all first, or gzip an async source piece by piece.
        """
        pieces = iter(self)
        while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
            yield piece


def attachment(pieces: Iterable[str], filename: str, content_type: str) -> FileResponse:
    def write(file: IO[bytes]) -> None:
        for piece in pieces:
            file.write(piece.encode())

    return written_attachment(write, filename, content_type)


def written_attachment(write: Callable[[IO[bytes]], None], filename: str, content_type: str) -> FileResponse:
    """The file is written first, so that a failure gives an error page and not half a file."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(SpooledTemporaryFile(limits.ANSWER_BYTES_IN_MEMORY))
        write(file)
        on_failure.pop_all()
    file.seek(0)
    return _Attachment(file, as_attachment=True, filename=filename, content_type=content_type)
