"""Orca and Chromium on a virtual screen. Keys go in through X, and all that comes back is what Orca says."""

import os
import re
import subprocess
import time
from contextlib import ExitStack, contextmanager

from .browser import CHROMIUMS, NO_NAMES, arguments
from .programs import need, until
from .screen import running, virtual_screen

SAID = re.compile(r"SPEECH OUTPUT: '(.*?)' ?(?:voice=\w+)?(?:\{.*|None)?$")
# Orca would otherwise hold its log back until a buffer fills.
CUSTOMIZATIONS = "import orca.debug\norca.debug.debugFile.reconfigure(line_buffering=True)\n"
SETTINGS = """{"general": {"enableKeyEcho": false}, "pronunciations": {}, "keybindings": {},
  "profiles": {"default": {"profile": ["Default", "default"]}}}"""
QUIET_SECONDS = 0.8


class Listener:
    """`transcript` has each key, after a ">", and each thing said."""

    def __init__(self, log, environment):
        self.log, self.environment = log, environment
        self.transcript = []
        self._unfinished = ""

    def _news(self):
        *lines, self._unfinished = (self._unfinished + self.log.read()).split("\n")
        said = [found[1].strip() for line in lines if (found := SAID.search(line))]
        self.transcript += filter(None, said)
        return lines

    def since(self, mark):
        self._news()
        return " ".join(line for line in self.transcript[mark:] if not line.startswith(">"))

    def settle(self):
        """Waits until Orca has nothing more to do."""
        busy_at = time.monotonic()
        while time.monotonic() - busy_at < QUIET_SECONDS:
            count = len(self.transcript)
            time.sleep(0.05)
            self._news()
            if len(self.transcript) > count:
                busy_at = time.monotonic()

    def press(self, key):
        """Returns what is said in answer."""
        self._news()
        mark = len(self.transcript)
        self.transcript.append(f"> {key}")
        subprocess.run([need("xdotool"), "key", key], env=self.environment, check=True)
        until(lambda: self.since(mark), f"an answer to {key}", 20)
        self.settle()
        return self.since(mark)

    def hears(self, pattern, mark):
        """Waits for words that come after a place in the transcript."""
        return until(lambda: re.search(pattern, self.since(mark)), f"Orca to say {pattern}")

    def follow(self, pattern):
        """Presses Enter, and waits for these words. A press that comes too soon is refused aloud."""
        mark = len(self.transcript)
        if "Press it again" in self.press("Return"):
            return self.follow(pattern)
        heard = self.hears(pattern, mark)
        self.settle()
        return heard

    def seek(self, key, pattern, most=25):
        """Presses a key until the answer fits."""
        for _ in range(most):
            if re.search(pattern, said := self.press(key)):
                return said
        raise AssertionError(f"{key} never came to {pattern}")


@contextmanager
def listening_to(url, folder):
    """Opens the address on a desktop of its own, whose files are all in `folder`."""
    (folder / "orca-customizations.py").write_text(CUSTOMIZATIONS)
    (folder / "user-settings.conf").write_text(SETTINGS)
    log = folder / "orca.log"
    log.touch()
    with ExitStack() as stack:
        environment = {
            "PATH": "/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "DISPLAY": stack.enter_context(virtual_screen()),
            "GSETTINGS_BACKEND": "memory",
            "ACCESSIBILITY_ENABLED": "1",
            # No synthesiser starts: the log has the words.
            "SPEECHD_CMD": "/bin/false",
        }

        def start(*command, stdout=subprocess.DEVNULL):
            options = {"env": environment, "stdout": stdout, "stderr": subprocess.DEVNULL}
            return stack.enter_context(running(*command, **options))

        bus = start(need("dbus-daemon"), "--session", "--nofork", "--print-address", stdout=subprocess.PIPE)
        environment["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        start(need("orca"), "--user-prefs", folder, "--debug-file", log)
        listener = Listener(stack.enter_context(log.open(errors="replace")), environment)
        listener.hears("Screen reader on", 0)
        flags = [
            "--force-renderer-accessibility",
            "--no-first-run",
            "--disable-background-networking",
            NO_NAMES,
        ]
        flags += ["--no-sandbox", "--test-type"] if os.geteuid() == 0 else []
        size = ["--window-position=0,0", "--window-size=1440,1000"]
        start(need(*CHROMIUMS), *arguments(*flags, *size), f"--user-data-dir={folder / 'chromium'}", url)
        yield listener
