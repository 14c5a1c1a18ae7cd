"""An organiser can make a member's personal link turn on Large and clear."""


def is_large(page):
    assert ('id="large"' in page.text) == ("css/large.css" in page.text) == ("js/large/" in page.text)
    return 'id="large"' in page.text


def test_the_link_is_large_from_its_question_on_and_only_for_whoever_says_yes(family):
    token = family.member("Bob").token
    assert not is_large(family.post("iPad", "me/", token=token))
    family.manage("Bob", "large_on")
    assert is_large(family.post("Ann", "me/", token=token))
    assert not is_large(family.get("Ann", "home/"))
    family.post("iPad", "me/", token=token, yes="yes")
    assert all(is_large(family.get("iPad", page)) for page in ("", "home/", "record/", "week/"))

    family.browser("iPad").post("/large-and-clear/")
    assert not is_large(family.get("iPad", "home/"))
    family.manage("Bob", "large_off")
    family.post("phone", "me/", token=token, yes="yes")
    assert not is_large(family.get("phone", "home/"))


def test_neither_an_ordinary_member_nor_another_site_can_turn_it_on(family):
    assert family.post("Bob", f"members/{family.member('Cy').pk}/", action="large_on").status_code == 403
    assert not family.member("Cy").opens_large
    family.browser("Bob").post("/large-and-clear/", {"on": "yes"}, headers={"Sec-Fetch-Site": "cross-site"})
    assert not is_large(family.get("Bob", "home/"))
