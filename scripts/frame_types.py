"""Writes the browser's types for the sockets' frames: `python -m scripts.frame_types [--check]`."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import django
import msgspec

ROOT = Path(__file__).parent.parent
TYPES = ROOT / "static/js/table/frames.d.ts"
BANNER = "/** Generated from the server's structs by `make types`. Do not edit. */"
# The scripts get types for just these, so that a house rule which they do not read leaves them alone.
OPTIONS_THAT_SCRIPTS_READ = (
    *("players", "target", "rounds", "decks", "wilds", "layout", "hand_size"),
    *("robot_level", "robot_pace", "cover_after"),
)


def schema() -> dict[str, Any]:
    # The sockets' own frames are declared beside code that needs Django.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "swipe_site.settings")
    django.setup()
    from accounts.sockets import AccountEnded
    from game.engine.moves import Move
    from game.protocol import incoming, outgoing
    from game.table.state import Event
    from social.friends.frames import FriendsNews

    named = {
        "Command": incoming.Message,
        "FriendsNews": FriendsNews,
        "Move": Move,
        "TableEvent": Event,
        "OtherFrame": outgoing.OtherFrame | AccountEnded,
    }
    kinds = [*named.values(), outgoing.CommonState, outgoing.OwnState]
    (*schemas, common, own), parts = msgspec.json.schema_components(kinds)
    parts |= dict(zip(named, schemas, strict=True))
    options = parts["TableOptions"]
    options["properties"] = {name: options["properties"][name] for name in OPTIONS_THAT_SCRIPTS_READ}
    options["required"] = OPTIONS_THAT_SCRIPTS_READ
    parts["State"] = {"allOf": [common, own]}
    parts["ServerFrame"] = {"anyOf": [{"$ref": "#/$defs/State"}, {"$ref": "#/$defs/OtherFrame"}]}
    roots = ("ServerFrame", *named)
    return {
        "title": "Protocol",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in roots],
        "$defs": _open(parts),
    }


def _open(part: Any) -> Any:
    """A plain JSON object may hold anything, where a struct holds only its fields."""
    if isinstance(part, list):
        return [_open(each) for each in part]
    if not isinstance(part, dict):
        return part
    if part == {"type": "object"} or (part.get("type") == "object" and "default" in part):
        return {"tsType": "Record<string, unknown>"}
    return {name: _open(each) for name, each in part.items() if name != "discriminator"}


def main() -> None:
    command = ["npx", "--no", "--", "json2ts", "--no-additionalProperties", f"--bannerComment={BANNER}"]
    types = subprocess.check_output(command, input=msgspec.json.encode(schema()), cwd=ROOT)
    if "--check" not in sys.argv:
        TYPES.write_bytes(types)
    elif TYPES.read_bytes() != types:
        sys.exit(f"{TYPES.relative_to(ROOT)} is out of date. Run `make types`.")


if __name__ == "__main__":
    main()
