"""Keys, and the links that carry them."""

import re
from datetime import datetime
from typing import Annotated

from typer import Argument, Option

from sixone_domain.books.ids import matches, name_key
from sixone_domain.core.refusal import Refusal
from sixone_events.values import Role
from sixone_functions.client_types import Json
from sixone_functions.local.addresses import DEFAULT_PORT, LOOPBACK, lan_addresses, sign_in_link
from sixone_functions.local.cli import terminal
from sixone_functions.local.cli.asking import confirm
from sixone_functions.local.cli.session import Columns, Session, names_of

KeyId = Annotated[str, Argument(help="As `sixone keys` lists it, such as k2.")]


def invite(
    session: Session,
    players: Annotated[list[str] | None, Argument(help="The characters that this one key acts for.")] = None,
    role: Annotated[Role, Option(help="What the key may do.")] = "player",
    label: Annotated[str | None, Option(help="A reminder of who holds it. Labels are public.")] = None,
    grant: Annotated[
        list[str] | None,
        Option(help="For a bot: tables (run games), enrol (add and link characters) or rewards (pay from the world)."),
    ] = None,
    address: Annotated[str | None, Option(metavar="URL", help="Where the link leads, if not to this machine.")] = None,
) -> None:
    if role == "player" and not players:
        raise Refusal("malformed", "Name the player to invite, or give another --role.")
    characters = [session.player(player) for player in players] if players else None
    base = address or session.destination.url or f"http://{(lan_addresses() or [LOOPBACK])[0]}:{DEFAULT_PORT}"
    if not base.startswith(("http://", "https://")):
        raise Refusal("malformed", "--address must look like https://HOST or http://HOST:PORT.")
    issued = session.ledger.post("/keys", {"role": role, "players": characters, "label": label, "grants": grant})
    if "key" not in issued:
        key_id = issued["key_id"]
        raise Refusal("already_exists", f"Key {key_id} was issued, but its secret was lost. Revoke it, and try again.")
    link = sign_in_link(base, issued["key"], session.ledger.campaign)
    session.tell(issued | {"link": link})
    if not session.as_json:
        terminal.qr_code(link)
        terminal.say(link, "bold cyan")
        terminal.say("The key is in the link, and is shown only this once.")
        if not (address or session.destination.url):
            terminal.say("The link works while `sixone serve --lan` runs. For another port or host, give --address.")
            terminal.say("For a window on this machine, with or without --lan:")
            terminal.say(sign_in_link(f"http://{LOOPBACK}:{DEFAULT_PORT}", issued["key"], session.ledger.campaign))


def keys(session: Session) -> None:
    columns: Columns = {
        "Key": lambda row: row["id"],
        "Role": lambda row: " + ".join([row["role"], *row.get("grants", [])]),
        "Made": _made,
        "Acts for": lambda row: ", ".join(map(session.name, row["players"])),
        "Label": lambda row: row["label"],
    }
    listed = session.show_list("/keys", "keys", columns, "The campaign has no keys of its own.")
    for key in listed["keys"]:
        if key.get("note"):
            session.say(f"Key {key['id']}: {key['note']}", "dim")
    if discord := listed.get("discord"):
        session.say(f"{discord['note']} `sixone discord unbind` ends that.")
    if admin := listed.get("admin"):
        session.say(f"The admin key also works. {admin['note']} To replace it:")
        for way in admin["replacing"]:
            session.say(f"  {way}")


def revoke(
    session: Session,
    key_id: Annotated[str, Argument(help="A key's id, such as k2. Or a player or a label, for all their keys.")],
    yes: Annotated[bool, Option("--yes", "-y", help="Also revoke keys that the player shares with others.")] = False,
) -> None:
    working = list(session.ledger.rows("/keys"))
    if re.fullmatch(r"k\d+|admin", wanted := key_id.strip().lower()):
        session.write(f"/keys/{wanted}/revoke")
        revoked = [key for key in working if key["id"] == wanted]
    else:
        revoked = _held_by(session, key_id, working, yes=yes)
        entries = [session.ledger.post(f"/keys/{key['id']}/revoke") for key in revoked]
        if session.as_json:
            terminal.emit({"revoked": entries})
        else:
            for entry in entries:
                terminal.narrate(entry)
    if any(key["role"] == "gm" for key in revoked):
        session.say("The admin key still has a GM's rights. `sixone keys` says how to replace it.")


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


def _made(key: Json) -> str | None:
    """A server of an earlier release does not say."""
    return f"{datetime.fromisoformat(key['issued']).astimezone():%Y-%m-%d %H:%M}" if "issued" in key else None
