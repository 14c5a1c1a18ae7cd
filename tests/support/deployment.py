"""deploy/ without Docker: its environment, and its Caddyfile on a real Caddy on loopback."""

import os
import re
import shutil
import ssl
import subprocess

import yaml

from .programs import ROOT, free_port, is_listening, need, until

DEPLOY = ROOT / "deploy"
PUBLIC_IP, LOCAL_IP = "203.0.113.5", "10.77.0.1"


def copy_of_deploy(folder):
    """Without the files of a site that may really be running from this checkout."""
    own = shutil.ignore_patterns(".env", ".started", "backups", "*.override.yaml")
    return shutil.copytree(DEPLOY, folder / "deploy", ignore=own)


def run_setup(deploy, *arguments, **variables):
    environment = os.environ | {"PUBLIC_IP": PUBLIC_IP, "LOCAL_IP": LOCAL_IP} | variables
    command = [deploy / "setup.sh", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def services(folder, domain):
    """compose.yaml's services after setup.sh, with variables filled in as Compose would."""
    deploy = copy_of_deploy(folder)
    run_setup(deploy, domain).check_returncode()
    values = dict(re.findall(r"^(\w+)='?([^'\n]*)", (deploy / ".env").read_text(), re.MULTILINE))
    text = re.sub(r"\$\{(\w+)[^}]*\}", lambda found: values[found[1]], (deploy / "compose.yaml").read_text())
    found = yaml.safe_load(text)["services"]
    for service in found.values():
        if "env_file" in service:
            service["environment"] = values | service["environment"]
    return found


class Caddy:
    """Only its ports and its certificate authority differ from a real site's."""

    def __init__(self, folder, config=None):
        """`config` takes the place of deploy/'s site, for a proxy that is set up some other way."""
        self.program = need("caddy")
        self.folder = shutil.copytree(DEPLOY / "caddy", folder / "caddy")
        self.port, self.http_port = free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        self.root_certificate = self.folder / "caddy/pki/authorities/local/root.crt"
        self.process = None
        local = [
            *("local_certs", "skip_install_trust", "default_bind 127.0.0.1"),
            *(f"http_port {self.http_port}", f"https_port {self.port}"),
        ]
        file = self.folder / "Caddyfile"
        if config:
            file.write_text(file.read_text().partition("{$DOMAIN}")[0] + config)
        file.write_text(file.read_text().replace("{\n", "\n\t".join(["{", *local]) + "\n", 1))

    def start(self, servers, domain="localhost"):
        variables = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        variables |= {"DOMAIN": domain, "APPS": " ".join(f"127.0.0.1:{s.port}" for s in servers)}
        with (self.folder / "log").open("a") as log:
            command = [self.program, "run", "--config", "Caddyfile"]
            self.process = subprocess.Popen(command, cwd=self.folder, env=variables, stdout=log, stderr=log)
        until(self._is_ready, "Caddy")
        self.trust = ssl.create_default_context(cafile=self.root_certificate)
        # The threaded socket client now and then hangs when TLS 1.3's tickets arrive during its first write.
        self.trust.maximum_version = ssl.TLSVersion.TLSv1_2
        return self

    def _is_ready(self):
        assert self.process.poll() is None, self.log
        return "certificate obtained successfully" in self.log and is_listening(self.port)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
