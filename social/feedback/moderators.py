"""The ready-made group for people who look after the site."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connection, transaction

GROUP = "Moderators"
RIGHTS = {
    "feedback": ("view_feedback", "change_feedback"),
    "accounts": ("view_user", "change_user"),
    # Closing is the only change that the admin can make to a table.
    "game": ("view_savedtable", "change_savedtable"),
}


def make_group(**kwargs: Any) -> None:
    """Runs after every migration, and leaves alone a group that is there: an admin may have edited it."""
    if Group._meta.db_table not in connection.introspection.table_names():
        return
    with transaction.atomic():
        group, is_new = Group.objects.get_or_create(name=GROUP)
        if not is_new:
            return
        for label, names in RIGHTS.items():
            create_permissions(apps.get_app_config(label), verbosity=0)
            group.permissions.add(
                *Permission.objects.filter(content_type__app_label=label, codename__in=names)
            )
