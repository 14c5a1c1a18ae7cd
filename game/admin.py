"""Live tables in the admin. It shows what a watcher could see, and never the stored state."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from .codes import BadCode, normalise_code
from .models import Place, Player, SavedTable
from .store import occupied, tables
from .store.format import FORMAT, decode
from .table.commands import Close
from .table.names import comparable_name
from .table.state import Table

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[SavedTable]
else:
    ModelAdmin = admin.ModelAdmin

PHASES = {"lobby": "Lobby", "playing": "Playing", "round_over": "Between rounds", "game_over": "Game over"}

admin.site.site_header = admin.site.site_title = "Swipe admin"


class Attendance(admin.SimpleListFilter):
    title = "attendance"
    parameter_name = "here"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Someone is connected"), ("no", "Everyone is away")]

    def queryset(self, request: HttpRequest, rows: QuerySet[SavedTable]) -> QuerySet[SavedTable]:
        connected = occupied.may_be_occupied(occupied.live_processes())
        return rows.filter({"yes": connected, "no": ~connected}.get(self.value() or "", Q()))


@admin.register(SavedTable)
class LiveTableAdmin(ModelAdmin):
    list_display = ("code", "stage", "people", "changed_at")
    list_filter = (Attendance,)
    search_fields = ("code",)
    search_help_text = "By table code or link, or by the name of someone at the table."
    ordering = ("-changed_at",)
    actions = ("close_tables",)
    fields = ("code", "stage", "rules", "seats", "changed_at")
    change_form_template = "admin/game/live_table.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[SavedTable]:
        """A table that everyone has left is kept for its options, but is not live."""
        connected = occupied.may_be_occupied(occupied.live_processes())
        has_seats_kept = Q(pk__in=Place.objects.filter(is_seat=True).values("table"))
        return super().get_queryset(request).filter(has_seats_kept | connected, format=FORMAT)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[SavedTable], search_term: str
    ) -> tuple[QuerySet[SavedTable], bool]:
        """Searches decoded names only. Searching the stored JSON would let an admin find out hidden cards."""
        name = comparable_name(search_term.strip())
        if not name:
            return queryset, False
        seen_at = [
            row.code
            for row in queryset.iterator()
            if any(name in comparable_name(person.name) for person in _table(row).people)
        ]
        found = Q(pk__in=seen_at)
        with suppress(BadCode):
            found |= Q(code__contains=normalise_code(search_term))
        return queryset.filter(found | Q(code__icontains=search_term.strip())), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only the list's own filter. `?state__contains=` could otherwise reveal hidden cards."""
        return lookup == Attendance.parameter_name

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: SavedTable | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: SavedTable | None = None) -> bool:
        return False

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("game.change_savedtable")

    @admin.display(ordering="phase")
    def stage(self, row: SavedTable) -> str:
        table = _table(row)
        round = [f"round {table.current_game.round_number}"] if table.in_game else []
        states = {"paused": table.paused_by, "waiting": table.waiting, "locked": table.door.locked}
        return ", ".join([PHASES[table.phase], *round, *(name for name, holds in states.items() if holds)])

    def people(self, row: SavedTable) -> str:
        return ", ".join(person.name for person in _table(row).people)

    def rules(self, row: SavedTable) -> str:
        options = _table(row).options
        end = f"{options.rounds} rounds" if options.rounds else f"to {options.target}"
        return f"{options.preset.title()}, {options.players} seats, {end}"

    @admin.display(description="At the table")
    def seats(self, row: SavedTable) -> str:
        return render_to_string("admin/game/seats.html", {"lines": _lines(_table(row))})

    @admin.action(description="Close the selected tables", permissions=["close"])
    def close_tables(self, request: HttpRequest, chosen: QuerySet[SavedTable]) -> HttpResponse | None:
        rows = list(chosen)
        if "sure" not in request.POST:
            context = {"title": "Close these tables?", "tables": {row.code: self.people(row) for row in rows}}
            return render(request, "admin/game/close.html", self.admin_site.each_context(request) | context)
        for row in rows:
            tables.change(row.code, Close())
            self.log_change(request, row, "Closed.")
        self.message_user(request, f"Closed: {', '.join(row.code for row in rows) or 'none'}.")
        return None


def _table(row: SavedTable) -> Table:
    return decode(row.format, row.state)


def _lines(table: Table) -> list[dict[str, object]]:
    """One line for each seat, and then one for each person without a seat."""
    processes = occupied.live_processes()
    accounts = dict(
        Player.objects.filter(pk__in=[each.player for each in table.people]).values_list("pk", "user")
    )
    by_seat = [(seat, table.in_seat(seat)) for seat in range(table.options.players)]
    lines = []
    for seat, person in [*by_seat, *((None, person) for person in table.people if person.seat is None)]:
        line: dict[str, object] = {"person": None}
        if seat is not None:
            line |= {"seat": seat + 1, "robot": table.robots.get(seat), "on_turn": seat == table.turn}
            if table.game:
                line |= {
                    "score": table.game.totals[seat],
                    "cards": len(table.game.round.holdings[seat].cards),
                }
        if person:
            here = person.link is not None and person.link.process in processes
            line |= {"person": person, "here": here, "host": person.peer == table.host}
            line["account"] = None if person.is_tv else accounts.get(person.player)
        lines.append(line)
    return lines
