from game.engine import turn
from game.models import RoundResult
from social.families.models import Try

from .test_week import begin, play


def test_the_deal_of_the_week_goes_on_after_rounds_that_were_stopped(family, monkeypatch):
    monkeypatch.setattr(turn, "LONGEST_ROUND", 12)
    key = begin(family, "Ann")
    last = play(family, "Ann", key)[-1]
    assert (len(last["sheet"]), last["result"]["out"]) == (3, None)
    assert Try.objects.get().total == sum(points[0] for points in last["sheet"]) > 0
    assert not RoundResult.objects.filter(round__game=key, went_out=True)
    assert family.browser("Ann").get(f"/api/games/{key}/rounds/3/").json()["points"] == last["sheet"][2]
