#!/usr/bin/env python3
"""The `swipe` command, for running from a checkout."""

from swipe_site.command import main

if __name__ == "__main__":
    main()
