"""An installed Six and One, today's or a release's, which is reached only as its users reach it."""

import fcntl
import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import httpx

RELEASES = ["7e62625", "9431b82"]  # What these stored must open. The oldest comes first.
DOCUMENTED = "9431b82"  # What its user docs show must work.

ROOT = Path(__file__).parents[2]
ADMIN_KEY = "the-admin-key-of-the-release-tests"


class Broken(AssertionError):
    """A command or a script failed."""


@dataclass(frozen=True)
class Program:
    bin: Path
    source: Path
    folder: Path  # where it runs, and its home
    settings: dict = field(default_factory=dict)

    def using(self, **settings):
        return replace(self, settings=self.settings | settings)

    def sixone(self, line):
        return self._run("sixone", *shlex.split(line))

    def json(self, line):
        return json.loads(self.sixone(f"{line} --json"))

    def python(self, *arguments):
        return self._run("python", "-P", *arguments)

    @contextmanager
    def serving(self, db):
        """Yields the server's address, and a client that holds the admin key."""
        command = [self.bin / "sixone", "serve", "--db", db, "--port", "0"]
        options = self.using(SIXONE_ADMIN_KEY=ADMIN_KEY)._options()
        with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as server:
            try:
                found = next(filter(None, (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)), 0)
                if not found:
                    raise Broken("`sixone serve` stopped without printing its address.")
                key = {"Authorization": f"Bearer {ADMIN_KEY}"}
                with httpx.Client(base_url=found[0], headers=key, trust_env=False, timeout=60) as http:
                    yield found[0], http
            finally:
                server.terminate()

    def _run(self, name, *arguments):
        done = subprocess.run(
            [self.bin / name, *arguments], input="", capture_output=True, timeout=120, **self._options()
        )
        if done.returncode:
            raise Broken(f"`{name} {shlex.join(arguments)}` exited with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def _options(self):
        """Nothing is inherited that could lead to a real ledger, a proxy or an AWS account."""
        plain = {"PATH": os.defpath, "HOME": str(self.folder), "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
        plain |= {"AWS_EC2_METADATA_DISABLED": "true", "AWS_DEFAULT_REGION": "us-east-1"}
        return {"cwd": self.folder, "env": plain | self.settings, "encoding": "utf-8"}


def today(folder):
    return Program(Path(sys.executable).parent, ROOT, folder)


def released(commit, folder):
    """The commit is installed once, with its own pins, into an environment that `make clean` removes."""
    venv = ROOT / f".venv-release-{commit}"
    source = venv / "source"
    source.mkdir(parents=True, exist_ok=True)
    with (venv / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # the tests run in several processes
        if not (venv / "installed").exists():
            archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE)
            assert archive.returncode == 0, f"This needs a clone whose history holds {commit}: `git fetch --unshallow`."
            subprocess.run(["tar", "-x"], input=archive.stdout, cwd=source, check=True)
            subprocess.run([sys.executable, "-m", "venv", venv], check=True)
            pip = [venv / "bin/python", "-m", "pip", "install", "-qq", "--disable-pip-version-check", "--no-deps"]
            subprocess.run([*pip, "-r", "requirements/run.txt", "."], cwd=source, check=True)
            (venv / "installed").touch()
    return Program(venv / "bin", source, folder)
