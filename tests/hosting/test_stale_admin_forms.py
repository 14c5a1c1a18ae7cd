"""An admin page that has been open for a while undoes nothing that was done since."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission

from accounts.admin_forms import SavesEditsOnly
from accounts.models import Invitation, User
from game.models import SavedTable
from social.families import members
from social.feedback.models import Feedback
from tests.support.family import Family

pytestmark = pytest.mark.django_db


@pytest.fixture
def opened(client):
    """Opens a row's form, and gives a function that saves it as a browser would, with these edits."""
    client.force_login(User.objects.create_superuser("Boss"))

    def opened(row):
        address = f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/"
        page = client.get(address)

        def save(**edits):
            nonlocal page
            form = page.context["adminform"].form
            assert f'name="shown" value="{form.shown()}"'.replace("&", "&amp;") in page.text
            fields = {each.name: each.value() for each in form if each.value()} | {"shown": form.shown()}
            for inline in page.context["inline_admin_formsets"]:
                fields |= {each.html_name: 0 for each in inline.formset.management_form}
            page = client.post(address, fields | edits)
            row.refresh_from_db()
            return page

        return save

    return opened


def test_every_form_that_edits_is_covered():
    others = {model for model, each in admin.site._registry.items() if not isinstance(each, SavesEditsOnly)}
    assert others == {Invitation, SavedTable}


def test_a_ban_and_a_loss_of_rights_outlast_an_old_page(opened):
    ann = User.objects.create_user("Ann", is_staff=True)
    ann.groups.add(Group.objects.create(name="Helpers"))
    save = opened(ann)
    User.objects.filter(pk=ann.pk).update(is_active=False, is_staff=False)
    ann.groups.clear()
    assert save(username="A n n").status_code == 200
    assert save(username="Annie").status_code == 302
    assert (ann.name_key, ann.is_active, ann.is_staff, ann.groups.count()) == ("annie", False, False, 0)
    opened(ann)(is_active="on")
    assert ann.is_active


def test_a_groups_rights_outlast_an_old_page(opened):
    group = Group.objects.create(name="Helpers")
    group.permissions.set(Permission.objects.all()[:2])
    save = opened(group)
    group.permissions.clear()
    save(name="Friends")
    assert (group.name, group.permissions.count()) == ("Friends", 0)


def test_two_notes_are_both_shown_before_one_replaces_the_other(opened):
    feedback = Feedback.objects.create(kind="bug", text="It broke", notes="One\nTwo")
    mine, theirs, late = opened(feedback), opened(feedback), opened(feedback)
    theirs(notes="Theirs")
    page = mine(notes="Mine").text
    assert "changed to “Theirs”" in page
    assert "Mine</textarea>" in page
    assert feedback.notes == "Theirs"
    mine()
    late(status="spam", notes="One\r\nTwo")
    assert (feedback.notes, feedback.status) == ("Mine", "spam")


def test_a_reply_leaves_a_status_that_was_chosen_while_it_was_written(opened, client, monkeypatch):
    monkeypatch.setattr("accounts.mail_server.has_mail_server", lambda: True)
    feedback = Feedback.objects.create(kind="bug", text="It broke", email="ann@example.org", status="spam")
    reply = {"text": "Thanks", "done": "on", "status": "new"}
    assert client.post(f"/admin/feedback/feedback/{feedback.pk}/reply/", reply).status_code == 302
    assert Feedback.objects.get().status == "spam"


def test_an_erased_or_changed_name_does_not_come_back(opened):
    family = Family("Ann", "Bob")
    family.keep()
    bob, table = family.member("Bob"), family.kept
    saves = opened(bob), opened(table)
    family.manage("Bob", "erase")
    members.rename_table(table, "Friday cards")
    assert [save().status_code for save in saves] == [302, 302]
    assert (bob.name, table.name) == ("", "Friday cards")
