"""Posts a campaign's narration to a Discord channel as it happens.

Set SIXONE_URL, SIXONE_CAMPAIGN, SIXONE_KEY (a reader's key is enough) and DISCORD_WEBHOOK, then run this file.
The last entry posted is kept in CAMPAIGN.posted, so a restart goes on from there. Without it, the feed starts now.
"""

import json
import os
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import httpx

from sixone_functions.client import Client, LedgerError

SETTINGS = ("SIXONE_URL", "SIXONE_CAMPAIGN", "SIXONE_KEY", "DISCORD_WEBHOOK")
MAX_MESSAGE = 2000
MAX_LINE = MAX_MESSAGE // 2  # escaping can double a line, and so can counting an emoji as two
SUPPRESS_EMBEDS = 4
HEADERS = {"User-Agent": "DiscordBot (sixone, 1.0)"}  # Discord may block a request without one of this form.


def messages(narration: list[str]) -> Iterator[str]:
    """Names and memos are players' text, so all punctuation is escaped, and a line break in them becomes a space."""
    message = ""
    for line in (" ".join(line.split()) for line in narration):
        for start in range(0, len(line), MAX_LINE):
            piece = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", line[start : start + MAX_LINE])
            longer = f"{message}\n{piece}" if message else piece
            if len(longer.encode("utf-16-le")) > 2 * MAX_MESSAGE:
                yield message
                longer = piece
            message = longer
    if message:
        yield message


def post(discord: httpx.Client, webhook: httpx.URL, message: str) -> None:
    """Returns once Discord has the message, and is ready for the next."""
    body = {"content": message, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    pause = 1.0
    while True:
        try:
            answer = discord.post(webhook.copy_set_param("wait", "true"), json=body)
        except httpx.TransportError as error:
            trouble = type(error).__name__
        else:
            if answer.is_success:
                if answer.headers.get("X-RateLimit-Remaining") == "0":
                    time.sleep(float(answer.headers["X-RateLimit-Reset-After"]))
                return
            if answer.status_code == 429:
                time.sleep(float(answer.headers.get("Retry-After", 60)))
                continue
            if not answer.is_server_error:  # Discord restricts those who keep calling a deleted webhook
                sys.exit(f"Discord answered {answer.status_code}: {answer.text[:200]!r}. Check DISCORD_WEBHOOK.")
            trouble = str(answer.status_code)
        print(f"Discord failed ({trouble}). Trying again in {pause:.0f} s.", file=sys.stderr)
        time.sleep(pause)
        pause = min(pause * 2, 60)


def latest_entry(ledger: Client) -> int:
    """The feed may be started before the ledger is."""
    while True:
        try:
            return ledger.overview()["seq"]
        except LedgerError as error:
            if error.code not in ("unreachable", "unavailable", "too_fast"):
                raise
            print(f"{error} Trying again.", file=sys.stderr)
            time.sleep(5)


def last_posted(bookmark: Path, ledger: Client) -> int:
    latest = latest_entry(ledger)
    if not bookmark.exists():
        remember(bookmark, latest)
    try:
        return range(latest + 1).index(json.loads(bookmark.read_bytes()))
    except ValueError:
        sys.exit(f"{bookmark} must hold an entry's number, from 0 to {latest}. Delete it to start from now.")


def remember(bookmark: Path, seq: int) -> None:
    draft = bookmark.with_suffix(".draft")
    draft.write_text(str(seq))
    draft.replace(bookmark)  # in one step, so that a crash leaves no half-written file


def main() -> None:
    if missing := [name for name in SETTINGS if not os.environ.get(name)]:
        sys.exit(f"Set {', '.join(missing)}.")
    url, campaign, key, webhook = (os.environ[name].strip() for name in SETTINGS)
    if not webhook.startswith(("https://", "http://")):
        sys.exit("DISCORD_WEBHOOK must be the webhook's whole URL.")
    bookmark = Path(f"{campaign}.posted")
    with Client(url, key, campaign) as ledger, httpx.Client(headers=HEADERS, timeout=30) as discord:
        for entry in ledger.follow(last_posted(bookmark, ledger)):
            for message in messages(entry["narration"]):
                post(discord, httpx.URL(webhook), message)
            remember(bookmark, entry["seq"])


if __name__ == "__main__":
    try:
        main()
    except LedgerError as error:
        sys.exit(error.detail)
    except KeyboardInterrupt:
        sys.exit(130)
