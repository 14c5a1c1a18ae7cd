"""Finds the page or table from which a dialog was opened."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.codes import code_or_nothing


def table_of(request: HttpRequest) -> str:
    """The code in `?table=`, or of the table beneath the dialog. The browser can send any code."""
    beneath = page_beneath(request)
    return code_or_nothing(request.GET.get("table") or (beneath if beneath.startswith("/t/") else ""))


def render_for_guest(
    request: HttpRequest, template: str, context: Mapping[str, object] | None = None
) -> HttpResponse:
    """For a screen that offers sign-in, which leads back to the page beneath the dialog."""
    come_back_to = page_beneath(request) or request.get_full_path()
    return render(request, template, {"come_back_to": come_back_to, **(context or {})})


def page_beneath(request: HttpRequest) -> str:
    try:
        return urlsplit(request.headers.get("HX-Current-URL", "")).path
    except ValueError:
        return ""
