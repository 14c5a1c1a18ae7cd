"""Kept tables in the admin. No personal link or hidden card is shown."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin_forms import SavesEditsOnly
from game.engine.errors import Refusal
from game.store import tables

from . import members
from .forms import NameField, TableNameField
from .models import KeptTable, Member

if TYPE_CHECKING:
    Inline = admin.TabularInline[Member, KeptTable]
    ModelForm = forms.ModelForm[Any]
else:
    Inline, ModelForm = admin.TabularInline, forms.ModelForm


class MemberInline(Inline):
    model = Member
    fields = readonly_fields = ("name", "account", "is_organiser", "is_current", "since")
    can_delete = False
    show_change_link = True
    extra = max_num = 0


class KeptTableForm(ModelForm):
    name = TableNameField()


@admin.register(KeptTable)
class KeptTableAdmin(SavesEditsOnly):
    form = KeptTableForm
    list_display = ("name", "code", "kept_at", "games_played")
    search_fields = ("name", "code", "members__name", "members__player__user__username")
    readonly_fields = ("code", "kept_at", "zone", "next_date", "next_time", "weekly", "games_played")
    fields = ("name", *readonly_fields)
    inlines = (MemberInline,)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def games_played(self, table: KeptTable) -> int:
        return table.games.count()

    def save_model(self, request: HttpRequest, obj: KeptTable, form: Any, change: bool) -> None:
        if form.changed_data:
            members.rename_table(obj, obj.name)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Members cannot be deleted one by one, but go with their table."""
        return [f"{table}, with its members and record" for table in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: KeptTable) -> None:
        members.end_keeping(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[KeptTable]) -> None:
        for table in queryset:
            members.end_keeping(table)


class MemberForm(ModelForm):
    name = NameField()


@admin.register(Member)
class MemberAdmin(SavesEditsOnly):
    form = MemberForm
    list_display = ("__str__", "table", "account", "is_organiser", "is_current")
    search_fields = ("name", "table__name", "table__code")
    readonly_fields = ("table", "account", "is_organiser", "is_current", "since")
    fields = ("name", *readonly_fields)
    actions = ("make_organiser", "erase")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Member | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        if not form.changed_data:
            return
        try:
            with tables.row_lock(obj.table_id):
                members.rename(obj, obj.name)
        except Refusal as refusal:
            self.message_user(request, str(refusal), "error")

    @admin.action(description="Make those with an account organisers", permissions=["change"])
    def make_organiser(self, request: HttpRequest, chosen: QuerySet[Member]) -> None:
        for member in _held(chosen.filter(is_current=True)):
            try:
                members.set_organiser(member, True)
            except Refusal as refusal:
                self.message_user(request, f"{member}: {refusal}", "error")

    @admin.action(description="Remove, and erase their names", permissions=["change"])
    def erase(self, request: HttpRequest, chosen: QuerySet[Member]) -> None:
        for member in _held(chosen):
            if members.ends_the_table(member):
                self.message_user(
                    request, f"{member} is the last organiser. Delete the table instead.", "error"
                )
            else:
                members.remove(member, erase=True)


def _held(chosen: QuerySet[Member]) -> Iterator[Member]:
    """Yields each member, reread while their table's row is locked."""
    for pk, code in list(chosen.values_list("pk", "table")):
        with tables.row_lock(code):
            yield from chosen.filter(pk=pk)
