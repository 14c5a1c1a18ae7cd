"""A kept table's one page, and Our year."""

from django.utils.html import strip_tags


def read(family, who, page, **query):
    return " ".join(strip_tags(family.get(who, page, **query).text).split())


def test_one_page_has_the_last_result_the_standings_and_the_members(family):
    for winner in "Bob", "Bob", "Cy":
        family.game_won_by(winner)
    page = family.get("Cy", "home/")
    [(_, scores)] = page.context["games"]
    assert [score.name for score in scores if score.won] == ["Cy"]
    wins = [(row.member.name, row.standing.wins) for row in page.context["rows"]]
    assert wins == [("Bob", 2), ("Cy", 1), ("Ann", 0)]
    for part in "Sit down", "Next game", "Last game", "Standings for", "Deal of the week", "Members":
        assert part in page.text


def test_an_organiser_sees_who_has_not_opened_their_link(family):
    unopened = "Has not opened their link"
    family.post("Ann", "members/", name="Gran")
    assert family.get("Ann", "home/").context["unopened"] == {family.member("Gran").pk}
    assert (unopened in read(family, "Ann", "home/"), unopened in read(family, "Bob", "home/")) == (
        True,
        False,
    )
    family.post("tablet", "me/", token=family.member("Gran").token, yes="yes")
    assert unopened not in read(family, "Ann", "home/")
    family.manage("Bob", "new_link")
    assert family.get("Ann", "home/").context["unopened"] == {family.member("Bob").pk}


def test_our_year_has_the_champion_the_evenings_and_something_true_of_each_member(family, clock):
    assert family.get("Cy", "record/year/").status_code == 302
    games = {
        "2021-03-02T20:00Z": "Bob",
        "2021-03-03T00:30Z": "Bob",
        "2021-03-09T20:00Z": "Cy",
        "2022-01-04T20:00Z": "Ann",
    }
    for moment, winner in games.items():
        clock(moment)
        family.game_won_by(winner)
    brief = family.get("Cy", "record/year/", year=2021).context["brief"]
    assert ([each.name for each in brief.champions], brief.wins) == (["Bob"], 2)
    assert (brief.evenings, brief.games) == (2, 3)
    feats = {each.member.name: each[1:] for each in brief.feats}
    assert (feats.keys(), feats["Bob"]) == ({"Ann", "Bob", "Cy"}, ("streak", 2, True))
    assert all(is_unbeaten for _, _, is_unbeaten in feats.values())
    text = read(family, "Cy", "record/year/", year=2021)
    assert "Most wins in a row: 2" in text
    assert "Played every game" in text
    assert "Champion so far · 1 win Ann" in read(family, "Cy", "record/year/")
    assert "record/year/?year=2021" in family.get("Cy", "record/year/").text
    assert family.get("Mallory", "record/year/").status_code == 404
