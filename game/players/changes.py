"""Passes a change to a player on to their tables: a new name or avatar, a ban, or erasing."""

from collections.abc import Collection

from game.models import ChatLine, Player
from game.social import social
from game.store import summaries, tables
from game.table.commands import Describe, ForgetName, SendOut
from game.table.people import Farewell

from . import merging, passes
from .who import profile_at


def describe(player: Player) -> None:
    for code in tables.where_known(player.player_id):
        tables.change(code, Describe(profile_at(player, code)))


def change_guest(player: Player, **fields: str) -> None:
    with tables.row_lock(*tables.where_known(player.player_id)):
        for name, value in fields.items():
            setattr(player, name, value)
        Player.objects.filter(pk=player.pk, user=None).update(**fields)
        describe(player)


def send_out(player: Player, code: str, farewell: Farewell) -> None:
    tables.change(code, SendOut(player.player_id, farewell, passes.revoke_at_table(player, code)))


def ban(player: Player) -> None:
    for code in merging.tables_of(player):
        tables.change(code, SendOut(player.player_id, "banned"))


def erase_at(player: Player, code: str) -> None:
    """Erases a player at one table, by moving all that they have there to a new, nameless player."""
    with tables.row_lock(code):
        _forget(player, code, "removed")
        merging.move(player, Player.objects.create(), code, with_devices=False)


def erase_account(player: Player, must_survive: Collection[str] = ()) -> None:
    """Call in the transaction that deletes the account, which takes the player's name with it."""
    with tables.row_lock(*merging.tables_of(player)):
        for code in merging.tables_of(player):
            _forget(player, code, "deleted")
        social().leave_every_table(player.player_id, must_survive)
        player.passes.all().delete()
        player.chat_lines.all().delete()
        summaries.forget(player.user_id or 0)


def _forget(player: Player, code: str, farewell: Farewell) -> None:
    send_out(player, code, farewell)
    tables.change(code, ForgetName(player.player_id))
    ChatLine.objects.filter(table=code, player=player).delete()
