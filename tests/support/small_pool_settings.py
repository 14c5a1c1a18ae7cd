"""Settings for a server on PostgreSQL whose pool one page can use up."""

from .settings import *  # noqa: F403
from .settings import DATABASES

DATABASES["default"]["OPTIONS"]["pool"] |= {"min_size": 1, "max_size": 1}
