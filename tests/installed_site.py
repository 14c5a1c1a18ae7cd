"""deploy/install.sh on a real Debian: `make test-install`. Most tests are one machine's life, in order."""

import re
import ssl
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from tests.support import manual
from tests.support import player as socket_client
from tests.support.accounts import PASSWORD
from tests.support.browser import CHROMIUMS
from tests.support.fresh_machine import ADDRESS, DOMAIN, HOSTS, Machine
from tests.support.player import Player
from tests.support.programs import ROOT, need, until

SITE = SimpleNamespace(url=f"https://{DOMAIN}", port=443)
INSTALL = "sh /root/swipe/deploy/install.sh"
COMMIT = "(cd /root/origin; git add -A; git -c user.name=T -c user.email=t@example.org commit -qm Next)"
# As Git for Windows would clone it.
CLONE = "git clone -qc core.autocrlf=true /root/origin /root/swipe"
RELEASE_2 = "e8a8d90"
ORACLES_RULES = """*filter
:INPUT ACCEPT [0:0]
-A INPUT -i lo -j ACCEPT
-A INPUT -m state --state RELATED,ESTABLISHED -j ACCEPT
-A INPUT -j REJECT --reject-with icmp-host-prohibited
COMMIT
"""
A_MIGRATION = """from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [("realtime", "%s")]
"""
STARTS = "systemctl show -P InvocationID swipe caddy coturn swipe-relay-443"


@contextmanager
def rented(folder):
    """Not booted yet. /root/origin is a repository of this checkout's files."""
    machine = Machine(folder)
    try:
        (origin := machine.root / "root/origin").mkdir()
        copy = f'git ls-files -zco --exclude-standard | xargs -0 cp --parents -t "{origin}"'
        subprocess.run(copy, shell=True, cwd=ROOT, check=True)
        commit = COMMIT.replace("/root/origin", ".")
        subprocess.run(f"git init -q && {commit}", shell=True, cwd=origin, check=True)
        yield machine
        print(machine.attempt("journalctl -n 80 -u 'swipe*' -u caddy -u coturn").stdout)
    finally:
        machine.remove()


@pytest.fixture
def another_machine(tmp_path):
    """Only one can run at a time, so its tests come first."""
    with rented(tmp_path) as machine:
        yield machine


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    with rented(tmp_path_factory.mktemp("machine")) as machine:
        machine.boot()
        machine.do(f"apt-get install -qq --no-install-recommends git iptables; {CLONE}; mkdir /etc/iptables")
        (machine.root / "etc/iptables/rules.v4").write_text(ORACLES_RULES)
        machine.do("iptables-restore /etc/iptables/rules.v4")
        yield machine


class Regular(Player):
    """One person, at one table, through every restart."""

    def __init__(self, machine):
        super().__init__(SITE, "SMITH", "Gran")
        self.machine, self.moves = machine, []

    def connect(self, server=None):
        trust = ssl.create_default_context(cafile=self.machine.root_certificate)
        trust.maximum_version = ssl.TLSVersion.TLSv1_2

        def connect_securely(address, **options):
            return connect(address.replace("ws://127.0.0.1:443", f"wss://{DOMAIN}"), ssl=trust, **options)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(socket_client, "connect", connect_securely)
            return super().connect(server)

    def plays_a_turn(self):
        until(lambda: is_up(self.machine), "the site")
        if self.join().state["phase"] == "lobby":
            assert not self.moves, "the game was lost"
            self.do("start")
        before = self.sees(lambda state: state["legal"])["move"]
        assert before >= max(self.moves, default=0)
        self.act()
        self.moves.append(self.state["move"])
        assert self.moves[-1] > before
        self.close()


@pytest.fixture(scope="module")
def gran(machine):
    return Regular(machine)


