import json
from xml.etree import ElementTree

import pytest
from dicebear.errors import StyleValidationError
from dicebear.validator import StyleValidator

from accounts.avatars import avatar_url
from accounts.avatars.design import design_for_name, digit_of, quick_designs, read_design, write_design
from accounts.avatars.draw import ROBOTS, definition_of, draw_person, draw_robot
from accounts.avatars.parts import PARTS
from accounts.identity import AVATAR_COOKIE
from accounts.models import User
from game.table.names import ROBOT_NAMES
from tests.support.accounts import PASSWORD

DESIGN = "13f9100001273"
FORM = dict(zip(PARTS, DESIGN[1:], strict=True))


def test_a_saved_design_keeps_its_meaning():
    assert list(read_design(DESIGN).values()) == [
        "#d9a066", "bun", "#e8e1e1", "happy", "smile", "", "", "#3f8fe0", "round",
        "collarAndSweater", "#f277a8", "#ffd0de",
    ]  # fmt: skip


def test_a_design_from_a_later_release_is_drawn_as_far_as_it_is_known():
    assert read_design(DESIGN + "7z") == read_design(DESIGN)
    assert read_design("1z" + DESIGN[2:]) == read_design("10" + DESIGN[2:])


@pytest.mark.parametrize("style", ["avataaars", "bottts"])
def test_the_art_passes_the_check_that_the_server_skips(style):
    StyleValidator.validate(definition_of(style))
    with pytest.raises(StyleValidationError):
        StyleValidator.validate(definition_of(style) | {"canvas": None})


@pytest.mark.parametrize("key", PARTS)
def test_every_choice_is_drawn(key):
    """DiceBear drops a variant that it does not know, without a word."""
    base = {"hat": "hat"} if key == "hat_colour" else {}
    for choice in filter(None, PARTS[key].choices):
        picture = draw_person(write_design(base | {key: choice}))
        assert (f'"{choice}"' if choice.startswith("#") else f"-{choice}-") in picture


def test_a_face_drawn_from_a_name_suits_anyone():
    looks = [read_design(design_for_name(f"Player {n}")) for n in range(500)]
    assert {look["mouth"] for look in looks} == {"smile", "twinkle"}
    assert {(look["eyes"], look["facial_hair"], look["glasses"]) for look in looks} == {("default", "", "")}
    assert {look["skin"] for look in looks} == {"#f8d25c"}
    assert not {look["hat"] for look in looks} & {"", "turban", "hijab"}
    assert len({draw_person(write_design(look)) for look in looks}) > 450
    assert design_for_name(" GRANDMA ") == design_for_name("grandma")


def test_each_robot_has_a_smiling_face_of_its_own():
    assert tuple(ROBOTS) == ROBOT_NAMES
    assert len(set(map(draw_robot, ROBOT_NAMES))) == len(ROBOT_NAMES)
    for name, face in ROBOTS.items():
        assert face[2].startswith("smile")
        assert all(f"-{variant}-" in draw_robot(name) for variant in face[:5])


@pytest.mark.parametrize("kind", ["person", "robot"])
@pytest.mark.parametrize("name", ["", "Ann", "<script>x</script>", "\0", "é" * 500])
def test_any_name_gives_a_small_picture_that_may_be_cached(client, kind, name):
    answer = client.get(f"/avatars/{kind}.svg", {"name": name})
    assert ElementTree.fromstring(answer.content).tag.endswith("svg")
    assert b"script" not in answer.content.replace(b"Description", b"")
    assert b"Pablo Stanley" in answer.content
    assert len(answer.content) < 20_000
    assert "immutable" in answer["Cache-Control"]
    assert not answer.cookies


@pytest.mark.parametrize("design", ["x", "2" + DESIGN[1:], DESIGN[:5], DESIGN + "\n", "1" + "0" * 300])
def test_a_bad_design_falls_back_to_the_name(client, design):
    assert avatar_url("Ann", design) == avatar_url("Ann")
    answer = client.get("/avatars/person.svg", {"design": design, "name": "Ann"})
    assert answer.text == draw_person(design_for_name("Ann"))


def test_a_guests_design_stays_in_the_browser_and_moves_into_a_new_account(client, db):
    answer = client.post("/avatar/", FORM, headers={"HX-Request": "true"})
    assert json.loads(answer["HX-Trigger"])["avatar-saved"]["url"] == avatar_url("", DESIGN)
    assert avatar_url("", DESIGN) in client.get("/avatar/").text
    client.post("/accounts/signup/", {"username": "Bob", "email": "b@example.org", "password1": PASSWORD})
    assert User.objects.get().avatar == DESIGN
    assert client.cookies[AVATAR_COOKIE].value == ""


@pytest.mark.parametrize(("guest", "kept"), [("Mom", design_for_name("Mom")), ("bob", ""), ("", "")])
def test_a_face_drawn_from_a_guests_name_moves_into_a_new_account(client, db, guest, kept):
    client.post("/", {"name": guest, "code": "SMITH"})
    client.post("/accounts/signup/", {"username": "Bob", "email": "b@example.org", "password1": PASSWORD})
    assert User.objects.get().avatar == kept


@pytest.mark.parametrize("own", ["", "1000000000000"])
def test_an_existing_account_never_takes_a_guests_face_and_the_guest_keeps_it(client, ann, own):
    User.objects.update(avatar=own)
    client.post("/", {"name": "Mom", "code": "SMITH"})
    client.post("/avatar/", FORM)
    assert client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD}).url == "/"
    assert User.objects.get().avatar == own
    client.post("/accounts/logout/")
    assert avatar_url("", DESIGN) in client.get("/").text


def test_an_account_saves_a_design_keeps_it_past_a_bad_one_and_can_drop_it(anns_browser):
    assert anns_browser.post("/avatar/?next=https://elsewhere.example/", FORM).url == "/"
    assert anns_browser.post("/avatar/", FORM | {"hair": "z"}).status_code == 400
    assert read_design(User.objects.get().avatar)["hair"] == "bun"
    assert digit_of("hair", "bun") == FORM["hair"]
    anns_browser.post("/avatar/", FORM | {"forget": ""})
    assert User.objects.get().avatar == ""


def test_one_of_six_faces_is_saved_by_one_press_and_can_be_changed(anns_browser):
    designs = [face["design"] for face in anns_browser.get("/avatar/quick/").context["faces"]]
    assert len(set(map(draw_person, designs))) == 6
    assert not set(designs) & set(quick_designs("Bob").values())
    for design in designs[:2]:
        anns_browser.post("/avatar/quick/", {"face": design})
        assert User.objects.get().avatar == design
    assert anns_browser.post("/avatar/quick/", {"face": "nonsense"}).status_code == 400
    assert User.objects.get().avatar == designs[1]


def test_the_quick_choice_never_replaces_a_face_made_by_hand(anns_browser):
    anns_browser.post("/avatar/", FORM)
    assert "<avatar-designer" in anns_browser.get("/avatar/quick/").text
    assert anns_browser.post("/avatar/quick/", {"face": quick_designs("Ann")["Girl"]}).status_code == 400
    assert User.objects.get().avatar == DESIGN
