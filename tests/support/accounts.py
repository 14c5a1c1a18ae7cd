"""Accounts on a running server, by HTTP or in a browser page."""

import uuid

import requests
from websockets.sync.client import connect

PASSWORD = "four of a kind"


def new_name(start="Ann"):
    """Unused, even on the shared server."""
    return start + uuid.uuid4().hex[:8]


class Visitor(requests.Session):
    """One browser's cookies. Paths are relative to the server."""

    def __init__(self, server, name=None):
        super().__init__()
        self.server = server
        self.name = name
        self.trust_env = False

    def request(self, method, url, **options):
        return super().request(method, self.server.url + url if url.startswith("/") else url, **options)

    def submit(self, path, **fields):
        """Opens a page and posts its form."""
        page = self.get(path)
        return self.post(page.url, data={"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields})

    def socket(self, path):
        """A WebSocket with these cookies, for a `with` block."""
        address = self.server.url.replace("http", "ws", 1) + path
        headers = {"Cookie": self.cookie_header}
        return connect(address, origin=self.server.url, additional_headers=headers, proxy=None)

    @property
    def cookie_header(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)

    @property
    def is_signed_in(self):
        return self.get("/account/", allow_redirects=False).status_code == 200


def email_of(name):
    return f"{name.lower()}@example.org"


def sign_up(server, name=None, *, visitor=None, password=PASSWORD):
    """A signed-in Visitor with a `name`. Pass `visitor` to sign a guest up."""
    visitor = visitor or Visitor(server)
    visitor.name = name = name or new_name()
    answer = visitor.submit("/accounts/signup/", username=name, email=email_of(name), password1=password)
    assert "swipe_session" in visitor.cookies, answer.text
    return visitor


def sign_in(server, name, *, visitor=None, password=PASSWORD):
    visitor = visitor or Visitor(server)
    visitor.name = name
    answer = visitor.submit("/accounts/login/", login=name, password=password)
    assert answer.history, answer.text
    return visitor


def sign_up_in(page, server, name=None, *, password=PASSWORD):
    """Signs a Playwright page up through the form, and returns the name."""
    name = name or new_name()
    page.goto(f"{server.url}/accounts/signup/")
    _send(page, username=name, email=email_of(name), password1=password)
    return name


def sign_in_in(page, server, name, *, password=PASSWORD):
    page.goto(f"{server.url}/accounts/login/")
    _send(page, login=name, password=password)


def _send(page, **fields):
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    page.click("form .primary")
    page.wait_for_url(lambda url: "/accounts/" not in url)


def add_sister_game(provider, name, callback):
    """Registers a client with this server, and gives the variables that the command printed."""
    lines = provider.swipe("add_sister_game", name, callback).splitlines()
    return dict(line.split("=", 1) for line in lines if line.startswith("SWIPE_"))
