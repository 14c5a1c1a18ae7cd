"""The real settings, with a scratch data folder, cheap hashes, a brisk `fast` pace and a pseudo-language."""

import atexit
import gc
import os
import shutil
import tempfile

if "SWIPE_TEST_SERVER" not in os.environ:
    for name in [name for name in os.environ if name.startswith("SWIPE_")]:
        del os.environ[name]
    for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY", "PORT"):
        os.environ.pop(name, None)
    os.environ["SWIPE_DATA_DIR"] = tempfile.mkdtemp(prefix="swipe-test-")
    atexit.register(shutil.rmtree, os.environ["SWIPE_DATA_DIR"], ignore_errors=True)

from swipe_site.settings import *  # noqa: F403
from swipe_site.settings import LANGUAGES, LOCALE_PATHS, STATIC_ROOT, SWIPE_ROBOT_SECONDS

from . import pseudo_libraries

# Collecting garbage while Django loads and migrates takes a tenth of the time, and finds little.
gc.set_threshold(500_000)

STATIC_ROOT.mkdir(parents=True, exist_ok=True)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SWIPE_ROBOT_SECONDS = SWIPE_ROBOT_SECONDS | {"fast": 0.03}
# Each such backup starts another Django. A server still makes one at its start, if one is due.
SWIPE_BACKS_UP_WHILE_SERVING = "TEST_BACKS_UP_WHILE_SERVING" in os.environ
LANGUAGES = [*LANGUAGES, ("en-xa", "Pseudo")]
LOCALE_PATHS = [*LOCALE_PATHS, pseudo_libraries.compile_into(LOCALE_PATHS[0].with_name("libraries"))]
