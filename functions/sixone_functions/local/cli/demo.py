"""`sixone demo`: one evening, sent through the real handler. Every line of narration is the ledger's own."""

import random
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from sixone_functions.api.app import Api
from sixone_functions.client import Client
from sixone_functions.client_types import GameWritten, Json, NudgeInput, Pay, SheetPatch
from sixone_functions.integrity.audit_file import verify
from sixone_functions.local.cli import balances, calendar, flows, shops, terminal, upkeep
from sixone_functions.local.cli.connecting import Destination
from sixone_functions.local.cli.failures import CHECK_FAILED
from sixone_functions.local.cli.session import Answer, Session
from sixone_functions.local.cli.terminal import say
from sixone_functions.local.gateway import InProcess
from sixone_functions.local.storage import Storage
from sixone_functions.service.composing import Entropy

_SEED = 61  # of the ledger's randomness, so that every run tells the same story
_CAST: dict[str, tuple[int, SheetPatch]] = {
    "Ana": (500, {"int_mod": 3, "gaming_set": "proficient", "passive_perception": 13}),
    "Bo": (150, {"cha_mod": 2, "sleight_of_hand": 4}),
    "Cy": (500, {"wis_mod": 4, "sleight_of_hand": 7, "perception": 5}),
    "Di": (300, {"cha_mod": 1, "passive_perception": 12}),
}


def demo() -> None:
    chance = random.Random(_SEED)
    entropy = Entropy(fresh=lambda: chance.randbytes(32).hex())
    admin_key = entropy.fresh()
    with TemporaryDirectory() as folder, Storage(Path(folder, "demo.db")).opened() as store:
        transport = InProcess(Api(store, lambda: admin_key, projecting=True, entropy=entropy))
        with Client("http://localhost", admin_key, transport=transport) as gm:
            key_of_di = _gather(gm)
            with Client("http://localhost", key_of_di, gm.campaign, transport=transport) as di:
                _leviathan(gm)
                _dispute(gm, di, _sw5e(gm, di))
                _nightcap(gm)
                _morning(gm)
                _week_in_town(gm, di)
                _close_the_books(Session(Destination(), client=gm))
                _check_offline(di, Path(folder, "log.jsonl"))
    say()
    say("That ledger was temporary. For one of your own, run `sixone serve` (from a checkout, `make run`).", "bold")


def _gather(gm: Client) -> str:
    _chapter("An evening at the Drowned Bell")
    terminal.narrate(gm.create_campaign("The Drowned Bell"), "  ")
    for name, (purse, sheet) in _CAST.items():
        say(f"  {gm.add_player(name, purse=purse, sheet=sheet)['narration'][-1]}")
    return str(gm.issue_key("player", player="di")["key"])


def _leviathan(gm: Client) -> None:
    def roll(player: str, black: int, red: int, cheat: NudgeInput | None = None) -> GameWritten:
        return _tell(gm.roll(game, player, dice={"black": black, "red": red}, cheat=cheat))

    def deal() -> None:
        _tell(gm.start(game))
        for player, face in ("ana", 6), ("bo", 2), ("cy", 4):
            roll(player, face, 5)

    _chapter("Leviathan Rising")
    _aside("Sevens drown you, all but Black 6 with Red 1. The table throws real dice, and the GM enters them.")
    game = _tell(gm.open_game("leviathan", 50, players=["ana", "bo", "cy"]))["game"]["id"]
    deal()
    roll("ana", 3, 4)
    roll("bo", 5, 2)
    roll("cy", 1, 6)
    _aside("A rollover. All three pay again, and Bo means to leave less to chance.")
    for player in "ana", "bo", "cy":
        _tell(gm.buy_in(game, player))
    deal()
    roll("ana", 6, 1)
    caught = roll("bo", 4, 3, cheat={"method": "nudge", "sleight": 14, "perception": {"ana": 9, "cy": 21}})
    roll("cy", 4, 4)
    roll("ana", 5, 5)
    roll("cy", 3, 3)
    _aside("The winner owes a buy-in to the first one out. That was Ana herself, so the church got it.")
    dispute = next(event["dispute"] for event in caught["events"] if event["type"] == "dispute_opened")
    _tell(gm.rule(dispute, "duel", winner="cy", note="to first blood, in the yard"))


def _sw5e(gm: Client, di: Client) -> Json:
    _chapter("SW5E gambling")
    _aside("One roll each. The lowest pays the highest, and it is easy to lose more than you hold.")
    game = _tell(gm.open_game("sw5e", 100, players=["ana", "bo", "cy", "di"], start=True))["game"]["id"]
    _tell(gm.roll(game, "ana", dice={"faces": [4]}))
    _tell(gm.roll(game, "bo", dice={"faces": [5]}))
    _aside("Cy, who caught Bo an hour ago, passes the GM a note.")
    cheat = _tell(gm.roll(game, "cy", dice={"faces": [1]}, cheat={"method": "reroll", "sleight": 19, "faces": [9]}))
    _aside("Only the GM and Cy can read under that seal. This is all that Di's phone shows:")
    terminal.narrate(next(di.log(after=cheat["seq"] - 1)), "  ")
    _aside("Her own roll ends the game.")
    _tell(gm.roll(game, "di", dice={"faces": [2]}))
    roll: Json = cheat["events"][0]
    return roll


