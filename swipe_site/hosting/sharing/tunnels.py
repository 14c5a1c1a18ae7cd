"""The two tunnel programs: where each is, how it is started, and what it prints once it works."""

import os
import re
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass

from swipe_site.settings.environment import DATA_DIR

QUICK_DOMAIN = ".trycloudflare.com"


@dataclass(frozen=True)
class Kind:
    name: str
    program: str
    arguments: Callable[[int], list[str]]
    address: re.Pattern[str]
    connected: re.Pattern[str]
    keeps_its_address: bool
    can_die_unseen: bool
    """Its program may run on with no tunnel."""
    asks_its_user: bool
    """It may print a page to visit, and wait for as long as that takes."""
    elsewhere: tuple[str, ...]
    """Where its installers put it, which need not be on the PATH."""

    def path(self) -> str | None:
        found = (shutil.which(os.path.expandvars(place)) for place in (self.program, *self.elsewhere))
        return next(filter(None, found), None)


def _quick_tunnel(port: int) -> list[str]:
    # The rules in a person's own configuration would answer every request with 404.
    own = DATA_DIR / "cloudflared.yml"
    own.write_text("no-autoupdate: true\n", encoding="utf-8")
    # Some networks block QUIC, and cloudflared does not always fall back from it.
    options = ["--no-autoupdate", "--protocol", "http2", "--config", str(own)]
    return ["tunnel", *options, "--url", f"http://127.0.0.1:{port}"]


_FUNNEL_ADDRESS = re.compile(r"https://[\w.-]+\.ts\.net(:\d+)?")
FUNNEL = Kind(
    "Tailscale Funnel",
    "tailscale",
    # Without --bg, the funnel lasts only as long as the program does.
    lambda port: ["funnel", str(port)],
    address=_FUNNEL_ADDRESS,
    connected=_FUNNEL_ADDRESS,
    keeps_its_address=True,
    can_die_unseen=False,
    asks_its_user=True,
    elsewhere=(
        "/Applications/Tailscale.app/Contents/MacOS/Tailscale",
        r"%ProgramFiles%\Tailscale\tailscale.exe",
    ),
)
QUICK = Kind(
    "Cloudflare's quick tunnel",
    "cloudflared",
    _quick_tunnel,
    # An error message can quote api.trycloudflare.com, which is not the tunnel's address.
    address=re.compile(rf"https://(?!api\.)[\w-]+{re.escape(QUICK_DOMAIN)}(:\d+)?"),
    # The name is not in DNS until this line is printed, and a phone that asks too early caches the failure.
    connected=re.compile(r"\bregistered\b", re.IGNORECASE),
    keeps_its_address=False,
    can_die_unseen=True,
    asks_its_user=False,
    elsewhere=(r"%ProgramFiles(x86)%\cloudflared\cloudflared.exe",),
)


PROGRAMS = [FUNNEL.program, QUICK.program]


def installed(chosen: str = "") -> list[Kind]:
    return [kind for kind in (FUNNEL, QUICK) if chosen in ("", kind.program) and kind.path()]


def how_to_get_one(platform: str = sys.platform, chosen: str = "") -> str:
    downloads = "https://github.com/cloudflare/cloudflared/releases/latest"
    quick, funnel = {
        "darwin": (f"brew install cloudflared\n    or without Homebrew, the .pkg at {downloads}", "mac"),
        "win32": ("winget install --id Cloudflare.cloudflared", "windows"),
    }.get(platform, (f"the .deb or .rpm for this computer at {downloads}", "linux"))
    lack = (
        f"This computer has no {chosen}"
        if chosen
        else "Sharing needs a tunnel program, and this computer has none"
    )
    return (
        f"{lack}. Install one, then run this again.\n"
        f"  cloudflared needs no account, and its address changes at each start:\n    {quick}\n"
        "  Tailscale needs a free account, and its address stays the same:\n"
        f"    https://tailscale.com/download/{funnel}"
    )
