import pytest

from accounts import export
from social.feedback.forms import LONGEST_TEXT
from social.feedback.models import Feedback

pytestmark = pytest.mark.django_db
LIST = "/admin/feedback/feedback/"


def send(client, text="More cats", **fields):
    form = {"kind": "bug", "text": text, "screen": "360x640 at 3x"} | fields
    return client.post("/feedback/?table=abc-d", form, headers={"User-Agent": "Phone/1"}, follow=True)


def test_details_are_stored_only_when_ticked(client):
    assert 'name="details" checked' in client.get("/feedback/").text
    assert "Thank you" in send(client, details="on").text
    send(client)
    assert list(Feedback.objects.order_by("pk").values_list("browser", "screen", "table_code", "user")) == [
        ("Phone/1", "360x640 at 3x", "ABCD", None),
        ("", "", "", None),
    ]


def test_a_refused_send_says_why_and_keeps_the_text(client):
    assert "Up to 4,000 characters" in client.get("/feedback/").text
    for text, fields, reason in [
        (" ", {}, "Write a few words"),
        ("é" * (LONGEST_TEXT + 1), {}, "4,001 characters"),
        ("Cats", {"email": "me@"}, "does not look like an email"),
        ("Cats", {"kind": "rant"}, "Choose a suggestion or a bug"),
        ("Cats\0", {}, "Null characters"),
    ]:
        page = send(client, text, **fields).text
        assert reason in page
        assert f"{text}</textarea>" in page
    assert not Feedback.objects.exists()
    send(client, "a\r\n" * (LONGEST_TEXT // 2 - 1) + "ab")
    assert len(Feedback.objects.get().text) == LONGEST_TEXT


def test_feedback_is_rationed_and_a_repeat_is_stored_once(client):
    answers = [send(client, f"Idea {min(number, 7)}") for number in range(11)]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429]
    assert "Idea 7</textarea>" in answers[-1].text
    assert Feedback.objects.count() == 8


def test_it_is_in_the_download_and_goes_with_the_account(signed_in):
    ann = signed_in("Ann")
    assert "example.org" not in ann.get("/feedback/").text
    send(ann, email="reply@example.org")
    Feedback.objects.get().replies.create(text="Soon")
    [sent] = export.everything_about(ann.user)["feedback"]
    assert (sent["text"], sent["replies"][0]["text"]) == ("More cats", "Soon")
    ann.user.delete()
    assert not Feedback.objects.exists()


def test_a_moderator_searches_filters_notes_and_marks_spam(client, moderator):
    for text in ("Buy <b>pills</b>", "Buy gold", "The pile vanished"):
        send(client, text, kind="bug" if "pile" in text else "suggestion")

    def found(query):
        return list(moderator.get(f"{LIST}?{query}").context["cl"].result_list)

    spam = found("q=buy")
    moderator.post(LIST, {"action": "mark_spam", "_selected_action": [sent.pk for sent in spam]})
    assert (len(spam), found("status__exact=spam")) == (2, spam)
    assert "<b>pills" not in moderator.get(LIST).text + moderator.get(f"{LIST}{spam[1].pk}/change/").text

    [bug] = found("kind__exact=bug")
    moderator.post(
        f"{LIST}{bug.pk}/change/", {"status": "in_progress", "notes": "Seen on Safari", "text": "x"}
    )
    assert [(sent.status, sent.text) for sent in found("q=safari")] == [("in_progress", "The pile vanished")]
    assert moderator.get(f"{LIST}{bug.pk}/reply/").status_code == 404
    assert moderator.get(f"{LIST}?user__password__startswith=m").status_code == 400


def test_feedback_is_found_by_a_table_code_as_people_type_it(client, moderator):
    send(client, details="on")
    send(client, "No table")
    assert [sent.text for sent in moderator.get(LIST, {"q": "ab-cd"}).context["cl"].result_list] == [
        "More cats"
    ]
