"""Puts a backup's rows into the tables that its release had, as if that release had just been stopped."""

from unittest import mock

from django.core.management import call_command

from swipe_site.hosting.backups import restoring, schema


def load(backup):
    # A restore builds those tables from the released migrations. Only its last step, `migrate`, is left out.
    with mock.patch.object(restoring, "call_command"):
        call_command("restore", backup)
    assert schema.is_behind()