@contextmanager
def as_the_first_admin(link):
    with sync_playwright() as playwright:
        # WebRTC looks a name up with a dot at its end, which /etc/hosts does not match.
        flags = ["--no-proxy-server", f"--host-resolver-rules=MAP {DOMAIN}* {ADDRESS}"]
        browser = playwright.chromium.launch(executable_path=need(*CHROMIUMS), args=flags)
        page = browser.new_page(ignore_https_errors=True)
        page.goto(link)
        for name, value in {"username": "Gran", "email": "gran@example.org", "password1": PASSWORD}.items():
            page.fill(f"[name={name}]", value)
        page.wait_for_selector("form .primary:not([data-settling])").click()
        page.wait_for_url("**/admin/")
        yield page


def is_up(machine):
    return not machine.attempt(f"curl -f {SITE.url}/healthz").returncode


def refusal(machine, script):
    done = machine.attempt(script)
    assert done.returncode, done.stdout
    return done.stdout


def backups(machine, kind):
    return [path.name for path in sorted(machine.root.glob(f"var/lib/swipe/backups/*-{kind}-*.backup"))]


def test_the_guides_text_for_cloud_init_leads_from_its_link_to_a_first_game(another_machine):
    machine, guide = another_machine, ROOT / "docs/hosts/hosting.md"
    [text] = manual.blocks(guide, "yaml")
    [link] = re.findall(r"`(https://NAME\S+)`", guide.read_text())
    key = "OurSundayGameAtGransSinceNineteen87"
    for blank, value in {"REPOSITORY": "/root/origin", "NAME": DOMAIN, "KEY": key}.items():
        text, link = text.replace(blank, value), link.replace(blank, value)
    # As a browser sends a text box.
    machine.paste_into_cloud_init(text.replace("\n", "\r\n"))
    (hosts := machine.root / "etc/hosts").write_text(HOSTS.replace(DOMAIN, ""))
    machine.boot(wait=False)
    log = machine.root / "var/log/cloud-init-output.log"
    until(lambda: log.exists() and "has no address yet" in log.read_text(), "a first try", seconds=300)
    machine.start_authority()
    hosts.write_text(HOSTS)
    assert "status: done" in machine.attempt("cloud-init status --wait").stdout, log.read_text()

    assert Regular(machine).knock().next("state", "error")["why"]["code"] == "family_only"
    with as_the_first_admin(link) as page:
        page.get_by_role("link", name="Play Swipe").click()
        page.get_by_role("button", name="Play robots now").click()
        expect(page.locator("#hand [data-rank]").first).to_be_visible(timeout=60_000)


def test_a_site_of_release_2_upgrades_and_stays_open_and_loses_its_timer(another_machine):
    machine, gran = another_machine, Regular(another_machine)
    (released := machine.root / "root/released").mkdir()
    subprocess.run(f'git archive {RELEASE_2} | tar -xC "{released}"', shell=True, cwd=ROOT, check=True)
    # Only today's libraries were fetched.
    (released / "requirements.txt").write_text((ROOT / "requirements.txt").read_text())
    machine.boot()
    machine.start_authority()
    machine.do(f"sh /root/released/deploy/install.sh {DOMAIN}")
    gran.plays_a_turn()
    machine.do("sh /root/origin/deploy/install.sh")
    gran.plays_a_turn()
    Regular(machine).join().close()
    assert "PRIVATE" not in machine.do("cat /etc/swipe/*.env")
    assert "swipe" not in machine.do("systemctl list-timers --all")
    assert machine.do("ls /var/backups/swipe").endswith(".backup\n")
    assert backups(machine, "*")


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
    assert "A free name of your own" in said


def test_it_installs_as_a_family_only_site_under_its_own_user(machine, gran):
    machine.start_authority()
    print(said := machine.do(f"{INSTALL} https://Cards.example.org/"))
    assert f"{SITE.url}/accounts/first-admin/?key=" in said
    assert gran.knock().next("state", "error")["why"]["code"] == "family_only"
    gran.close()
    assert machine.do("stat -c %U /proc/$(systemctl show -P MainPID swipe)") == "swipe\n"


