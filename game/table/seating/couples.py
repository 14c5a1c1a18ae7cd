"""Two players on one page. Each has a socket and a seat, and the first carries the call for both."""

from game.table.people import DeviceId, Gone, Person, PlayerId
from game.table.state import Table


def first_of(table: Table, second: Person) -> Person | None:
    first = table.with_player(second.beside)
    is_sharing = first and first.device == second.device and not (first.knocking or first.beside)
    return first if is_sharing else None


def partner(table: Table, player: PlayerId, device: DeviceId) -> PlayerId | None:
    """Who shared a page with this player on this device, so that a reload brings both back."""
    known: list[Person | Gone] = [*table.people, *(gone for gone in table.door.gone if not gone.farewell)]
    here = {each.player: each.beside for each in known if each.devices[-1] == device and not each.is_tv}
    if player not in here:
        return None
    if (first := here[player]) and first in here:
        return first
    return next((other for other, beside in here.items() if beside == player), None)