def _dispute(gm: Client, di: Client, roll: Json) -> None:
    _chapter("The accusation")
    accused = di.accuse(roll["game"], "di", "cy", roll=roll["number"], reason="I heard that die land twice")
    dispute = _tell(accused)["dispute"]["id"]
    unsealed = gm.unseal(roll["game"], roll=roll["number"])
    terminal.narrate(entry := next(di.log(after=unsealed["seq"] - 1)), "  ")
    _aside("Could the GM have made that up just now? Di hashes the text that she was shown.")
    proof = sha256(entry["opened"][0]["sealed"].encode()).hexdigest()
    say(f"  The seal, public since the roll:  {roll['seal'][:32]}...")
    say(f"  SHA-256 of the unsealed text:     {proof[:32]}...")
    if proof != roll["seal"]:
        raise typer.Exit(CHECK_FAILED)
    _aside("They match, so the cheat is proved.")
    _tell(gm.rule(dispute, "upheld", fine={"amount": 350}, note="a second roll, proved"))
    _tell(gm.forgive("di", "cy"))


def _nightcap(gm: Client) -> None:
    _chapter("One for the road")
    _aside("Nobody trusts the table's dice now. The ledger rolls, from a seed that it commits to first.")
    game = _tell(gm.open_game("sw5e", 10, players=["ana", "di"], start=True))["game"]["id"]
    _tell(gm.auto_roll(game))
    _tell(gm.unseal(game))


def _morning(gm: Client) -> None:
    _chapter("The morning after")
    _aside("The party sells a salvaged bell. What will not divide among four goes to their treasury.")
    _tell(gm.open_fund("Treasury", keepers=["ana"]))
    _tell(gm.pay_many(["world"], ["the party"], split=403, spare="treasury", memo="the bell", category="Loot"))
    _aside("The ferryman's fee goes to Bo by mistake, and he spends it before anybody notices.")
    wrong = _tell(gm.transfer("ana", "bo", 60, memo="the ferryman", date="3 Ches"))
    purse = gm.players(name="Bo")[0]["purse"] or 0
    _tell(gm.transfer("bo", "world", purse - 20, memo="a very fine hat"))
    _aside("Nothing is erased. The GM reverses that one entry, and what Bo has spent becomes a debt.")
    _tell(gm.reverse_entry(wrong["seq"], "Bo is not the ferryman"))


def _week_in_town(gm: Client, di: Client) -> None:
    session = Session(Destination(), client=gm)
    _chapter("A week in town")
    _aside("The GM writes a price list once. From then on, the players shop by themselves.")
    gm.add_offer("Medpac", 30, "world", stock=2, category="Gear")
    gm.add_offer("A day at the docks", 15, "world", pays=True, per_day=1, category="Wages")
    shops.shop(session)
    _tell(di.take_offer("medpac", "di"))
    _aside("Work brings new coin into play, so Di's claim waits until the GM accepts it.")
    claim = _tell(di.take_offer("a-day-at-the-docks", "di"))["proposal"]
    assert claim
    _tell(gm.accept_proposal(claim["id"]))
    _aside("Everyone pays for a bed by the week. The GM lets a week pass, and Bo comes up short.")
    beds: Pay = {"from": ["the party"], "to": ["world"], "each": 14, "on_credit": True, "category": "Upkeep"}
    _tell(gm.add_schedule("Beds", 7, payment=beds))
    calendar.show_step(session, gm.pass_days(0, 7, date="10 Ches"))
    _aside("Where has the money gone?")
    flows.flows(session, by="category")


def _close_the_books(session: Session) -> None:
    _chapter("The books")
    for show in balances.balances, balances.debts, balances.rollovers, balances.donations:
        show(session)
        say()
    _chapter("The audit", gap=False)
    upkeep.audit(session)


def _check_offline(di: Client, file: Path) -> None:
    _aside("Di takes nobody's word. She downloads the public log, and verifies it against her receipt.")
    log, last = b"".join(di.export("jsonl")), di.overview()
    file.write_bytes(log)
    upkeep.show_report(honest := verify(file, [f"{last['seq']}:{last['hash']}"]))
    _aside("And if somebody had edited Cy's fine from 350 to 35?")
    file.write_bytes(log.replace(b'"amount":350,', b'"amount":35,'))
    forged = verify(file)
    for problem in forged.problems[:1]:
        say(f"  Found out. {problem.detail}")
    if forged.ok or not honest.ok:
        raise typer.Exit(CHECK_FAILED)


def _tell(written: Answer) -> Answer:
    terminal.narrate(written, "  ")
    return written


def _chapter(title: str, *, gap: bool = True) -> None:
    if gap:
        say()
    say(title, "bold cyan")
    say("=" * len(title), "cyan")


def _aside(text: str) -> None:
    say(text, "italic")
