"""Every setting comes from the environment; docs/hosts/settings.md lists the variables."""

from .accounts import *  # noqa: F403
from .calls import *  # noqa: F403
from .mail import *  # noqa: F403
from .monitoring import *  # noqa: F403
from .security import *  # noqa: F403
from .services import *  # noqa: F403
from .site import *  # noqa: F403
from .words import *  # noqa: F403
