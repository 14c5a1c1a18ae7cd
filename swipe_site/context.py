"""What every template can use."""

from django.http import HttpRequest


def layout(request: HttpRequest) -> dict[str, str]:
    """`{% extends layout %}` makes one template serve as a whole page and as a dialog."""
    return {"layout": "layouts/dialog.html" if getattr(request, "htmx", False) else "layouts/page.html"}
