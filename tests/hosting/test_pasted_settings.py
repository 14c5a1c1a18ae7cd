"""Settings as people paste them: read as they were meant, or refused in one line that names the variable."""

import os
import ssl
import subprocess
import sys

import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail

from game.ice import ice_message
from realtime.cache import ForgivingRedisCache
from tests.support.mailbox import Mailbox
from tests.support.programs import ROOT
from tests.support.server import Server

HARD = "p@ss#w/o?r:d,;[1] 100%"


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtps://ann:pw@mail.example.org:465", 465, "tls"),
        ("smtp://ann:pw@mail.example.org:465", 465, "tls"),
        ("smtp+tls://ann:pw@mail.example.org:465", 465, "tls"),
        ("smtp+ssl://ann:pw@mail.example.org", 465, "tls"),
        ("smtp://ann:pw@mail.example.org/?ssl=True", 465, "tls"),
        ("smtp://ann:pw@mail.example.org:587", 587, "starttls"),
        ("smtps://ann:pw@mail.example.org:587", 587, "starttls"),
        ("smtps://ann:pw@mail.example.org", 587, "starttls"),
        ("smtp+ssl://ann:pw@mail.example.org:2525", 2525, "starttls"),
        ("EMAIL_URL='SMTP://ann:pw@Mail.Example.org:587/'\r", 587, "starttls"),
        ("smtp://mail.example.org:587?EMAIL_USE_TLS=1", 587, "starttls"),
        ("smtp://mail.example.org", 25, "none"),
        ("smtp+plain://ann:pw@mail.example.org", 25, "none"),
    ],
)
def test_a_mail_url_gets_the_encryption_that_its_port_speaks(read, url, port, encryption):
    found = read(EMAIL_URL=url)
    assert ("mail.example.org", port) == (found.EMAIL_HOST, found.EMAIL_PORT)
    assert (encryption == "tls", encryption == "starttls") == (found.EMAIL_USE_SSL, found.EMAIL_USE_TLS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(HARD, HARD), ("a#b", "a#b"), ("12/ab", "12/ab"), ("a+b=", "a+b="), ("a%40b", "a@b"), ("%ab", "%ab")],
)
def test_a_password_needs_no_encoding_in_any_url(read, typed, meant):
    found = read(
        EMAIL_URL=f"smtp://ann+cards@example.org:{typed}@mail.example.org:587",
        DATABASE_URL=f"postgres://swipe:{typed}@db.example.org:5433/cards?application_name=a@b",
    )
    assert ("ann+cards@example.org", meant) == (found.EMAIL_HOST_USER, found.EMAIL_HOST_PASSWORD)
    database = found.DATABASES["default"]
    place = [database[part] for part in ("PASSWORD", "HOST", "PORT", "NAME")]
    assert place == [meant, "db.example.org", 5433, "cards"]
    assert database["OPTIONS"]["application_name"] == "a@b"


def test_a_real_redis_takes_a_password_with_a_comma(read, redis):
    import redis as client

    client.Redis(port=redis.port).config_set("requirepass", HARD)
    found = read(REDIS_URL=f"redis://:{HARD}@127.0.0.1:{redis.port}/0")
    ForgivingRedisCache(found.CACHES["default"]["LOCATION"], {}).set("seen", 7)
    assert client.Redis.from_url(found.REDIS_URL).get(":1:seen") == b"7"


@pytest.mark.parametrize(
    ("login", "sender"),
    [
        ("ann@example.com", "ann@example.com"),
        ("8a1b2c001@smtp-brevo.com", "swipe@cards.example.org"),
        ("apikey", "swipe@cards.example.org"),
    ],
)
def test_a_relays_login_is_not_the_sender(read, login, sender):
    found = read(EMAIL_URL=f"smtp://{login}:pw@mail.example.org:587", SWIPE_URL="https://cards.example.org")
    assert f"Swipe <{sender}>" == found.DEFAULT_FROM_EMAIL


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("SWIPE_URL", '"HTTPS://Cards.Example.org:443/"', "https://cards.example.org"),
        ("SWIPE_URL", "https://müller.example", "https://xn--mller-kva.example"),
        ("SWIPE_URL", "http://[fd00::1]:8000", "http://[fd00::1]:8000"),
        ("SWIPE_PRIVATE", "True", True),
        ("SWIPE_RELAY_ONLY", "1", True),
        ("SWIPE_RATE_LIMITS", "“off”", False),
        ("SWIPE_PROXY_COUNT", "'1'", 1),
        (
            "SWIPE_STUN_URLS",
            "stun.example.org:3478, stun://b.example",
            ["stun:stun.example.org:3478", "stun:b.example"],
        ),
        ("SWIPE_TURN_URLS", '["turn:a.example", "turns:[fd00::1]"]', ["turn:a.example", "turns:[fd00::1]"]),
        ("REDIS_URL", "redis-cli -u redis://default:a,b@cache:6379", "redis://default:a%2Cb@cache:6379"),
        ("REDIS_URL", "unix:///run/redis.sock?db=1", "unix:///run/redis.sock?db=1"),
        ("SECRET_KEY", "'as it is'", "'as it is'"),
    ],
)
def test_a_value_is_read_as_it_was_meant(read, name, typed, meant):
    assert getattr(read(**{name: typed}), name) == meant


