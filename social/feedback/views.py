"""The Feedback screen, which guests can use too."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.identity import account_of, request_address
from realtime.limits import Allowance
from social.dialogs import table_of

from .forms import LONGEST_TEXT, FeedbackForm
from .models import Feedback

FROM_ONE_SENDER = Allowance("feedback", 10, 3600)
REPEAT_WITHIN = timedelta(minutes=10)


@never_cache
def feedback(request: HttpRequest) -> HttpResponse:
    form = FeedbackForm(request.POST if request.method == "POST" else None)
    status = 200
    if form.is_valid():
        user = account_of(request)
        senders = [request_address(request), *([f"account-{user.pk}"] if user else [])]
        if all(map(FROM_ONE_SENDER.take, senders)):
            _store(request, form)
            return redirect("feedback_thanks")
        form.add_error(
            None, _("That is a lot of feedback for one hour. Your text is still here: send it later.")
        )
        status = 429
    return render(request, "feedback/feedback.html", {"form": form, "longest": LONGEST_TEXT}, status=status)


def thanks(request: HttpRequest) -> HttpResponse:
    return render(request, "feedback/thanks.html")


def _store(request: HttpRequest, form: FeedbackForm) -> None:
    fields = {name: form.cleaned_data[name] for name in ("kind", "text", "email")}
    fields |= {"user": account_of(request), "browser": "", "screen": "", "table_code": ""}
    if fields["email"]:
        fields["language"] = get_language()
    if form.cleaned_data["details"]:
        fields |= {
            "browser": request.headers.get("User-Agent", "").replace("\0", "")[:300],
            "screen": form.screen(),
            "table_code": table_of(request),
        }
    # Someone whose first try arrived but got no answer presses Send again.
    if not Feedback.objects.filter(sent_at__gt=timezone.now() - REPEAT_WITHIN, **fields).exists():
        Feedback.objects.create(**fields)
