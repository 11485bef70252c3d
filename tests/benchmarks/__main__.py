"""Run the benchmarks, or those that are named, and print medians and ratios."""

import argparse
import os
import platform
import sqlite3
import tempfile
from pathlib import Path

from tests.benchmarks import audit, club, cold_start, device, dynamodb, economy, growth, million, peer, reports, tricks
from tests.harness import FAKE_AWS

BENCHMARKS = {
    "commands": peer.commands,
    "replay": peer.replay,
    "audit": audit.run,
    "growth": growth.speed,
    "undos": growth.undos,
    "economy": economy.run,
    "memory": growth.memory,
    "reports": reports.run,
    "club": club.run,
    "device": device.run,
    "cold-start": cold_start.run,
    "tricks": tricks.run,
    "write-units": dynamodb.write_units,
    "neighbours": dynamodb.neighbours,
}
ON_REQUEST = {"million": million.run}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known := BENCHMARKS | ON_REQUEST))
    names = list(dict.fromkeys(parser.parse_args().names or BENCHMARKS))
    if unknown := set(names) - set(known):
        parser.error(f"there is no benchmark {unknown.pop()}")
    os.environ.update(FAKE_AWS)
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores")
    # Not the system's temporary folder, which can be in memory, where a sync costs nothing.
    Path("build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir="build") as folder:
        for name in names:
            print(f"\n{name}: {known[name].__doc__}", flush=True)
            known[name](Path(folder))