@pytest.mark.parametrize(
    "url",
    [
        "psql 'postgresql://a:b@db/cards?sslmode=require'",
        "postgresql+psycopg://a:b@db/cards",
        "postgres:///cards",
    ],
)
def test_a_database_url_may_come_as_its_provider_shows_it(read, url):
    database = read(DATABASE_URL=url).DATABASES["default"]
    assert (database["ENGINE"], database["NAME"]) == ("django.db.backends.postgresql", "cards")


REFUSED = {
    "EMAIL_URL": [
        *("mail.example.org", "smtp://", "https://ann:hunter2@mail", "smtp://ann:hunter2@mail:port"),
        *("smtp://ann:hunter2", "smtp://ann@mail", "smtp://mail?colour=red", "smtp://ann:hunter2é@mail"),
    ],
    "DATABASE_URL": [
        *(
            "cards",
            "mysql://a:hunter2@db/cards",
            "postgres://a:hunter2@db",
            "postgres://a:hunter2@db:x/cards",
        ),
        "postgres://a:hunter2@db/cards?pgbouncer=true",
    ],
    "REDIS_URL": ["cache:6379", "https://cache", "redis://:hunter2@cache/one", "redis://cache?colour=red"],
    "SWIPE_URL": [
        *("cards.example.org", "https://cards.example.org/t/ABC/", "https://cards.example.org:x"),
        *("https://cards.example.org?a=1", "https://cards example.org", "https//cards", "https://[cards"),
    ],
    "SWIPE_EMAIL_FROM": ["Swipe"],
    "SWIPE_OIDC_URL": ["euchre.example.org"],
    "SWIPE_PRIVATE": ["family"],
    "SWIPE_PROXY_COUNT": ["yes", "-1"],
    "SWIPE_TURN_USERNAME": ["ann"],
    "SWIPE_DATA_DIR": [f"{os.devnull}/swipe"],
}


@pytest.mark.parametrize(("name", "value"), [(name, value) for name in REFUSED for value in REFUSED[name]])
def test_what_cannot_be_read_is_refused_by_name_and_shows_no_password(read, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read(**{name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("arguments", "name", "value"),
    [
        (["manage.py", "serve"], "SWIPE_URL", "cards.example.org"),
        (["manage.py", "serve"], "PORT", "eighty"),
        (["manage.py", "serve"], "SWIPE_TURN_URLS", "https://relay.example.org"),
        (["-c", "import swipe_site.asgi"], "REDIS_URL", "cache"),
    ],
)
def test_a_refusal_is_one_line(tmp_path, arguments, name, value):
    environment = Server(tmp_path, **{name: value}).environment
    done = subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert name in line


def test_the_port_comes_from_the_environment_and_a_misspelt_name_is_pointed_out(new_data_dir):
    server = Server(new_data_dir(), SWIPE_PRIVAT="on")
    with server.log_path.open("w") as log:
        environment = server.environment | {"PORT": str(server.port)}
        command = [sys.executable, "manage.py", "serve"]
        server.process = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=log, stderr=log)
    try:
        assert (
            "SWIPE_PRIVAT is not a setting, and is ignored. Did you mean SWIPE_PRIVATE?" in server.wait().log
        )
    finally:
        server.kill()


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS", "ignore:Session.login_data")
@pytest.mark.parametrize(
    ("scheme", "offered", "arrives"),
    [
        ("smtps", "tls", True),
        ("smtps", "starttls", True),
        ("smtp", "starttls", True),
        ("smtp", "", False),
        ("smtps", "", False),
    ],
)
def test_a_password_reaches_a_real_mail_server_only_over_tls(
    read, settings, monkeypatch, tmp_path, scheme, offered, arrives
):
    authority, context, logins = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))

    def authenticator(server, session, envelope, mechanism, given):
        logins.append((given.password.decode(), bool(server.transport.get_extra_info("ssl_object"))))
        return AuthResult(success=True)

    options = {"tls": {"ssl_context": context}, "starttls": {"tls_context": context}, "": {}}[offered]
    with Mailbox(authenticator=authenticator, auth_require_tls=False, **options) as mailbox:
        found = read(EMAIL_URL=f"{scheme}://ann:{HARD}@127.0.0.1:{mailbox.port}")
        for name in [name for name in dir(found) if name.startswith("EMAIL_")]:
            setattr(settings, name, getattr(found, name))
        try:
            send_mail("Hello", "Hello", "ann@example.org", ["bob@example.org"])
        except OSError as error:
            logins.append(type(error).__name__)
    assert logins == ([(HARD, True)] if arrives else ["SMTPNotSupportedError"])
    assert len(mailbox.mails) == arrives


def test_a_rented_relays_login_is_handed_out_in_place_of_a_signed_one(settings):
    settings.SWIPE_TURN_URLS, settings.SWIPE_TURN_SECRET = ["turns:relay.example.org:443"], "unused"
    settings.SWIPE_TURN_USERNAME, settings.SWIPE_TURN_PASSWORD = "ann", "fixed"
    message = ice_message("k3f9", 0)
    assert [(s.username, s.credential) for s in message.servers] == [("ann", "fixed")]
    assert message.renew_in is None
