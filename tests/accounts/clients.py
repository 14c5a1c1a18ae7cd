from django.test import Client

from tests.support.accounts import PASSWORD


def signed_in(login, password=PASSWORD):
    """A new client that has signed in through the form, or None if it was refused."""
    browser = Client()
    answer = browser.post("/accounts/login/", {"login": login, "password": password})
    return browser if answer.status_code == 302 else None
