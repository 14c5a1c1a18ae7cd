#!/usr/bin/env python3
"""The `swipe` command, for running from a checkout. A Python that lacks Swipe's libraries turns to .venv."""

import sys
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    is_in_venv = Path(sys.prefix).resolve() == (Path(__file__).resolve().parent / ".venv").resolve()
    if is_in_venv or all(map(find_spec, ("django", "daphne", "dicebear", "servestatic"))):
        from swipe_site.command import main

        main()
    else:
        from scripts import start

        # Standard output may be a backup.
        with redirect_stdout(sys.stderr):
            start.install("run")
        start.manage(sys.argv[1:])
