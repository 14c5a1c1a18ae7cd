"""The players' manual."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def manual(request: HttpRequest) -> HttpResponse:
    return render(request, "help/help.html")
