"""Brings a stored table from each old format to the next. These work on plain JSON, which never changes."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]


def _gather_the_door(table: Json) -> None:
    """Format 1 had one browser for each person, and flags for their standing and for the door."""
    peer_by_browser = {}
    for person in table["people"]:
        browser, knocking, is_tv = person.pop("browser"), person.pop("knocking"), person.pop("watch_only")
        covered, lent = person.pop("covered"), person.pop("lent")
        unseated = "knocking" if knocking else "watching" if is_tv else "in_line"
        person["devices"] = [[browser, person["user_id"]]]
        person["is_tv"] = is_tv
        person["standing"] = unseated if person["seat"] is None else "seated"
        person["robot_plays"] = "on_loan" if lent else "as_cover" if covered else "no"
        if person["user_id"] is None and not is_tv:
            peer_by_browser[browser] = person["peer"]
    if game := table["game"]:
        game["tallies"] = {peer_by_browser.get(key, key): tally for key, tally in game["tallies"].items()}
        game["finishers"] = [peer_by_browser.get(key, key) for key in game["finishers"]]
    del table["removed"]
    table["door"] = {
        "locked": table.pop("locked"),
        "barred": table.pop("barred"),
        "invited": [[key, None, until] for key, until in table.pop("welcome").items()],
        "closed": table.pop("closed_at_version") == table["version"],
        "in_use": any(p["standing"] != "knocking" and not p["is_tv"] for p in table["people"]),
    }


UPGRADES: dict[int, Callable[[Json], None]] = {1: _gather_the_door}
