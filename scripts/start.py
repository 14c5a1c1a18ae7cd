"""Installs Swipe's libraries into .venv if need be, then runs `swipe serve` with these arguments.

It needs no make and no compiler. It must also run on a Python too old for Swipe, to look for a newer one.
"""

import argparse
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
LOCKS = {"run": "requirements.txt", "dev": "requirements-dev.txt"}


def suitable_python() -> str:
    oldest = tuple(map(int, PYTHONS[0].split(".")))
    own = ".".join(map(str, sys.version_info[:2]))
    if own in PYTHONS:
        return sys.executable
    for version in reversed(PYTHONS):
        if found := shutil.which(f"python{version}"):
            return found
    needs = f"Swipe needs Python {PYTHONS[0]} to {PYTHONS[-1]}, not {own}: https://www.python.org/downloads/"
    if sys.version_info < oldest:
        sys.exit(needs)
    print(f"{needs}\nTrying {own} all the same.", flush=True)
    return sys.executable


def has_pip() -> bool:
    """A .venv may be half made, or made by a Python that has since been removed."""
    return (
        PYTHON.exists() and not subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode
    )


def install(kind: str) -> None:
    lock, stamp = ROOT / LOCKS[kind], VENV / f"{kind}.stamp"
    if PYTHON.exists() and stamp.exists() and stamp.stat().st_mtime >= lock.stat().st_mtime:
        return
    print("Installing Swipe's libraries. This happens once.", flush=True)
    if not has_pip() and subprocess.call([suitable_python(), "-m", "venv", "--clear", VENV]):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, first: sudo apt install python3-venv")
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--require-hashes"]
    if subprocess.call([PYTHON, *pip, "--only-binary", ":all:", "-r", lock]):
        sys.exit(
            "The libraries could not be installed. Check the internet connection and run this again. "
            "docs/hosts/home-hosting.md lists the computers that Swipe installs on."
        )
    stamp.touch()


def manage(arguments: "list[str]") -> None:
    command = [str(PYTHON), str(ROOT / "manage.py"), *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Windows has no exec. The command hears Ctrl-C itself, and this waits for it to finish.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main() -> None:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--install", choices=LOCKS)
    own, for_the_server = parser.parse_known_args()
    install(own.install or "run")
    if not own.install:
        manage(["serve", *for_the_server])


if __name__ == "__main__":
    main()
