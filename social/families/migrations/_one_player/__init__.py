"""The work of migration 0003. Like any migration, it never changes once released."""

import json
from typing import Any

from django.utils import timezone

from .cast import Cast, Member, design_in
from .history import History
from .tables import OldTable


def migrate(apps: Any, schema_editor: Any) -> None:
    cast = Cast(timezone.now())
    for user_id in apps.get_model("accounts", "User").objects.values_list("pk", flat=True):
        cast.account(user_id)
    _members(apps, cast)
    rows = list(apps.get_model("game", "SavedTable").objects.filter(format__lte=2))
    tables = [OldTable(json.loads(row.state), row.format, cast, row.changed_at) for row in rows]
    History(apps, schema_editor.connection, cast, tables).migrate()
    Place, ChatLine = apps.get_model("game", "Place"), apps.get_model("game", "ChatLine")
    Score = apps.get_model("families", "Score")
    for row, table in zip(rows, tables, strict=True):
        state = table.in_format_3()
        row.format, row.state, row.is_kept = 3, json.dumps(state), state.get("kept") is not None
        row.save(update_fields=["format", "state", "is_kept"])
        Place.objects.bulk_create(
            Place(table_id=row.code, player_id=player, is_seat=is_seat)
            for player, is_seat in table.places().items()
        )
        ChatLine.objects.filter(table=row.code, peer__in=table.erased_peers).delete()
        # The table no longer says who a removed or merged member was, but their scores do.
        scores = Score.objects.filter(game__table=row.code, member__isnull=False) if row.is_kept else ()
        writers = {score.peer: cast.members[score.member_id].player for score in scores}
        writers = table.by_peer | table.members_gone | writers
        for line in ChatLine.objects.filter(table=row.code):
            line.player_id = cast.account(line.user_id) if line.user_id else writers.get(line.peer)
            line.save(update_fields=["player"])
    # Foreign keys are checked at the end of the transaction, so the players can come last.
    Player, Pass = apps.get_model("game", "Player"), apps.get_model("game", "Pass")
    Player.objects.bulk_create((Player(id=id, **fields) for id, fields in cast.players.items()), 500)
    Pass.objects.bulk_create((Pass(**fields) for fields in cast.passes.values()), 500)


def _members(apps: Any, cast: Cast) -> None:
    """A member who was removed lost their account, which their scores still name."""
    members = apps.get_model("families", "Member").objects
    linked = set(members.filter(user__isnull=False).values_list("table", "user"))
    for member in members.order_by("-since"):
        user_id = member.user_id
        if not member.is_current and member.name:
            earlier = set(member.scores.filter(user__isnull=False).values_list("user", flat=True))
            if len(earlier) == 1 and (member.table_id, *earlier) not in linked:
                [user_id] = earlier
                linked.add((member.table_id, user_id))
        design = design_in(member.picture)
        member.player_id = cast.account(user_id) if user_id else cast.new(member.name, design)
        member.save(update_fields=["player"])
        role = "organiser" if member.is_organiser else "member" if member.is_current else "visitor"
        cast.members[member.pk] = Member(member.player_id, member.table_id, member.name, role)
    seen = set()
    for browser in apps.get_model("families", "MemberBrowser").objects.order_by("pk"):
        member = cast.members[browser.member_id]
        if member not in seen and not cast.has_account(member.player):
            cast.first_came_on(browser.key, member)
        seen.add(member)
        cast.give_pass(
            browser.key, member.player, browser.chosen_at, member.table, chosen_over=browser.chosen_over
        )
    tables = apps.get_model("families", "KeptTable").objects
    for code, user_id in members.filter(is_organiser=True).order_by("-since").values_list("table", "user"):
        tables.filter(code=code).update(kept_by=user_id)
