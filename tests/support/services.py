"""A PostgreSQL and a Redis of the tests' own."""

import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from .programs import IS_ROOT, free_port, is_listening, need, until


class Postgres:
    def __init__(self, *, durable=False, copy_of=None):
        """`copy_of` is the data folder of one that has stopped."""
        self.pg_ctl = need("pg_ctl")
        self.port = free_port()
        self.durable = durable
        self.folder = Path(tempfile.mkdtemp(prefix="swipe-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if IS_ROOT else None
        if copy_of:
            shutil.copytree(copy_of, self.folder / "data")
        for path in [self.folder, *self.folder.rglob("*")] if self.user else []:
            shutil.chown(path, self.user)
        if not copy_of:
            options = "--username=swipe --auth=trust --encoding=UTF8 --locale=C.UTF-8 --no-sync"
            self._control("init", "-o", options)
        self.start()

    def _control(self, *arguments, check=True):
        command = [self.pg_ctl, "-s", "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=check, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}" + ("" if self.durable else " -F")
        self._control("start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self._control("stop", "-w", "-m", "immediate", check=False)

    def save_as(self, folder):
        self._control("stop", "-w")
        shutil.copytree(self.folder / "data", folder)

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def url(self, name):
        return f"postgresql://swipe@127.0.0.1:{self.port}/{name}"

    def new_database(self, template="template1", name=None):
        name = name or f"swipe_{uuid.uuid4().hex[:8]}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)


class Redis:
    def __init__(self):
        self.program = need("redis-server", "valkey-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        """Always empty."""
        command = [self.program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        until(lambda: is_listening(self.port), "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()
