"""deploy/install.sh on a real Debian: `make test-install`. The tests are one machine's life, in order."""

import re
import ssl
import subprocess
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from tests.support import player as socket_client
from tests.support.accounts import PASSWORD
from tests.support.browser import CHROMIUMS
from tests.support.fresh_machine import ADDRESS, DOMAIN, Machine
from tests.support.player import Player
from tests.support.programs import ROOT, need, until

SITE = SimpleNamespace(url=f"https://{DOMAIN}", port=443)
INSTALL = "sh /root/swipe/deploy/install.sh"
COMMIT = "(cd /root/origin; git add -A; git -c user.name=T -c user.email=t@example.org commit -qm Next)"
STARTS = "systemctl show -P InvocationID swipe caddy coturn swipe-relay-443"


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    machine = Machine(tmp_path_factory.mktemp("machine"))
    try:
        (origin := machine.root / "root/origin").mkdir()
        copy = f'git ls-files -zco --exclude-standard | xargs -0 cp --parents -t "{origin}"'
        subprocess.run(copy, shell=True, cwd=ROOT, check=True)
        machine.boot()
        # As Git for Windows would clone it.
        machine.do(
            f"git init -q /root/origin; {COMMIT}; git clone -qc core.autocrlf=true /root/origin /root/swipe"
        )
        yield machine
        print(machine.attempt("journalctl -n 80 -u 'swipe*' -u caddy -u coturn").stdout)
    finally:
        machine.remove()


@pytest.fixture(scope="module")
def plays_a_turn(machine):
    """One guest, at one table, through every restart."""

    def connect_securely(address, **options):
        trust = ssl.create_default_context(cafile=machine.root_certificate)
        trust.maximum_version = ssl.TLSVersion.TLSv1_2
        return connect(address.replace("ws://127.0.0.1:443", f"wss://{DOMAIN}"), ssl=trust, **options)

    gran, moves = Player(SITE, "SMITH", "Gran"), []

    def play():
        if gran.join().state["phase"] == "lobby":
            assert not moves, "the game was lost"
            gran.do("start")
        before = gran.sees(lambda state: state["legal"])["move"]
        assert before >= max(moves, default=0)
        gran.act()
        moves.append(gran.state["move"])
        assert moves[-1] > before
        gran.close()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket_client, "connect", connect_securely)
        yield play


def refusal(machine, script):
    done = machine.attempt(script)
    assert done.returncode, done.stdout
    return done.stdout


def test_a_wrong_name_or_a_taken_port_is_named_before_anything_is_installed(machine):
    others = "198.51.100.7 other.example.org\\n10.0.0.7 home.example.org"
    machine.do(f"printf '{others}\\n{ADDRESS} six.example.org\\n2001:db8::7 six.example.org\\n' >>/etc/hosts")
    for name, said in {
        "nowhere.example.org": f"give it one A record for {ADDRESS}",
        "other.example.org": f"points at 198.51.100.7, and this machine is {ADDRESS}",
        "home.example.org": "only its own network can reach",
        "'my cards'": "the site's name alone",
    }.items():
        assert said in refusal(machine, f"{INSTALL} {name}")
    machine.do("ip address add 2001:db8::5/64 dev eth0 nodad")
    assert "Delete that AAAA record" in refusal(machine, f"{INSTALL} six.example.org")
    machine.do("ip address delete 2001:db8::5/64 dev eth0")

    machine.do("systemd-run -q -u other systemd-socket-activate -l 80 true")
    until(lambda: machine.do("ss -Hlt 'sport = :80'"), "the other program")
    assert re.search(r"Port 80 .* in use .*disable --now other", refusal(machine, f"{INSTALL} {DOMAIN}"))
    machine.do("systemctl stop other; ! command -v caddy && test ! -e /opt/swipe")


def test_with_no_name_it_takes_a_free_one_and_a_missing_certificate_is_explained(machine):
    said = refusal(machine, f"CERTIFICATE_SECONDS=3 {INSTALL}")
    assert "203-0-113-5.sslip.io has no certificate" in said
    assert "let in TCP 80 and 443" in said


def test_it_installs_and_a_turn_is_played_over_https(machine, plays_a_turn):
    machine.start_authority()
    print(said := machine.do(f"{INSTALL} https://Cards.example.org/"))
    assert f"{SITE.url}/accounts/first-admin/?key=" in said
    plays_a_turn()
    assert machine.do("stat -c %U /proc/$(systemctl show -P MainPID swipe)") == "swipe\n"


def test_running_it_again_restarts_nothing(machine):
    before = machine.do(f"{STARTS}; cat /etc/swipe/*")
    machine.do(INSTALL)
    assert machine.do(f"{STARTS}; cat /etc/swipe/*") == before


