"""A kept table over sockets, on PostgreSQL with two processes, and through a kill and a backup."""

import re

from tests.support.accounts import Visitor, sign_up
from tests.support.player import is_over
from tests.support.tables import ANN_TO_WIN, start_game


def test_a_family_keeps_a_table_and_a_backup_brings_it_all_back(
    start_pair, start_server, player, code, tmp_path
):
    one, two = start_pair()
    account = sign_up(one)
    ann = player(one, cookies=account.cookies.get_dict()).join()
    bob = player(two, "Bob").join()
    assert [ann.ask("keep", name=name) for name in (" ", "x" * 41)] == ["bad_message"] * 2
    assert ann.do("keep", name=" Sunday  cards ")["kept"] == "Sunday cards"
    bob.sees(lambda state: state["kept"])
    assert player(two, "Dan").knock().next("knocking")["reason"] == "locked"

    account.submit(f"/t/{code}/members/", name="Gran")
    token = account.get(f"/api/tables/{code}/").json()["members"][2]["token"]
    assert player(two).knock(token=token[1:]).next("error")["code"] == "not_allowed"
    ann.do("remove", peer=ann.sees(lambda state: state["knocks"])["knocks"][0]["peer"])
    bob.do("leave")
    gran = player(two).join(token=token)
    assert gran.state["seats"][gran.state["you"]]["name"] == "Gran"
    start_game([ann, gran], ANN_TO_WIN)
    ann.do("play", move=ann.state["move"], hand=["2C"])
    gran.sees(is_over)
    tablet = Visitor(two)
    tablet.cookies.update(gran.cookies)
    tablet.submit(f"/t/{code}/week/")
    moves = re.search(r'"moves": "([^"]+)"', tablet.get(f"/t/{code}/week/play/").text)[1]
    hand = tablet.get(moves).json()["views"][-1]["hand"]
    record = tablet.get(f"/api/tables/{code}/").json()
    assert [(each["name"], each["wins"]) for each in record["standings"]] == [(account.name, 1), ("Gran", 0)]
    assert tablet.get(record["calendar"]).status_code == 200
    for server in one, two:
        server.kill()
        assert token not in server.log
        assert record["calendar"].rpartition("/")[2] not in server.log

    one.swipe("backup", tmp_path / "family.backup")
    elsewhere = start_server()
    elsewhere.stop()
    elsewhere.swipe("restore", tmp_path / "family.backup")
    tablet.server = elsewhere.start()
    assert tablet.get(f"/api/tables/{code}/").json() | {"calendar": ""} == record | {"calendar": ""}
    assert tablet.get(moves).json()["views"][-1]["hand"] == hand
    assert gran.join(elsewhere).state["kept"] == "Sunday cards"
