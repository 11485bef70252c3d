"""What a GM does between games."""

import re

from playwright.sync_api import expect

from tests.web.windows import PHONE

DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.querySelector(".drop").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
REDRAWS_AT_REST = """async () => {
    let redraws = 0;
    document.createElement = (name) => {
        redraws += name === "main";
        return Document.prototype.createElement.call(document, name);
    };
    for (let turn = 0; turn < 20; turn++) await new Promise((resume) => setTimeout(resume));
    return redraws;
}"""


def test_dropped_files_are_previewed_and_then_imported_in_one_entry(crew, window_of):
    gm, before = window_of(crew), crew.get("")["seq"]
    gm.go("Cast")
    gm.sees("Import characters")
    gm.page.evaluate(DROP, {"good.csv": "Name,Credits\nDi,5\n", "bad.csv": "Name,Credits\nEd,lots\n"})
    gm.sees("bad.csv, line 2")
    gm.tap("Close")
    gm.page.evaluate(DROP, {"a.csv": "Name,Credits,WIS\nDi,5,4\n", "b.csv": "Name,Credits,Perception\nAna,9,3\n"})
    gm.tap("Modifiers, such as +2")
    gm.sees("1 row will be read.")
    gm.tap("Continue")
    gm.sees("Updates the sheet of Ana")
    gm.unfold("Each number")
    expect(gm.page.get_by_role("row").filter(has_text="WIS modifier").first).to_contain_text("+4")
    gm.check()
    assert crew.get("")["seq"] == before
    gm.tap("Import")
    assert crew.get("")["seq"] == before + 1
    assert crew.purses() == {"ana": 100, "bo": 100, "cy": 100, "di": 5}
    assert crew.get("/players/ana")["player"]["sheet"]["perception"] == 3


def test_keys_characters_and_house_rules_are_managed_from_the_cast(crew, window_of):
    gm = window_of(crew, size=PHONE)
    gm.go("Cast", "Keys")
    gm.tap("Make a key")
    for name in "Ana", "Cy":
        gm.front.get_by_role("checkbox", name=name).check()
    gm.tap("Make the key")
    code = gm.page.input_value("dialog textarea").rpartition("code=")[2]
    key = crew.do("/invitations/redeem", {"code": code})["key"]
    assert crew.get("", key)["caller"]["players"] == ["ana", "cy"]
    gm.tap("Close", "Label key k2")
    gm.page.fill("[name=label]", "The twins")
    gm.tap("Save")
    gm.sees("The twins")
    gm.check()
    gm.tap("Revoke key k2", "Revoke")
    assert crew.fetch("", key).status_code == 401

    gm.go("Rules")
    gm.tap("Change…")
    gm.field("The winner makes the sacrifice").uncheck()
    gm.tap("Save")
    gm.sees("The winner keeps the whole pool")

    gm.go("Characters", "Cy")
    gm.tap("Edit…")
    gm.page.fill("[name=name]", "Cyrus")
    gm.choose("status", "dead")
    gm.tap("Save")
    gm.sees("The estate of Cyrus")
    gm.tap("Close")
    gm.sees("Opening purse +100 cr from the world")
    gm.check()
    cy = crew.get("/players/cy")["player"]
    assert (cy["status"], cy["corrected"]) == ("dead", [])


def test_debts_are_forgiven_passed_on_repaid_and_settled(crew, window_of):
    crew.do("/loans", {"lender": "ana", "borrower": "bo", "amount": 40})
    gm = window_of(crew, size=PHONE)
    gm.go("Books", "Leaderboard")
    expect(gm.page.get_by_role("img", name="Net worth: Ana from 100 cr to 100 cr")).to_be_visible()
    gm.check()
    gm.go("Debts")
    gm.open_row("Bo owes Ana")
    gm.tap("Repay…")
    gm.field("Amount").fill("5 zorkmids")
    gm.tap("Repay")
    gm.sees("'zorkmids' is not a coin")
    gm.field("Amount").fill("5")
    gm.tap("Repay")
    gm.open_row("35 cr")
    gm.tap("Forgive…")
    gm.field("Amount").fill("10")
    gm.tap("Forgive")
    gm.open_row("25 cr")
    gm.tap("Pass on…")
    gm.field("will be owed it").check()
    gm.choose("heir", "cy")
    gm.tap("Pass on")
    gm.sees("Bo pays Cy 25 cr")
    gm.check()
    gm.tap("Settle")
    assert (crew.purses(), crew.rows("/debts")) == ({"ana": 65, "bo": 110, "cy": 125}, [])
    gm.forgive("422")


def test_games_are_left_voided_and_abandoned_and_the_books_are_audited_and_exported(crew, window_of):
    crew.leviathan()
    gm = window_of(crew)
    gm.unfold("The odds")
    expect(gm.page.get_by_role("row").filter(has_text="the pool rolls over")).to_contain_text("34.8%")
    assert gm.page.evaluate(REDRAWS_AT_REST) < 5  # the table of rounds may still be arriving
    gm.tap("Leave the game…")
    gm.choose("player", "ana")
    gm.tap("Leave", "Void…")
    expect(gm.front.locator(".line", has_text="Ana")).to_contain_text("100 cr")
    gm.field("Reason").fill("A storm")
    gm.tap("Void the game")
    gm.sees("This game is void")

    game = crew.leviathan()
    for player in "ana", "bo", "cy":
        crew.roll(game, player, 3, 4)
    gm.tap("Abandon the game…", "Abandon")
    gm.go("Books", "Games")
    gm.tap("Give to a church…", "Give")
    gm.sees("Church of Carcassara has received 30 cr")
    gm.check()

    gm.go("Audit")
    gm.tap("Check the ledger", "Ask the host")
    expect(gm.page.locator(".about-log b, .about-money b")).to_have_text(["Yes", "Yes"])
    gm.sees("are in order")
    gm.check()
    with gm.page.expect_download() as download:
        gm.tap("Download: Public log")
    assert re.fullmatch(rf"test-\d{{4}}-\d\d-\d\d-{crew.get('')['seq']}\.jsonl", download.value.suggested_filename)
    assert download.value.path().read_bytes() == crew.fetch("/export", format="jsonl").content
