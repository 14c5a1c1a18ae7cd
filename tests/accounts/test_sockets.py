"""Open sockets follow what happens to their account."""

import pytest
from django.conf import settings
from websockets.exceptions import InvalidStatus

from accounts.avatars import avatar_url
from accounts.avatars.parts import PARTS
from realtime.socket import RECONNECT, SIGNED_OUT
from tests.support.accounts import PASSWORD, Visitor, new_name, sign_in, sign_up


@pytest.fixture
def sit(player, code):
    """Opens a socket with a visitor's cookies, each at a table of its own."""
    tables = (f"{code}{n}" for n in range(100))
    return lambda visitor: player(
        visitor.server, code=next(tables), cookies=visitor.cookies.get_dict()
    ).join()


def change_password(visitor, old=PASSWORD, new="a new one"):
    assert "is saved" in visitor.submit("/accounts/password/change/", oldpassword=old, password1=new).text


def is_open(seat):
    return seat.do("configure", options={"target": 300})["options"]["target"] == 300


def test_a_new_password_signs_out_every_socket_but_this_browsers_which_come_back(server, sit):
    here = sign_up(server)
    own, other = sit(here), sit(sign_in(server, here.name))
    change_password(here)
    assert (other.hung_up(), own.hung_up()) == (SIGNED_OUT, RECONNECT)
    own.cookies = here.cookies.get_dict()
    assert is_open(own.join(resume=True))
    here.submit("/accounts/logout/")
    assert own.hung_up() == SIGNED_OUT


def test_a_new_password_ends_a_socket_on_a_copy_of_the_session_cookie(server, player, code):
    ann = sign_up(server)
    everything = ann.cookies.get_dict()
    session_alone = {name: value for name, value in everything.items() if name != "swipe_browser"}
    whole_copy = player(server, cookies=everything).join()
    part_copy = player(server, cookies=session_alone, code=f"{code}B").join()
    change_password(ann)
    assert (whole_copy.hung_up(), part_copy.hung_up()) == (RECONNECT, SIGNED_OUT)
    with pytest.raises(InvalidStatus):
        whole_copy.connect()
    server.sql("DELETE FROM django_session WHERE session_key = %s", everything[settings.SESSION_COOKIE_NAME])
    assert whole_copy.knock(resume=True).hung_up() == SIGNED_OUT
    assert whole_copy.state is None


def test_a_new_password_ends_a_device_that_came_by_the_accounts_move_link(server, player):
    ann = sign_up(server)
    laptop = player(server, cookies=ann.cookies.get_dict()).join()
    laptop.send("move_link")
    phone = player(server).join(token=laptop.next("move_link")["token"])
    assert phone.state["seats"][phone.state["you"]]["name"] == ann.name
    change_password(ann)
    assert phone.hung_up() == SIGNED_OUT
    assert phone.join(name="Thief").state["you"] == 1


def test_signing_out_closes_only_that_browsers_sockets(server, sit):
    here = sign_up(server)
    own, other = sit(here), sit(sign_in(server, here.name))
    here.submit("/accounts/logout/")
    assert own.hung_up() == SIGNED_OUT
    assert is_open(other)


def test_deletion_closes_the_sockets_and_frees_the_seat(server, player):
    ann = sign_up(server)
    bob = player(server, "Bob").join()
    seat = player(server, cookies=ann.cookies.get_dict()).join()
    bob.do("start")
    ann.submit("/account/delete/", password=PASSWORD)
    assert seat.hung_up() == SIGNED_OUT
    bob.sees(lambda state: state["seats"][1]["kind"] == "robot")
    assert ann.name not in str(bob.state["seats"])


def test_staff_close_sockets_by_a_rename_and_by_a_ban(server, sit):
    boss, ann, renamed = sign_up(server), sign_up(server), new_name()
    server.sql("UPDATE accounts_user SET is_staff = TRUE, is_superuser = TRUE WHERE username = %s", boss.name)
    [[pk]] = server.sql("SELECT id FROM accounts_user WHERE username = %s", ann.name)
    seat = sit(ann)
    boss.submit(f"/admin/accounts/user/{pk}/change/", username=renamed, is_active="on")
    assert seat.hung_up() == RECONNECT
    assert seat.join(resume=True).state["seats"][0]["name"] == renamed
    boss.submit("/admin/accounts/user/", action="ban", _selected_action=pk)
    assert seat.hung_up() == SIGNED_OUT
    assert not ann.is_signed_in


def test_an_avatar_saved_on_a_phone_reaches_the_table_on_a_laptop(server, sit):
    phone = sign_up(server)
    laptop = sit(sign_in(server, phone.name))
    for form, design in [(dict.fromkeys(PARTS, "1"), "1" * 13), ({"forget": ""}, "")]:
        phone.submit("/avatar/", **form)
        assert laptop.hung_up() == RECONNECT
        assert laptop.join(resume=True).state["seats"][0]["avatar"] == avatar_url(phone.name, design)


def test_a_guest_who_signs_up_keeps_the_seat(server, player, code):
    guest = Visitor(server)
    guest.get(f"/t/{code}/")
    before = player(server, "Mom", cookies=guest.cookies.get_dict()).join().do("start")
    sign_up(server, visitor=guest)
    after = player(server, cookies=guest.cookies.get_dict()).join().state
    assert (after["you"], after["hand"]) == (before["you"], before["hand"])
    assert after["seats"][after["you"]]["name"] == guest.name


def test_two_processes_share_limits_and_sign_outs_and_outlive_redis(start_pair, redis, sit):
    one, two = start_pair(SWIPE_RATE_LIMITS="on", SECRET_KEY="shared by both")

    ann, bob, locked = sign_up(one), sign_up(one), sign_up(one).name
    for process in (one, two, one, two, one):
        Visitor(process).submit("/accounts/login/", login=locked, password="a guess")
    assert "Too many wrong" in Visitor(two).submit("/accounts/login/", login=locked, password=PASSWORD).text
    resets = [
        Visitor(p).submit("/accounts/password/reset/", email=locked).status_code for p in [one, two] * 3
    ]
    assert resets == [200] * 5 + [429]
    sign_ups = [Visitor(p).submit("/accounts/signup/").status_code for p in [one, two] * 9]
    assert sign_ups == [200] * 17 + [429]
    keys = [Visitor(process).get("/.well-known/jwks.json").json() for process in (one, two)]
    assert keys[0] == keys[1]

    seat = sit(sign_in(two, ann.name))
    change_password(ann)
    assert seat.hung_up() == SIGNED_OUT

    # No notice can arrive now, so only the periodic recheck can close this socket.
    redis.stop()
    seat = sit(sign_in(two, bob.name))
    change_password(bob)
    assert seat.hung_up() == SIGNED_OUT
    assert sign_up(two).is_signed_in
