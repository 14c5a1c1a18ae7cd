import asyncio

import pytest

from realtime import restores
from realtime.outages import Unavailable


def test_work_that_failed_during_a_restore_is_tried_again_though_the_restore_has_since_ended(monkeypatch):
    """A query that was queued behind others can time out while its caller is already waiting for the end."""
    looks, attempts = iter([True]), []
    monkeypatch.setattr(restores, "_is_under_way", lambda: next(looks, False))

    async def attempt():
        attempts.append(await restores.wait_for_restore())
        raise Unavailable("database is locked")

    with pytest.raises(Unavailable):
        asyncio.run(restores.retry_after_restore(attempt))
    assert attempts == [True, False]
