"""Knowing a code gives a stranger nothing of a family's."""

from tests.players.home import deal, finish, play, seats
from tests.support.programs import until


def test_a_stranger_cannot_claim_a_seat_at_a_typed_code_nor_keep_it_nor_read_its_replays(home):
    gus = home.guest("Gus").sit()
    earlier = play(gus, players=2)
    gus.do("play_again", game=1)
    deal(gus, players=2)
    gus.close()

    stranger = home.account("Eve")
    eve = stranger.sit(ask=True)
    eve.sees(lambda state: state["seats"][0]["away"])
    eve.ask("claim", seat=0)
    assert (eve.state["you"] != 0, seats(eve)[0]) == (True, "Gus")
    assert eve.ask("keep", name="Mine") == "not_allowed"
    assert stranger.replay(earlier) is None


def test_a_stranger_who_takes_a_robots_seat_has_no_say_over_the_player_who_is_away(home):
    guss = home.guest("Gus")
    gus = guss.sit()
    deal(gus, players=2)
    gus.close()
    eve = home.guest("Eve").sit()
    eve.sees(lambda state: state["seats"][0]["away"])
    assert eve.ask("remove", peer=gus.state["peer"]) == "not_allowed"
    assert eve.ask("end_game", game=1) == "not_allowed"
    assert guss.sit().state["hand"] == gus.state["hand"]


def test_a_claim_in_a_game_against_robots_gets_the_seat_and_nothing_more(home):
    laptop = home.guest()
    table = laptop.form("/")(name="Gus", robots="yes").url
    home.code = table.partition("#")[0].split("/")[-2]
    gus = laptop.sit()
    earlier = play(gus, players=2)
    gus.do("play_again", game=1)
    deal(gus, players=2)
    gus.close()

    phone = home.account("Eve")
    page = phone.sit(ask=True)
    page.sees(lambda state: state["may"].get("claim") == [0])
    assert page.do("claim", seat=0)["hand"] == gus.state["hand"]
    assert page.ask("keep", name="Mine") == "not_allowed"
    finish(page)
    assert (phone.replay(earlier), phone.figures["games"]) == (None, 0)


def test_regular_players_get_their_code_back_from_a_stranger_who_locked_it_and_left(home):
    family = home.guest("Ann"), home.guest("Bob")
    pages = [browser.sit() for browser in family]
    play(*pages)
    pages[0].do("play_again", game=1)
    for page in pages:
        page.do("leave")
    eve = home.guest("Eve").sit()
    eve.do("lock", on=True)
    deal(eve, players=2)
    eve.close()

    until(lambda: family[0].answer()["type"] == "state", "Ann to be let in", seconds=10)
    ann, bob = (browser.sit() for browser in family)
    deal(ann, bob)
    assert seats(ann) == ["Ann", "Bob"]


def test_one_address_cannot_fill_a_kept_tables_knocks(home_at, start_server, player):
    server = start_server(SWIPE_RATE_LIMITS="on", SWIPE_PROXY_COUNT="1")
    home = home_at(server)
    home.keep()

    def knock_from(address):
        page = player(server, "Caller", code=home.code, headers={"X-Forwarded-For": address})
        return page.knock().next("knocking", "error")["type"]

    assert "error" in [knock_from("192.0.2.1") for _ in range(10)]
    assert knock_from("192.0.2.2") == "knocking"


def test_on_a_family_only_site_a_stranger_gets_nothing_at_a_code_that_nobody_is_at(home_at, start_server):
    home = home_at(server := start_server(SWIPE_PRIVATE="off"))
    pages = home.account("Ann").sit(), home.guest("Gran").sit()
    play(*pages)
    for page in pages:
        page.do("leave")
    server.stop()
    server.environment["SWIPE_PRIVATE"] = "on"
    server.start()

    for join in {"name": "Eve"}, {"watch": True}, {"name": "Eve", "resume": True}:
        assert home.guest().answer(**join).get("code") == "not_allowed", join
    for page in "", "tv/":
        assert "Gran" not in home.guest().get(home.path(page)).text
