import io
import json
import os
import shlex
import subprocess
import sys
from typing import NamedTuple

import pytest
from typer.main import get_command

from sixone_functions.local.cli import build, terminal


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may find, or make, the ledger of whoever runs it."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    for name in "FORCE_COLOR", "TTY_COMPATIBLE", "NO_COLOR", "COLUMNS":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def command():
    return get_command(build())


class Sixone:
    """Runs a command line in this process."""

    def __init__(self, command, capsys, monkeypatch):
        self._command, self._capsys, self._monkeypatch = command, capsys, monkeypatch

    def run(self, line, typed=None):
        """With `typed`, somebody is at the terminal, and types those lines."""
        self._monkeypatch.setattr(terminal, "interactive", lambda: typed is not None)
        self._monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{answer}\n" for answer in typed or [])))
        with pytest.raises(SystemExit) as stopped:
            self._command(shlex.split(line), prog_name="sixone")
        return Ran(stopped.value.code, *self._capsys.readouterr())

    def __call__(self, line, typed=None):
        ran = self.run(line, typed)
        assert ran.code == 0, ran
        return ran.out

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def purses(self):
        return {row["player"]: row["purse"] for row in self.json("balances")["balances"]}

    def seq(self):
        return self.json("receipt")["seq"]


@pytest.fixture
def sixone(command, capsys, monkeypatch):
    return Sixone(command, capsys, monkeypatch)


@pytest.fixture
def table(sixone, party, tmp_path, monkeypatch):
    """The command line, on the database of `party`."""
    monkeypatch.setenv("SIXONE_DB", str(tmp_path / "ledger.db"))
    return sixone


@pytest.fixture
def spawn():
    """Starts the command in a process of its own."""
    started = []

    def start(line, environment=None, **options):
        arguments = [sys.executable, "-c", "from sixone_functions.local.cli import main; main()", *shlex.split(line)]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        started.append(subprocess.Popen(arguments, env=os.environ | (environment or {}), text=True, **streams))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
