"""Records who played each seat in each round. Only ids are stored, and names are looked up when shown."""

from msgspec.structs import replace

from game.table.people import Person, PlayerId, Profile
from game.table.state import Appearance, Face, Table

FORMER_PLAYER = "A former player"


def now_in(table: Table, seat: int, *, by_robot: bool = False) -> Appearance | None:
    game = table.current_game
    at = game.round_number, game.round.moves_made, seat
    if person := table.in_seat(seat):
        return Appearance(*at, person.player, by_robot=by_robot)
    return Appearance(*at, None, table.robots[seat], True) if seat in table.robots else None


def is_same(one: Appearance | None, other: Appearance | None) -> bool:
    return one is not None and other is not None and (one.player, one.robot) == (other.player, other.robot)


def latest(appearances: tuple[Appearance, ...], seat: int, round: int) -> Appearance | None:
    for each in reversed(appearances):
        if each.seat == seat and each.round <= round:
            return each
    return None


def with_move(table: Table, seat: int, *, by_robot: bool) -> tuple[Appearance, ...]:
    """The game's appearances, once this seat has made the next move."""
    game, mover = table.current_game, now_in(table, seat, by_robot=by_robot)
    assert mover
    last = latest(game.appearances, seat, game.round_number)
    if last and (last.round, last.by_robot) == (mover.round, mover.by_robot) and is_same(last, mover):
        return game.appearances
    return (*game.appearances, mover)


def with_round_end(table: Table) -> tuple[Appearance, ...]:
    """The game's appearances, completed so that each seat's last one is its holder at the round's end."""
    game, added = table.current_game, []
    for seat in range(table.options.players):
        last, holding = latest(game.appearances, seat, game.round_number), now_in(table, seat)
        if holding and not (last and last.round == game.round_number and is_same(last, holding)):
            added.append(holding)
    return (*game.appearances, *added)


def holders_only(appearances: tuple[Appearance, ...]) -> tuple[Appearance, ...]:
    """Keeps only the changes in who held each seat at a round's end. The database has the full list."""
    kept: tuple[Appearance, ...] = ()
    for each in {(each.round, each.seat): each for each in appearances}.values():
        if not is_same(latest(kept, each.seat, each.round), each):
            kept = (*kept, each)
    return kept


def holder(table: Table, seat: int, round: int) -> Appearance | None:
    """Who held a seat when a finished round ended. None if the seat was added later."""
    if 0 < round <= table.current_game.start_of(seat).missed:
        return None
    return latest(table.current_game.appearances, seat, round) or now_in(table, seat)


def earlier_holders(table: Table) -> list[tuple[int, Appearance]]:
    """Where a seat has changed hands: each earlier holder, with the last round that was theirs."""
    game = table.current_game
    rounds, found = len(game.sheet), []
    holding = {person.seat: person.profile.player for person in table.people}
    if not rounds or all(
        each.player == holding.get(each.seat) and each.robot == table.robots.get(each.seat, "")
        for each in game.appearances
    ):
        return []
    finished = holders_only(tuple(each for each in game.appearances if each.round <= rounds))
    for at, each in enumerate(finished):
        following = next((later for later in finished[at + 1 :] if later.seat == each.seat), None)
        if following or not is_same(each, now_in(table, each.seat)):
            found.append((following.round - 1 if following else rounds, each))
    return found


def face(table: Table, player: PlayerId) -> Face | None:
    """The name and avatar to show for a player, or None if they have been erased."""
    person = table.with_player(player)
    if person and not person.knocking:
        return _face_of(person)
    return table.departed.get(player)


def name_of(table: Table, player: PlayerId) -> str:
    return shown.name if (shown := face(table, player)) else FORMER_PLAYER


def _face_of(person: Person) -> Face:
    return Face(person.name, person.profile.design, person.peer)


def players_still_shown(table: Table) -> set[PlayerId]:
    played = [each.holder for each in table.last_game]
    if game := table.game:
        played += [*game.appearances, *(feat.by for feat in game.feats.values())]
    return {player for player in (table.paused_by, *(each.player for each in played)) if player}


def note_leaving(table: Table, person: Person) -> None:
    shown = players_still_shown(table)
    departed = {player: face for player, face in table.departed.items() if player in shown}
    if person.player in shown and not (person.is_tv or person.knocking):
        departed[person.player] = _face_of(person)
    table.departed = departed


def rename_departed(table: Table, profile: Profile) -> None:
    if was := table.departed.get(profile.player):
        table.departed = table.departed | {profile.player: Face(profile.name, profile.design, was.peer)}


def forget_name(table: Table, player: PlayerId) -> None:
    table.departed = {other: face for other, face in table.departed.items() if other != player}
    # Recent events are dropped, since a nudge holds its sender's name.
    table.recent = ()


def replace_player(table: Table, old: PlayerId, new: PlayerId) -> None:
    def moved(each: Appearance) -> Appearance:
        return replace(each, player=new) if each.player == old else each

    if game := table.game:
        table.game = replace(
            game,
            appearances=tuple(map(moved, game.appearances)),
            feats={kind: replace(feat, by=moved(feat.by)) for kind, feat in game.feats.items()},
            tallies={new if each == old else each: tally for each, tally in game.tallies.items()},
            biggest_pick_ups={new if each == old else each: n for each, n in game.biggest_pick_ups.items()},
        )
    table.last_game = tuple(replace(placing, holder=moved(placing.holder)) for placing in table.last_game)
    table.departed = {new if each == old else each: face for each, face in table.departed.items()}
    table.paused_by = new if table.paused_by == old else table.paused_by
