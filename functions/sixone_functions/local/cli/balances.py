"""Reading the books and the log."""

from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Annotated, Any

from typer import Argument, Option

from sixone_domain.core.refusal import Refusal
from sixone_functions.formats.days import day_of
from sixone_functions.local.cli import terminal
from sixone_functions.local.cli.options import Account, At
from sixone_functions.local.cli.session import Columns, Session

After = Annotated[int, Option(metavar="SEQ", min=0, help="Start after this entry.")]


_SCREENFUL = 50
_STORY: Columns = {
    ">Entry": lambda row: row["seq"],
    "Day": lambda row: row.get("day") or day_of(row["time"], None),
    "What": lambda row: row["text"] + _reversal(row) + (" (void game)" if row["game_void"] else ""),
    "By": lambda row: row["sent_by"],
}


def balances(session: Session, at: At = None) -> None:
    session.show_list(
        "/balances", "balances", balance_columns(session, "Player", "player"), "There are no players yet.", at=at
    )
    if not session.as_json and (session.ledger.funds(at) if at else session.funds):
        session.say()
        session.show_list("/funds", "funds", balance_columns(session, "Fund", "id"), "", at=at)


def balance_columns(session: Session, heading: str, id_field: str) -> Columns:
    return {
        heading: lambda row: session.name(row[id_field], row["name"]),
        ">Purse": lambda row: row["display"]["purse"],
        ">Owes": lambda row: row["display"]["owes"] if row["owes"] else "",
        ">Is owed": lambda row: row["display"]["owed"] if row["owed"] else "",
        ">Net worth": lambda row: row["display"]["net_worth"],
    }


def debts(session: Session, at: At = None) -> None:
    columns: Columns = {
        "Debt": lambda row: row["text"],
        "Why": lambda row: ". ".join(f"{origin['text']} (entry {origin['seq']})" for origin in row["origin"]),
    }
    session.show_list("/debts", "debts", columns, "Nobody owes anything.", at=at)


def pools(session: Session, at: At = None) -> None:
    columns: Columns = {
        "Table": lambda row: row["table"],
        ">Pool": lambda row: row["display"],
        "At stake in": lambda row: row["game"] or f"waits for a game of {row['kind']}",
    }
    session.show_list("/pools", "pools", columns, "No table holds any coin.", at=at)


def rollovers(session: Session, at: At = None) -> None:
    columns: Columns = {
        ">Entry": lambda row: row["seq"],
        "Game": lambda row: row["game"],
        "Table": lambda row: row["table"],
        ">Rolled over": lambda row: row["display"],
    }
    session.show_list("/rollovers", "rollovers", columns, "No pool has rolled over.", at=at)


def donations(session: Session, at: At = None) -> None:
    columns: Columns = {">Entry": lambda row: row["seq"], "Donation": lambda row: row["text"]}
    session.show(given := session.ledger.donations(at), "donations", columns, "Nothing was donated.")
    for church in given["churches"]:
        session.say(f"{church['church']} has had {church['display']} in all.")


def statement(session: Session, account: Account, after: After = 0, at: At = None) -> None:
    columns: Columns = {
        **_STORY,
        ">Change": lambda row: ("+" if row["change"] > 0 else "") + row["display"]["change"],
        ">Purse": lambda row: row["display"]["purse"],
        ">Debts": _debts_after,
        ">Net worth": lambda row: "" if row["continues"] else row["display"]["net_worth"],
    }
    found = session.ledger.account_statement(session.account(account), at=at, after=after)
    session.show(found, "lines", columns, "No money has moved.")


def _debts_after(line: Mapping[str, Any]) -> str:
    if line["continues"] or not line["debts"]:
        return ""
    return f"{'+' if line['debts'] > 0 else ''}{line['display']['debts']}"


def transactions(
    session: Session,
    words: Annotated[list[str] | None, Argument(help="From memos, in-world dates and names.")] = None,
    account: Annotated[str | None, Option(help="Only those of this player or fund, or of `world`.")] = None,
    since: Annotated[str | None, Option(metavar="YYYY-MM-DD", help="The first day, by your own clock.")] = None,
    until: Annotated[str | None, Option(metavar="YYYY-MM-DD", help="The last day.")] = None,
    limit: Annotated[
        int | None, Option(min=1, max=1000, help="Only the newest so many. A terminal shows 50 by default.")
    ] = None,
) -> None:
    limit = limit or (_SCREENFUL if terminal.interactive() and not session.as_json else None)
    query = {
        "q": " ".join(words or []) or None,
        "account": account and session.account(account),
        "since": since and _moment("--since", since, time.min),
        "until": until and _moment("--until", until, time.max),
    }
    path = "/transactions"
    found = (
        session.ledger.get(path, limit=limit, **query) if limit else session.whole_list(path, "transactions", **query)
    )
    session.show(found, "transactions", _STORY, "Nothing was found.")
    if found["next"]:
        session.say(f"These are the newest {limit:,}. For others, raise --limit, or give words or days.", "dim")


def _moment(option: str, day: str, at: time) -> str:
    try:
        return datetime.combine(date.fromisoformat(day), at).astimezone().isoformat()
    except (OverflowError, ValueError):
        raise Refusal("malformed", f"{option}: {day!r} is not a day, written as YYYY-MM-DD.") from None


def log(
    session: Session,
    after: After = 0,
    follow: Annotated[bool, Option("--follow", "-f", help="Wait for new entries, until Ctrl+C.")] = False,
    seals: Annotated[bool, Option("--seals", help="Also tell the cheats that are still sealed.")] = False,
) -> None:
    for entry in session.ledger.follow(after) if follow else session.ledger.log(after):
        shown = {**entry} if seals else {**entry, "seals": []}
        if session.as_json:
            terminal.emit(shown, indent=None)
        else:
            by = f", by {entry['sent_by']}" if entry["by"] else ""
            when = datetime.fromisoformat(entry["time"]).astimezone()
            terminal.say(f"Entry {entry['seq']}, {when:%Y-%m-%d %H:%M:%S}{by}{_reversal(entry)}", "dim")
            terminal.narrate(shown, "  ")


def receipt(session: Session) -> None:
    seq, hash_ = session.overview["seq"], session.overview["hash"]
    if session.as_json:
        terminal.emit({"seq": seq, "hash": hash_})
    else:
        terminal.say(f"{seq}:{hash_}")


def _reversal(row: Mapping[str, Any]) -> str:
    return f" (reversed by entry {row['reversed_by']})" if row["reversed_by"] else ""
