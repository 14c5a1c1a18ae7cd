"""Keeps the rows about players in step with a table. Call it in the transaction that stores a step."""

from game.models import ChatLine, Pass, Place, Player
from game.table.people import PlayerId
from game.table.play import appearances
from game.table.state import Table
from game.table.step import Step


def places(table: Table) -> dict[PlayerId, bool]:
    """Every player whom the table knows, and whether they have a seat."""
    door = table.door
    known = {
        door.locked_by,
        *table.regulars,
        *table.departed,
        *appearances.players_still_shown(table),
        *(gone.player for gone in door.gone),
        *(removal.player for removal in door.removals),
        *(person.player for person in table.people if not person.profile.is_new),
    }
    return {player: False for player in known if player} | {person.player: True for person in table.seated()}


def store(before: Table, step: Step) -> None:
    table = step.table
    for profile, device in step.new_players:
        Player.objects.create(id=profile.player, guest_name=profile.name, guest_design=profile.design)
        Pass.objects.create(device=device, player_id=profile.player)
    old, new = places(before).items(), places(table).items()
    if ended := old - new:
        Place.objects.filter(table=table.code, player__in=dict(ended)).delete()
    Place.objects.bulk_create(
        Place(table_id=table.code, player_id=player, is_seat=is_seat) for player, is_seat in new - old
    )
    end_borrowings(before, table)
    for each in step.borrowings:
        borrowed = {"device": each.device, "player_id": each.player, "table": table.code, "is_borrowed": True}
        Pass.objects.filter(**borrowed).delete()
        Pass.objects.create(**borrowed)
        if each.earlier_peer:
            lines = ChatLine.objects.filter(table=table.code, peer=each.earlier_peer)
            lines.update(player=each.player, peer=each.peer, name=each.name)


def end_borrowings(before: Table, after: Table) -> None:
    if gone := _present(before) - _present(after):
        Pass.objects.filter(table=after.code, is_borrowed=True, player__in=gone).delete()


def _present(table: Table) -> set[PlayerId]:
    return {person.player for person in table.people if not person.is_tv}
