import pytest

from game.keeper.sheet import Sheet, add_up

NAMES = ["Ann", "Bo", "Cy"]


def tally(*entries, **setup):
    return add_up(Sheet(**{"names": NAMES, "entries": list(entries)} | setup))


def post(client, **sheet):
    return client.post("/score/tally/", {"names": NAMES} | sheet, content_type="application/json")


def test_totals_add_up_and_the_lead_moves_left():
    result = tally(["out", "25", "K T"], ["7", "0", "3"], lead=2)
    assert (result.totals, result.lead, result.winners) == ([7, 25, 63], 1, [])


def test_reaching_the_target_ends_the_game_and_a_tie_is_shared():
    result = tally(["0", "9", "60"], ["9", "0", "40"], target=" 100 pts")
    assert result.winners == [0, 1]


def test_a_set_number_of_rounds_overrides_the_target():
    assert tally(["0", "900", "5"], rounds="2").winners == []
    assert tally(["0", "900", "5"], ["9", "0", "1"], rounds="2 rounds").winners == [2]


def test_rounds_after_the_deciding_one_are_kept_but_not_counted():
    result = tally(["0", "100", "5"], ["50", "0", "1"], target="100")
    assert (len(result.rows), result.totals, result.winners) == (2, [0, 100, 5], [0])


def test_ending_early_needs_a_finished_round():
    assert tally(ended=True).winners == []
    assert tally(["4", "0", "5"], ended=True).winners == [1]


def test_cards_are_scored_again_when_their_values_change():
    entry = ["0", "joker", "T"]
    assert tally(entry, wild="20", ten="plain").totals == [0, 20, 10]
    without_jokers = tally(entry, ended=True)
    assert (without_jokers.unsound_round, without_jokers.winners) == (1, [])


@pytest.mark.parametrize(
    ("draft", "problem"), [(["1", "2", "3"], "Somebody went out"), (["0", "out", "3"], "Ann and Bo have no")]
)
def test_exactly_one_player_goes_out(draft, problem):
    assert problem in tally(draft=draft).draft.problem.say()


def test_each_problem_with_the_set_up_names_its_field():
    problems = tally(names=["Mom", " mom ", "", "x" * 21], target="50").problems
    assert list(problems) == ["name-1", "name-2", "name-3", "target"]
    assert "100 to 500" in problems["target"].say()


def test_names_stay_text(client):
    answer = post(client, names=["<b>Ann", "Bo"], entries=[["0", "500"]]).json()
    assert "&lt;b&gt;Ann</bdi> wins" in answer["standing"]
    assert "<b>" not in answer["table"]


@pytest.mark.parametrize("sheet", [{"names": "Ann"}, {"names": ["A"] * 9}, {"lead": -1}, {"preset": "snap"}])
def test_a_malformed_sheet_is_refused(client, sheet):
    assert post(client, **sheet).status_code == 400


def test_the_links_carry_the_options_even_for_a_pack_that_needs_another_deck(client):
    query = post(client, names=list("ABCDEFGH"), preset="boxed", ten="20", rounds="5").json()["query"]
    assert "8 players" in client.get(f"/rules/?{query}").text
    blank = client.get(f"/score/blank/?{query}").text
    assert "Ten: 20 points" in blank
    assert blank.count("<td>") == 8 * (5 + 1)
