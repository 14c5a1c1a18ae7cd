"""A stored table, from format 1 or 2 to format 3. This works on plain JSON, which never changes."""

import secrets
from datetime import UTC, datetime
from typing import Any

from .cast import Cast, Member, browsers_in, design_in

Json = dict[str, Any]

_PERSON_KEEPS = (
    "peer", "name", "tab", "visit", "link", "away_since", "cut_off", "last_here", "standing", "seat",
    "seated_at", "robot_plays", "ready", "reads_from", "may_be_back", "claims",
)  # fmt: skip
_GONE_KEEPS = ("peer", "tab", "visit", "is_tv", "seat", "reads_from")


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
    del table["removed"]
    table["door"] = {
        "locked": table.pop("locked"),
        "barred": table.pop("barred"),
        "invited": [[key, None, until] for key, until in table.pop("welcome").items()],
        "closed": table.pop("closed_at_version") == table["version"],
        "in_use": any(p["standing"] != "knocking" and not p["is_tv"] for p in table["people"]),
    }


def _pick(source: Json, names: tuple[str, ...]) -> Json:
    return {name: source[name] for name in names if name in source}


class OldTable:
    """Finds its people's players at once. `in_format_3` comes after the finished rounds have been read."""

    def __init__(self, stored: Json, format: int, cast: Cast, changed_at: datetime) -> None:
        if format == 1:
            _gather_the_door(stored)
        self.stored, self.cast, self.changed_at = stored, cast, changed_at
        self.code: str = stored["code"]
        self.by_peer: dict[str, str] = {}
        self.members_gone: dict[str, str] = {}
        self.erased_peers: list[str] = []
        self.departed: Json = {}
        self.known: set[str | None] = set()
        self.people = [self._person(person) for person in stored["people"]]
        self.gone = [self._gone(gone) for gone in stored["door"].get("gone", ())]

    def _member(self, person: Json) -> Member | None:
        return self.cast.members.get(person.get("member") or "")

    def _player(self, person: Json) -> str | None:
        browsers = browsers_in(device[0] for device in person["devices"])
        if member := self._member(person):
            return member.player
        if not person.get("asked_name"):
            return None
        if person["user_id"]:
            return self.cast.known_account(person["user_id"])
        name = person["asked_name"].removesuffix(" (guest)")
        return (
            self.cast.guest(browsers[:1], name, person.get("avatar", ""), self.changed_at)
            if browsers
            else None
        )

    def _person(self, old: Json) -> Json:
        browsers = browsers_in(device[0] for device in old["devices"])
        person = _pick(old, _PERSON_KEEPS) | {"devices": browsers or [""]}
        if old.get("is_tv"):
            profile = {"player": secrets.token_hex(8), "name": old["name"], "is_new": True}
            return person | {"tv_name": old["name"], "profile": profile}
        member, player = self._member(old), self._player(old)
        name = member.name if member else old["asked_name"].removesuffix(" (guest)")
        design = design_in(old.get("avatar", ""))
        if player is None or player in self.by_peer.values():
            member, player = None, self.cast.new(name, design)
        for peer in old["peer"], *old.get("earlier_peers", ()):
            self.by_peer[peer] = player
        for browser, user_id, *_ in old["devices"]:
            is_own = (browser, player, "") in self.cast.passes or (user_id and user_id == old["user_id"])
            if browser in browsers and not is_own:
                self.cast.lend(browser, player, self.code, self.changed_at)
        for token, until in old.get("move_links", ()):
            made_at = datetime.fromtimestamp(until - 600, UTC)
            link = {"table": self.code, "is_borrowed": True, "token": token, "made_at": made_at}
            self.cast.passes[token] = {"device": "", "player_id": player, **link}
        profile = {
            "player": player,
            "name": name,
            "design": design,
            "has_account": self.cast.has_account(player),
            "role": member.role if member else "visitor",
            "name_is_an_accounts": not member and name != old["asked_name"],
        }
        is_signed_in = old["user_id"] is not None and old["devices"][-1][1] == old["user_id"]
        return person | {"profile": profile, "is_signed_in": is_signed_in}

    def _gone(self, old: Json) -> Json:
        person = old["person"]
        player = None if person.get("is_tv") else self._player(person)
        if not person.get("name"):
            self.erased_peers += [person["peer"], *person.get("earlier_peers", ())]
        for key, *_ in person["devices"][:1]:
            if key in self.cast.members:
                self.members_gone[person["peer"]] = self.cast.members[key].player
        if player:
            self.by_peer.setdefault(person["peer"], player)
        devices = browsers_in(device[0] for device in person["devices"])
        kept = _pick(person, _GONE_KEEPS) | _pick(old, ("farewell", "may_return", "untold"))
        return kept | {"player": player, "devices": devices}

    def player_for(self, peer: str | None, name: str, avatar: str = "", user_id: int | None = None) -> str:
        """For someone who played here. With no name they were erased."""
        if peer in self.by_peer:
            return self.by_peer[peer]
        if user_id:
            return self.cast.known_account(user_id) or self.cast.once((self.code, None, ""))
        return self.cast.once((self.code, peer, name), name, design_in(avatar))

    def _holder(self, who: Json) -> list[Any]:
        """An appearance's player, robot and `by_robot`, from a credit or a mover."""
        if who.get("erased"):
            return [self.player_for(None, ""), "", who.get("by_robot", False)]
        if who.get("peer") is None:
            return [None, who["name"], True]
        player = self.player_for(who["peer"], who["name"], who.get("avatar", ""), who.get("user_id"))
        self.departed.setdefault(player, [who["name"], design_in(who.get("avatar", "")), who["peer"]])
        return [player, "", who.get("by_robot", False)]

    def _held_at_end(self, game: Json, seat: int, round: int) -> list[Any] | None:
        credits = (
            each for each in game.get("credits", ()) if each["seat"] == seat and each["until"] >= round
        )
        seated = (each for each in self.stored["people"] if each.get("seat") == seat)
        robot = self.stored["robots"].get(str(seat))
        who = next(credits, None) or next(seated, None) or (robot and {"name": robot})
        return self._holder(who) if who else None

    def _game(self, game: Json) -> Json:
        number = game["round_number"]
        appearances: list[list[Any]] = []
        for round in range(1, number + 1):
            for mover in game.get("movers", ()) if round == number else ():
                appearances.append([round, mover["since"], mover["seat"], *self._holder(mover)])
            for seat in range(len(game["round"]["holdings"])) if round <= len(game["sheet"]) else ():
                if holder := self._held_at_end(game, seat, round):
                    appearances.append([round, len(game["moves"].split()), seat, *holder])
        self.known.update(each[3] for each in appearances)
        counts = {
            name: {
                player: count for key, count in game.get(name, {}).items() if (player := self._by_key(key))
            }
            for name in ("tallies", "biggest_pick_ups")
        }
        kept = {name: value for name, value in game.items() if name not in ("movers", "credits", "finishers")}
        return kept | counts | {"appearances": appearances}

    def _by_key(self, key: str) -> str | None:
        """From a peer, or an account's or a member's key."""
        if key.startswith("u"):
            return self.cast.known_account(int(key[1:]))
        return self.cast.members[key].player if key in self.cast.members else self.by_peer.get(key)

    def _door(self, regulars: list[str]) -> Json:
        old, host = self.stored["door"], self.by_peer.get(self.stored["host"])
        former = {key for key, member in self.cast.members.items() if member.role == "visitor"}
        removals = [
            {"player": self._by_key(key), "devices": browsers_in([key])}
            for key in old.get("barred", ())
            if key not in former and (self._by_key(key) or browsers_in([key]))
        ]
        invited = [
            [player, inviter, until]
            for key, by, until in old.get("invited", ())
            if (player := self._by_key(key)) and (inviter := self._by_key(f"u{by}") if by else host)
        ]
        locked_by = (host or next(iter(regulars), None)) if old.get("locked") else None
        self.known.update([locked_by], (each["player"] for each in (*removals, *self.gone)))
        kept = _pick(old, ("locked", "closed", "in_use", "left_at", "chat_from"))
        return kept | {"locked_by": locked_by, "removals": removals, "invited": invited, "gone": self.gone}

    def _paused_by(self, name: str | None) -> str | None:
        if name is None:
            return None
        everyone = [*self.stored["people"], *(gone["person"] for gone in self.stored["door"].get("gone", ()))]
        who = next((each for each in everyone if each.get("name") == name), {"erased": True})
        player: str = self._holder(who)[0]
        return player

    def in_format_3(self) -> Json:
        old = self.stored
        regulars = [
            player
            for key in old.get("regulars", ())
            for player in sorted(self.cast.guests_on.get(key) or filter(None, [self._by_key(key)]))
        ]
        last_game = [
            each | {"holder": [0, 0, each["player"]["seat"], *self._holder(each["player"])]}
            for each in old.get("last_game", ())
        ]
        table: Json = old | {
            "people": self.people,
            "game": old["game"] and self._game(old["game"]),
            "last_game": [_pick(each, ("holder", "total", "won")) for each in last_game],
            "paused_by": self._paused_by(old["paused_by"]),
            "door": self._door(regulars),
            "sitting_games": [game_id for game_id, _ in old.get("sitting_games", ())],
            "regulars": list(dict.fromkeys(regulars)),
        }
        self.known.update(regulars, [table["paused_by"]], (each["holder"][3] for each in last_game))
        inside = {
            each["profile"]["player"]
            for each in self.people
            if each.get("standing", "knocking") != "knocking"
        }
        return table | {"departed": {who: face for who, face in self.departed.items() if who not in inside}}

    def places(self) -> dict[str, bool]:
        here = {
            each["profile"]["player"]: each.get("seat") is not None
            for each in self.people
            if "tv_name" not in each
        }
        return {player: False for player in (*self.known, *self.departed) if player} | here
