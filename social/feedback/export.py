"""What someone has sent and been answered, for "Download my data"."""

from accounts import export
from accounts.models import User

FIELDS = ("sent_at", "kind", "text", "email", "browser", "screen", "table_code")


@export.section("feedback")
def feedback(user: User) -> object:
    return [
        {name: getattr(sent, name) for name in FIELDS}
        | {"replies": [{"sent_at": reply.sent_at, "text": reply.text} for reply in sent.replies.all()]}
        for sent in user.feedback.prefetch_related("replies").order_by("pk")
    ]
