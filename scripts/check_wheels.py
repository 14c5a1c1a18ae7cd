"""Asks the package index whether requirements.txt installs with no compiler on each supported computer."""

import os
import subprocess
import sys
import tempfile

from uv import find_uv_bin

from scripts.start import LOCKS, PYTHONS, ROOT

OLDEST_MACOS = "11.0"
COMPUTERS = {
    "a Mac with Intel's chip": "x86_64-apple-darwin",
    "a Mac with Apple's chip": "aarch64-apple-darwin",
    "Windows": "x86_64-pc-windows-msvc",
    "a Raspberry Pi": "aarch64-manylinux_2_31",
    "Linux": "x86_64-manylinux_2_31",
}


def trouble(platform: str, python: str) -> str:
    with tempfile.TemporaryDirectory() as nowhere:
        command = [find_uv_bin(), "pip", "install", "--quiet", "--dry-run", "--only-binary", ":all:"]
        command += ["--python", sys.executable, "--python-platform", platform, "--python-version", python]
        command += ["--target", nowhere, "--require-hashes", "-r", str(ROOT / LOCKS["run"])]
        environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return done.stderr if done.returncode else ""


def main() -> None:
    failures = [
        f"Python {python} on {computer}:\n{reason}"
        for computer, platform in COMPUTERS.items()
        for python in PYTHONS
        if (reason := trouble(platform, python))
    ]
    if failures:
        sys.exit("\n".join(failures))
    print(f"Every library has a wheel for Python {PYTHONS[0]} to {PYTHONS[-1]} on {', '.join(COMPUTERS)}.")


if __name__ == "__main__":
    main()