def test_running_it_again_restarts_nothing(machine):
    before = machine.do(f"{STARTS}; cat /etc/swipe/* /etc/iptables/*; iptables -S")
    machine.do(INSTALL)
    assert machine.do(f"{STARTS}; cat /etc/swipe/* /etc/iptables/*; iptables -S") == before


def test_site_check_passes_in_a_browser_and_the_relay_works_on_443_alone(machine, gran):
    with as_the_first_admin(re.search(r"https\S+", machine.do("swipe first_admin"))[0]) as page:

        def is_good(name):
            row = page.wait_for_selector(f"#check-{name}:not([data-verdict=trying])")
            assert row.get_attribute("data-verdict") == "good", row.inner_text()

        gran.cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        gran.plays_a_turn()
        with page.expect_download():
            page.get_by_role("button", name="Download a backup").click()
        with page.expect_navigation():
            page.get_by_role("button", name="I have it on another computer").click()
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
    assert re.findall(r"^\w+", machine.do("cat /etc/swipe/own.env"), re.MULTILINE) == [
        "SWIPE_PRIVATE",
        "EMAIL_URL",
    ]


def test_the_running_site_backs_itself_up_and_the_logs_command_mends_its_database(machine, gran):
    machine.do("rm -r /var/lib/swipe/backups")
    until(lambda: backups(machine, "daily"), "the backup", seconds=120)
    machine.do("systemctl stop swipe; truncate -s 50000 /var/lib/swipe/swipe.sqlite3; systemctl start swipe")
    said = until(lambda: machine.attempt("journalctl -u swipe -o cat | grep ' restore '").stdout, "advice")
    assert "The damaged database is kept" in machine.do(said.splitlines()[-1])
    gran.plays_a_turn()


def test_an_upgrade_keeps_the_game_and_a_broken_one_is_undone_with_its_migration(machine, gran):
    migrations = machine.root / "root/origin/realtime/migrations"
    before = backups(machine, "before-upgrade")
    (migrations / "9001_next.py").write_text(A_MIGRATION % max(migrations.glob("0*.py")).stem)
    machine.do(f"echo Next >>/root/origin/README.md; {COMMIT}; swipe-site upgrade")
    assert machine.do("tail -n 1 /opt/swipe/current/README.md") == "Next\n"
    assert len(backups(machine, "before-upgrade")) == len(before) + 1
    gran.plays_a_turn()
    (migrations / "9002_broken.py").write_text(A_MIGRATION % "9001_next")
    machine.do(f"echo 'raise SystemExit(3)' >>/root/origin/swipe_site/asgi.py; {COMMIT}")
    assert "the one before is running again" in refusal(machine, "swipe-site upgrade")
    gran.plays_a_turn()
    machine.do(f"sed -i '$d' /root/origin/swipe_site/asgi.py; {COMMIT}; swipe-site upgrade")


def test_it_comes_back_after_a_reboot(machine, gran):
    machine.shut_down()
    machine.boot()
    machine.do("iptables-restore /etc/iptables/rules.v4")
    until(
        lambda: machine.do("ss -Hlun 'sport = :443'") and machine.do("ss -Hlun 'sport = :3478'"), "the relays"
    )
    gran.plays_a_turn()


def test_every_command_in_the_manual_runs_and_removing_keeps_the_data_unless_asked(machine, gran):
    machine.do("touch /var/log/cloud-init-output.log")
    for command in sorted(manual.for_an_installed_site(), key=lambda command: "remove" in command):
        machine.do(f"cd /root/swipe; {command}")
    assert machine.do("ss -Hlntu") == ""
    assert machine.do("cat /etc/iptables/rules.v4") == ORACLES_RULES
    assert "Swipe" not in machine.do("iptables -S")
    machine.do(INSTALL)
    gran.plays_a_turn()
    machine.do("swipe-site remove --delete-data")
    assert machine.do("find /etc /opt /usr/local /var/lib /var/backups -name '*swipe*'") == ""
