import pytest

from game.score_keeper.sheet import Sheet, add_up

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


def test_a_newcomer_is_given_the_average_of_each_missed_round():
    before = [["0", "20", None], ["41", "0", None], ["0", "8", None]]
    assert tally(*before).totals == [41, 28, 10 + 21 + 4]
    assert tally(*before, ["5", "0", "1"]).totals == [46, 28, 36]


def test_a_newcomer_does_not_change_who_led_before():
    assert tally(["0", "2", None], ["4", "0", None], ["0", "8", None]).lead == 1


def test_someone_who_dropped_out_neither_leads_nor_wins():
    rounds = [["9", "0", "5"], ["0", None, "7"], ["3", None, "0"]]
    assert tally(rounds[0], dropped=[1]).lead == 2
    result = tally(*rounds, dropped=[1], ended=True)
    assert (result.totals, result.winners) == ([12, 0, 12], [0, 2])
    assert tally(*rounds).totals == [12, 4 + 2, 12]


def test_coming_and_going_after_the_deciding_round_changes_no_winner():
    assert tally(["0", "100", None], target="100", dropped=[0]).winners == [0]
    assert tally(["0", "9", None], ["9", "0", None], ended=True).winners == [0, 1]


def test_a_latecomer_may_sit_anywhere_without_changing_who_led():
    assert tally(["0", None, "2"], lead=2).lead == 0
    assert tally(["0", None, "2"], ["4", None, "0"], lead=2).lead == 1


def test_nobody_plays_a_round_alone():
    assert "at least two" in tally(draft=["0", None, None]).draft.problem.say()


def test_a_sheet_whose_names_have_become_one_still_adds_up_and_says_so(client):
    answer = post(client, names=["O'Neil", "O’Neil"], entries=[["0", "25"]]).json()
    assert ("There is already a O’Neil" in answer["standing"], ">25<" in answer["table"]) == (True, True)


def test_two_must_stay(client):
    assert "At least two" in tally(dropped=[0, 2]).problems["name-2"].say()
    answer = post(client, dropped=[0, 1, 2, 99], entries=[[None] * 3], draft=[None] * 3, ended=True).json()
    assert (list(answer["problems"]), answer["is_over"]) == (["name-2"], False)
