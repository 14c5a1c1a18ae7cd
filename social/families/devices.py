"""A member on a new device, whose request waits on the table's page until an organiser answers it."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from game.players import merging
from game.table.people import DeviceId, Person
from game.table.state import Table

from .models import DeviceRequest, Member

MOST_REQUESTS_FOR_A_MEMBER = 3
WAITS_FOR = timedelta(days=14)


def waiting(code: str) -> QuerySet[DeviceRequest]:
    requests = DeviceRequest.objects.filter(member__table=code, asked_at__gt=timezone.now() - WAITS_FOR)
    return requests.select_related("member__player__user", "newcomer").order_by("pk")


def follow(before: Table, table: Table) -> None:
    """Stores a request for each newcomer who typed a member's name, and deletes those that are settled."""
    requests = DeviceRequest.objects.filter(member__table=table.code)
    for person in table.people:
        was = before.with_peer(person.peer)
        if was and was.namesake and person.is_member:
            requests.filter(newcomer=was.player).delete()
        elif person.namesake and not was:
            requests.filter(newcomer=person.player).delete()
            requests.exclude(pk__in=waiting(table.code)).delete()
            member = Member.objects.filter(table=table.code, player=person.namesake, is_current=True).first()
            if member:
                _ask(member, person)
    if turned_away := {each.player for each in set(table.door.removals) - set(before.door.removals)}:
        requests.filter(newcomer__in=turned_away).delete()


def _ask(member: Member, newcomer: Person) -> None:
    """The oldest request gives way, so that someone who knows a member's name cannot shut her out."""
    member.device_requests.create(newcomer_id=newcomer.player, device=newcomer.device)
    newest = member.device_requests.order_by("-pk")[:MOST_REQUESTS_FOR_A_MEMBER]
    member.device_requests.exclude(pk__in=newest).delete()


def answer(request: DeviceRequest, *, is_them: bool) -> None:
    """Applies an organiser's answer to a request. Raises a Refusal."""
    member = request.member
    DeviceRequest.objects.filter(pk=request.pk).delete()
    if is_them:
        merging.recognise_request(member.table_id, request.newcomer, DeviceId(request.device), member.player)
