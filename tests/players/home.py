"""People's browsers at a real server, which press what the pages offer and use nothing from inside."""

import gzip
import json
import re
from html.parser import HTMLParser

from tests.support.accounts import PASSWORD, Visitor, email_of, new_name
from tests.support.player import Player, is_over, play_until

FORMER = "A former player"


class Forms(HTMLParser):
    """What each of a page's forms would send untouched, by its action."""

    def __init__(self, page):
        super().__init__()
        self.path, self.by_action, self.fields = page.request.path_url, {}, {}
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.fields = self.by_action.setdefault(given.get("action") or self.path, {})
        elif tag == "input" and "name" in given and (given.get("type") == "hidden" or "checked" in given):
            self.fields[given["name"]] = given.get("value", "on")


class Browser(Visitor):
    def __init__(self, home, name=None):
        super().__init__(home.server, name)
        self.home = home

    def form(self, path, action=None):
        """Opens a page. Gives a function that sends one of its forms, however much later."""
        page = self.get(path)
        assert page.ok, f"{path} answered {page.status_code}"
        action = action or path.partition("?")[0]
        forms = Forms(page).by_action
        [address] = [each for each in forms if each.partition("?")[0] == action]
        # As the page's script does, in case there has been a sign-in since.
        return lambda **typed: self.post(
            address, data=forms[address] | {"csrfmiddlewaretoken": self.cookies["csrftoken"]} | typed
        )

    def sign_up(self, path="/accounts/signup/", **fields):
        self.name = self.account = new_name(self.name)
        self.form(path)(username=self.account, email=email_of(self.account), password1=PASSWORD, **fields)
        assert self.is_signed_in
        return self

    def sign_in(self, account):
        self.account = account
        return self.form("/accounts/login/")(login=account, password=PASSWORD)

    def delete_account(self):
        self.form("/account/delete/")(password=PASSWORD)
        assert not self.is_signed_in

    def knock(self, **join):
        """Opens the table's link, types a name if it is asked for, and does not wait for the answer."""
        home, link = self.home, f"/t/{self.home.code}/"
        if "/" in Forms(self.get(link)).by_action and self.name and not join.keys() & {"token", "watch"}:
            self.form(link, "/")(name=self.name, code=home.code)
        page = Player(self.server, home.code, cookies=self.cookies.get_dict())
        home.pages.append(page)
        return page.knock(**join)

    def answer(self, **join):
        return self.knock(**join).next("state", "knocking", "error")

    def sit(self, **join):
        page = self.knock(**join)
        assert (first := page.next("state", "knocking", "error"))["type"] == "state", first
        return page

    def open_link(self, token):
        self.submit(f"/t/{self.home.code}/me/", token=token, yes="yes")
        return self

    @property
    def players(self):
        return {each["name"]: each["id"] for each in self.get("/api/me/").json()["players"]}

    @property
    def table(self):
        """The kept table, or None for someone who is no member."""
        answer = self.get(f"/api/tables/{self.home.code}/")
        assert answer.status_code in (200, 404)
        return answer.json() if answer.ok else None

    @property
    def figures(self):
        return self.get(f"/api/players/{self.account}/").json()

    def replay(self, game_id):
        answer = self.get(f"/api/games/{game_id}/rounds/1/")
        assert answer.status_code in (200, 404)
        return answer.json() if answer.ok else None


class Home:
    """One table's code, and whoever comes to it."""

    def __init__(self, server, code):
        self.server, self.code, self.pages = server, code, []

    def guest(self, name=None):
        return Browser(self, name)

    def account(self, name):
        return Browser(self, name).sign_up()

    def keep(self):
        """Gives the organiser's page at the table. Her browser is `ann`."""
        self.ann = self.account("Ann")
        page = self.ann.sit()
        page.do("keep", name="Sunday cards")
        return page

    def path(self, page):
        return f"/t/{self.code}/{page}"

    def add(self, name):
        """Adds a member by name, and gives the token of their link."""
        self.ann.form(self.path("members/"))(name=name)
        return self.listed(name)["token"]

    def member(self, name):
        """A browser that has opened the link of a new member."""
        return self.guest().open_link(self.add(name))

    def member_with_account(self, name):
        browser = self.member(name)
        browser.name = name
        return browser.sign_up(player=browser.players[name])

    def listed(self, name):
        [member] = [each for each in self.ann.table["members"] if each["name"] == name]
        return member

    def page_about(self, name):
        page = self.ann.get(self.path("members/")).text
        return re.search(rf'href="([^"]+)" aria-label="Link and more: {name}"', page)[1]

    def key_of(self, name):
        return self.page_about(name).split("/")[-2]

    def manage(self, member, action, **fields):
        assert self.ann.form(self.page_about(member))(action=action, **fields).ok

    def last_game(self):
        return [each["name"] for each in self.ann.table["games"][0]["players"]]

    def save_real_cards(self, members):
        """`members` has the member, or None for a visitor, behind each name on the sheet."""
        sheet = {"names": list(members), "rounds": "1", "entries": [[str(n) for n in range(len(members))]]}
        keys = [self.key_of(name) if name else "" for name in members.values()]
        assert self.ann.form("/score/save/")(sheet=json.dumps(sheet), sheet_id=new_name(), member=keys).ok

    def everything_stored(self):
        backup = self.server.data_dir / f"{self.code}.backup"
        self.server.swipe("backup", backup)
        return gzip.decompress(backup.read_bytes()).decode()


def deal(*pages, **options):
    """Starts a game of one round, in which no robot covers for anyone."""
    usual = {"players": len(pages), "rounds": 1, "robot_pace": "fast", "cover_after": None}
    pages[0].do("configure", options=usual | options)
    pages[0].do("start")
    for page in pages:
        page.sees(lambda state: state["phase"] == "playing")


def finish(*pages):
    """Gives the game's id."""
    play_until(pages, is_over)
    return pages[0].state["game_id"]


def play(*pages, **options):
    deal(*pages, **options)
    return finish(*pages)


def go_away(page, *, seen_by):
    seat = page.state["you"]
    page.close()
    seen_by.sees(lambda state: state["seats"][seat]["away"])


def knocker(host):
    return host.sees(lambda state: state["knocks"])["knocks"][0]["peer"]


def move_link(page):
    page.send("move_link")
    return page.next("move_link")["token"]


def claim(page, seat, *, confirmed_by):
    page.do("claim", seat=seat)
    [asked] = confirmed_by.sees(lambda state: state["claims"])["claims"]
    confirmed_by.do("give_seat", seat=seat, peer=asked["peer"])
    page.sees(lambda state: state["you"] == seat)


def seats(page):
    page.drain()
    return [seat["name"] for seat in page.state["seats"]]


def chat(page):
    page.drain()
    return [(frame["name"], frame["text"]) for frame in page.frames if frame["type"] == "chat"]