def test_site_check_passes_in_a_browser_and_the_relay_works_on_443_alone(machine):
    link = re.search(r"https\S+", machine.do("swipe first_admin"))[0]
    with sync_playwright() as playwright:
        # WebRTC looks a name up with a dot at its end, which /etc/hosts does not match.
        flags = ["--no-proxy-server", f"--host-resolver-rules=MAP {DOMAIN}* {ADDRESS}"]
        browser = playwright.chromium.launch(executable_path=need(*CHROMIUMS), args=flags)
        page = browser.new_page(ignore_https_errors=True)

        def is_good(name):
            row = page.wait_for_selector(f"#check-{name}:not([data-verdict=trying])")
            assert row.get_attribute("data-verdict") == "good", row.inner_text()

        page.goto(link)
        for name, value in {"username": "Ann", "email": "ann@example.org", "password1": PASSWORD}.items():
            page.fill(f"[name={name}]", value)
        page.wait_for_selector("form .primary:not([data-settling])").click()
        for name in ("address", "sockets", "relay", "backup", "disk"):
            is_good(name)
        for url in (f"turn:{DOMAIN}:443", f"turn:{DOMAIN}:3478?transport=tcp"):
            machine.do(f"swipe-site set 'SWIPE_TURN_URLS={url}'")
            page.reload()
            assert url in page.locator("#ice").text_content()
            is_good("relay")


def test_a_setting_is_kept_as_typed_or_refused(machine):
    machine.do("""swipe-site set SWIPE_TURN_URLS= 'EMAIL_URL=smtp://ann:a$b"c\\d`e#f@127.0.0.1:587'""")
    show = "swipe shell -v 0 -c 'from django.conf import settings as s; print(s.EMAIL_HOST_PASSWORD)'"
    assert machine.do(show) == 'a$b"c\\d`e#f\n'
    assert "SWIPE_PRIVATE must be on or off" in refusal(machine, "swipe-site set SWIPE_PRIVATE=maybe")
    assert "as they were" in refusal(machine, "swipe-site set SWIPE_METRICS_PORT=443")
    assert re.findall(r"^\w+", machine.do("cat /etc/swipe/own.env"), re.MULTILINE) == ["EMAIL_URL"]


def test_backups_are_nightly_and_old_ones_go_and_one_restores(machine, plays_a_turn):
    assert "04:15" in machine.do("systemctl list-timers swipe-backup.timer")
    for name, days in {"swipe-old": 40, "swipe-0": 20}.items():
        machine.do(f"touch -d '{days} days ago' /var/backups/swipe/{name}.backup")
    machine.do("systemctl start swipe-backup")
    kept = machine.do("ls /var/backups/swipe").split()
    assert (kept[0], len(kept)) == ("swipe-0.backup", 3)
    assert "Restored" in machine.do(
        f"swipe restore - --replace </var/backups/swipe/{kept[-1]}; systemctl restart swipe"
    )
    until(lambda: not machine.attempt("curl -f 127.0.0.1:8000/healthz").returncode, "the restart")
    plays_a_turn()


def test_an_upgrade_keeps_the_game_and_a_broken_one_is_undone(machine, plays_a_turn):
    backups = len(machine.do("ls /var/backups/swipe").split())
    machine.do(f"echo Next >>/root/origin/README.md; {COMMIT}; swipe-site upgrade")
    assert machine.do("tail -n 1 /opt/swipe/current/README.md") == "Next\n"
    assert len(machine.do("ls /var/backups/swipe").split()) == backups + 1
    plays_a_turn()
    machine.do(f"echo 'raise SystemExit(3)' >>/root/origin/swipe_site/asgi.py; {COMMIT}")
    assert "the one before is running again" in refusal(machine, "swipe-site upgrade")
    plays_a_turn()
    machine.do(f"sed -i '$d' /root/origin/swipe_site/asgi.py; {COMMIT}; swipe-site upgrade")


def test_it_comes_back_after_a_reboot(machine, plays_a_turn):
    machine.shut_down()
    machine.boot()
    until(lambda: not machine.attempt(f"curl -f {SITE.url}/healthz").returncode, "the site")
    until(
        lambda: machine.do("ss -Hlun 'sport = :443'") and machine.do("ss -Hlun 'sport = :3478'"), "the relays"
    )
    plays_a_turn()


def test_removing_it_keeps_the_data_unless_asked(machine, plays_a_turn):
    machine.do("swipe-site remove")
    assert machine.do("ss -Hlntu") == ""
    machine.do(INSTALL)
    plays_a_turn()
    machine.do("swipe-site remove --delete-data")
    assert (
        machine.do("find /etc /opt /usr/local /var/lib /var/backups -name '*swipe*' ! -name 'stamp-*'") == ""
    )
