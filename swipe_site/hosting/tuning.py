"""Sets the interpreter and the process up for holding thousands of sockets."""

import gc
import sys
from contextlib import suppress

# After each system call the event loop must get the GIL back from any thread that is rendering a page. A move
# makes about ten calls, and by default each would wait 5 ms.
SWITCH_SECONDS = 0.0005
# The second is the most that macOS allows.
OPEN_FILES = (65_536, 10_240)
# On Windows Twisted uses `select`, which fails past this many sockets.
WINDOWS_SOCKETS = 512


def tune() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    raise_file_limit()
    # A full garbage collection stalls every table. Freezing spares it all that was loaded at the start.
    gc.collect()
    gc.freeze()


def raise_file_limit() -> int:
    """Returns how many files and connections the process may now have open."""
    if sys.platform == "win32":
        return WINDOWS_SOCKETS
    import resource

    for wanted in OPEN_FILES:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < allowed:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return OPEN_FILES[0] if soft == resource.RLIM_INFINITY else soft
