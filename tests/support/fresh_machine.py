"""A debootstrapped Debian, booted under systemd-nspawn, for tests/installed_site.py. It needs root.

`python -m tests.support.fresh_machine [SUITE] [pytest's options]` fetches the system, the packages and the
wheels, then runs those tests in a network with no way out. The machine starts as bare as a rented one.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from .programs import ROOT, need, until

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "swipe"
ADDRESS, OUTSIDE = "203.0.113.5", "203.0.113.1"
DOMAIN = "cards.example.org"
AUTHORITY = "acme-v02.api.letsencrypt.org"
"""Caddy's usual one. Here the name leads to an authority of the tests' own."""
HOSTS = f"127.0.0.1 localhost\n{ADDRESS} {DOMAIN} 203-0-113-5.sslip.io\n{OUTSIDE} {AUTHORITY}\n"
AUTHORITY_CONFIG = f"""{{
	admin off
	skip_install_trust
}}
{AUTHORITY} {{
	tls internal
	rewrite /directory /acme/local/directory
	acme_server
}}
"""
# It reads only the file that a test gives it, and leaves disks and the network alone.
CLOUD_INIT_CONFIG = """datasource_list: [NoCloud]
network: {config: disabled}
cloud_init_modules: []
cloud_config_modules: [runcmd]
cloud_final_modules: [package-update-upgrade-install, scripts-user]
"""


def run(*command, **options):
    return subprocess.run([str(part) for part in command], check=True, text=True, **options)


def fetch(suite):
    image = CACHE / f"cloud-{suite}"
    if not (image / ".fetched").exists():
        shutil.rmtree(image, ignore_errors=True)
        image.mkdir(parents=True)
        basics = "--include=systemd,systemd-sysv,dbus,ca-certificates,iproute2,sudo"
        run(need("debootstrap"), "--variant=minbase", basics, suite, image, stdout=subprocess.DEVNULL)
        run("chroot", image, "apt-get", "update", "-qq")
        run(
            "chroot",
            image,
            "apt-get",
            "install",
            "-qq",
            "--no-install-recommends",
            "cloud-init",
            stdout=subprocess.DEVNULL,
        )
        packages = ["caddy", "coturn", "curl", "iptables", "python3-venv", "--no-install-recommends"]
        run("chroot", image, "apt-get", "install", "-qq", "--download-only", *packages)
        # cloud-init takes what it recommends too.
        run("chroot", image, "apt-get", "install", "-qq", "--download-only", "git")
        (image / "etc/pip.conf").write_text("[global]\nno-index = true\nfind-links = /var/cache/wheels\n")
        (image / ".fetched").touch()
    python = next(image.glob("var/cache/apt/archives/python3-venv_*")).name.split("_")[1].rsplit(".", 1)[0]
    pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary", ":all:"]
    run(*pip, "--python-version", python, "-d", image / "var/cache/wheels", "-r", ROOT / "requirements.txt")
    # Only Debian 12's Python needs this one, and pip decides that by the Python that runs it.
    run(*pip, "-d", image / "var/cache/wheels", "async-timeout")
    return image


class Machine:
    def __init__(self, folder):
        self.folder, self.root = folder, folder / "root"
        run("cp", "-a", os.environ["FRESH_MACHINE"], self.root)
        for hosts in (folder / "hosts", self.root / "etc/hosts"):
            hosts.write_text(HOSTS)
        run("mount", "--bind", folder / "hosts", "/etc/hosts")
        run("ip", "link", "set", "lo", "up")
        # Nothing answers there, so any other name fails at once.
        (self.root / "etc/resolv.conf").write_text("nameserver 127.0.0.1\n")
        (self.root / "etc/cloud/cloud.cfg.d/99_tests.cfg").write_text(CLOUD_INIT_CONFIG)
        (self.root / "etc/cloud/cloud-init.disabled").touch()
        self.process = self.authority = None
        self.root_certificate = folder / "caddy/pki/authorities/local/root.crt"

    def paste_into_cloud_init(self, text):
        (seed := self.root / "var/lib/cloud/seed/nocloud").mkdir(parents=True)
        (seed / "meta-data").write_text("instance-id: rented\n")
        (seed / "user-data").write_text(text)
        (self.root / "etc/cloud/cloud-init.disabled").unlink()

    def start_authority(self):
        (self.folder / "Caddyfile").write_text(AUTHORITY_CONFIG)
        home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        with (self.folder / "authority.log").open("w") as log:
            self.authority = subprocess.Popen([need("caddy"), "run"], cwd=self.folder, env=home, stderr=log)
        until(self.root_certificate.exists, "the authority")
        shutil.copy(self.root_certificate, self.root / "usr/local/share/ca-certificates/")
        (self.root / "usr/local/share/ca-certificates/root.crt").chmod(0o644)
        self.do("update-ca-certificates")

    def boot(self, *, wait=True):
        command = [need("systemd-nspawn"), "--boot", "--quiet", "--register=no", "--keep-unit"]
        command += [
            "--resolv-conf=off",
            # Unread, the console would fill up and block systemd.
            "--console=read-only",
            "--network-veth-extra=near:eth0",
            "-D",
            self.root,
        ]
        with (self.folder / "console.log").open("a") as log:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        self.init = until(self._init, "the machine to boot")
        run("ip", "-batch", "-", input=_wiring("near", OUTSIDE, ADDRESS))
        run("nsenter", "-t", self.init, "-n", "ip", "-batch", "-", input=_wiring("eth0", ADDRESS, OUTSIDE))
        if wait:
            ready = ("running\n", "degraded\n")
            until(lambda: self.attempt("systemctl is-system-running").stdout in ready, "systemd")

    def _init(self):
        assert self.process.poll() is None
        children = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children").read_text().split()
        return next((pid for pid in children if Path(f"/proc/{pid}/comm").read_text() == "systemd\n"), None)

    def attempt(self, script):
        environment = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "HOME": "/root"}
        command = [need("nsenter"), "-t", self.init, "--all", "sh", "-ec", script]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(command, env=environment, text=True, **pipes)

    def do(self, script):
        done = self.attempt(script)
        assert done.returncode == 0, done.stdout
        return done.stdout

    def shut_down(self):
        if self.process:
            self.process.terminate()
            self.process.wait(120)
            subprocess.run(["ip", "link", "delete", "near"], stderr=subprocess.DEVNULL)

    def remove(self):
        self.shut_down()
        if self.authority:
            self.authority.kill()
            self.authority.wait()
        shutil.rmtree(self.root)


def _wiring(link, own, other):
    return f"address add {own}/24 dev {link}\nlink set {link} up\nroute add default via {other}\n"


if __name__ == "__main__":
    options = sys.argv[1:]
    suite = options.pop(0) if options and not options[0].startswith("-") else "trixie"
    os.environ["FRESH_MACHINE"] = str(fetch(suite))
    tests = [sys.executable, "-m", "pytest", "-x", "-v", "--timeout=900", "tests/installed_site.py", *options]
    os.execvp("unshare", ["unshare", "--net", "--mount", *tests])
