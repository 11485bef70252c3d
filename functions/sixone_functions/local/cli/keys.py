"""Listing and revoking keys, unused invitations and the GM's own devices."""

import re
from datetime import datetime
from typing import Annotated

from typer import Argument, Option

from sixone_domain.books.ids import matches, name_key
from sixone_domain.core.refusal import Refusal
from sixone_functions.client_types import Json, Keys, Written
from sixone_functions.local.cli import terminal, typed
from sixone_functions.local.cli.asking import confirm
from sixone_functions.local.cli.session import Columns, Session, names_of


def keys(session: Session) -> None:
    listed = session.ledger.keys()
    if session.as_json:
        terminal.emit(listed)
        return
    _show_access(session, listed)
    terminal.say(f"The admin key also works. {listed['admin']['note']} `sixone devices` lists them. To replace it:")
    for way in listed["admin"]["replacing"]:
        terminal.say(f"  {way}")


def devices(session: Session) -> None:
    columns: Columns = {
        "Device": lambda row: row["id"],
        "Signed in": lambda row: _local_time(row["signed_in"]),
        "Calls itself": lambda row: row["name"],
    }
    empty = "No device is signed in to the whole server. `sixone sign-in` makes a link for one."
    session.show({"devices": session.client().devices()}, "devices", columns, empty)


def revoke(
    session: Session,
    key_id: Annotated[
        str, Argument(help="An id, such as k2, i1 or device-1. Or a player or a label, for all their keys.")
    ],
    yes: Annotated[bool, Option("--yes", "-y", help="Also revoke keys that the player shares with others.")] = False,
) -> None:
    if re.fullmatch(r"device-\d+", wanted := key_id.strip().lower()):
        answer = session.client().revoke_device(wanted)
        if session.as_json:
            terminal.emit(answer)
        session.say(f"{wanted} is signed out.")
        return
    working = _working(session.ledger.keys())
    if re.fullmatch(r"[ki]\d+|admin", wanted):
        session.tell(_end(session, wanted))
        revoked = [key for key in working if key["id"] == wanted]
    else:
        revoked = _held_by(session, key_id, working, yes=yes)
        entries = [_end(session, key["id"]) for key in revoked]
        if session.as_json:
            terminal.emit({"revoked": entries})
        else:
            for entry in entries:
                terminal.narrate(entry)
    if any(key["role"] == "gm" for key in revoked):
        session.say("The admin key still has a GM's rights. `sixone keys` says how to replace it.")


def review_access(session: Session, listed: Keys, *, asking: bool) -> None:
    """Show what opens a restored campaign, and offer to revoke any of it."""
    ids = [key["id"] for key in _working(listed)] + (["discord"] if listed["discord"] else [])
    terminal.say("These keys work now:" if ids else "No key works now, apart from the admin key.", "bold")
    if ids:
        _show_access(session, listed)
    if ids and not asking:
        terminal.say("`sixone revoke ID` shuts one out.")
    for key_id in _chosen(ids) if ids and asking else ():
        session.tell(_end(session, key_id))


def _chosen(ids: list[str]) -> list[str]:
    while True:
        words = terminal.prompt("Revoke any? Type their ids or `all`, or press Enter to keep them:")
        chosen = list(dict.fromkeys(words.lower().replace(",", " ").split()))
        if chosen == ["all"]:
            return ids
        if chosen in (["no"], ["n"], ["none"]):
            return []
        if set(chosen) <= set(ids):
            return chosen
        terminal.warn(f"Type ids from the list: {typed.some(ids)}.")


def _show_access(session: Session, listed: Keys) -> None:
    columns: Columns = {
        "Key": lambda row: row["id"],
        "Role": lambda row: " + ".join([row["role"], *row.get("grants", [])]),
        "Made": lambda row: _local_time(row["issued"]) if "issued" in row else None,
        "Acts for": lambda row: ", ".join(map(session.name, row["players"])),
        "Label": lambda row: row["label"],
        "Held by": _holder,
    }
    session.show({"keys": _working(listed)}, "keys", columns, "The campaign has no keys of its own.")
    for key in listed["keys"]:
        if key["note"]:
            terminal.say(f"Key {key['id']}: {key['note']}", "dim")
    if discord := listed["discord"]:
        terminal.say(f"{discord['note']} `sixone discord unbind` ends that.")


def _holder(key: Json) -> str:
    if "expires" in key:
        return f"nobody yet: an invitation until {_local_time(key['expires'])}"
    return key.get("device", "an invited device") if "invitation" in key else "whoever has its link"


def _working(listed: Keys) -> list[Json]:
    return [*map(dict, listed["keys"]), *map(dict, listed["invitations"])]


def _end(session: Session, key_id: str) -> Written:
    return session.ledger.withdraw_invitation(key_id) if key_id.startswith("i") else session.ledger.revoke_key(key_id)


def _held_by(session: Session, holder: str, working: list[Json], *, yes: bool) -> list[Json]:
    """A label counts only if it is no player's name or id, since the player may have keys with other labels."""
    labelled = [key for key in working if key["label"] and name_key(key["label"]) == name_key(holder)]
    if labelled and not matches(holder, names_of(session.cast), or_start=False):
        return labelled
    name = session.name(player := session.player(holder))
    if not (held := [key for key in working if player in key["players"]]):
        raise Refusal("not_found", f"{name} has no key that works. `sixone keys` lists them all.")
    if not yes and (shared := [key["id"] for key in held if len(key["players"]) > 1]):
        question = f"Others also use {' and '.join(shared)}. Revoke every key that acts for {name}?"
        if not terminal.interactive():
            raise Refusal("ambiguous_name", f"{question} Add --yes, or give one key's id.")
        confirm(question)
    return held


def _local_time(time: str) -> str:
    return f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d %H:%M}"
