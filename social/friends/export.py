"""The people whom someone has added or blocked, for "Download my data". Never who has blocked them."""

from accounts import export
from accounts.models import User

from .models import friend_ids


@export.section("friends")
def friends(user: User) -> object:
    mutual = set(friend_ids(user.pk))
    return [
        {
            "name": contact.other.username,
            "status": "blocked" if contact.blocked else "friend" if contact.other_id in mutual else "added",
            "since": contact.since,
        }
        for contact in user.contacts.select_related("other").order_by("pk")
    ]
