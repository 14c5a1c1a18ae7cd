"""Settings for a `--share` that does not wait minutes for a tunnel."""

from .settings import *  # noqa: F403

from swipe_site.hosting.sharing import lookout, running  # isort: skip

lookout.EVERY_SECONDS = 0.3
running.QUIET_SECONDS = running.APPROVAL_SECONDS = 0.5
