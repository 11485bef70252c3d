from tests.moving_in import workbook
from tests.web.test_bookkeeping import DROP
from tests.web.windows import PHONE

SHEET = (
    "Date,Who,In,Out,Balance,Note\n1 Ches,Ana,50,,150,<b>Wreck</b>\n2 Ches,Ana,,3,140,Ferry\n3 Ches,Zed,9,,9,Bounty\n"
)
HEAD = ["Date", "Who", "How much", "Note"]
SPRING = [HEAD, ["2024-03-01", "Ana", 130, "Wreck"], ["2024-03-01", "Di", 50, "Wreck"]]
SUMMER = [HEAD, ["2025-06-08", "Ana", -30, "Sword"], ["2025-06-08", "Di", -5, "Ale"]]


def test_a_dropped_money_sheet_is_asked_about_imported_once_and_corrected(crew, window_of):
    gm = window_of(crew, size=PHONE)
    gm.go("Cast")
    gm.sees("Import characters")
    gm.page.evaluate(DROP, {"past.csv": SHEET})
    gm.page.get_by_label("Your answer").select_option(label="Bo")
    gm.sees("Line 3: the running total is 140 cr, but the rows give 147 cr.")
    gm.tap("Import")
    gm.sees("Answer the questions above first.")
    gm.tap("Go by the amounts", "No, add the rows to it: 147 cr, 109 cr")
    gm.sees("Ana: +47 cr, from 100 cr to 147 cr")
    assert crew.get("")["seq"] == 4
    gm.tap("Import")
    gm.page.get_by_text("Imported 3 rows.").wait_for()
    gm.page.evaluate(DROP, {"past.csv": SHEET})
    gm.sees("The books have every row")
    gm.tap("Close")
    gm.page.evaluate(DROP, {"past.csv": SHEET.replace(",3,", ",10,")})
    gm.tap("Correct the old rows", "Import")
    gm.page.get_by_text("Imported 1 row.").wait_for()
    assert crew.purses() == {"ana": 140, "bo": 109, "cy": 100}
    gm.go("Books")
    for memo in "<b>Wreck</b>", "Bounty", "taken back from the sheet, Ferry":
        gm.sees(memo)
    gm.forgive("422")


def test_a_group_moves_in_from_a_workbook_and_next_month_takes_one_drop(crew, window_of):
    def drop(more, ana, di):
        totals = [[], ["", "Ana", ana], ["", "Di", di]]
        balances = [["Character", "Credits"], ["Ana", ana], ["Di", di]]
        content = workbook({"Balances": balances, "Spring": SPRING, "Summer": [*SUMMER, *more, *totals]})
        gm.page.locator(".drop input").set_input_files(
            [{"name": "gold.xlsx", "mimeType": "text/plain", "buffer": content}]
        )

    gm = window_of(crew, size=PHONE)
    gm.go("Cast")
    drop([], 100, 45)
    gm.sees("Which tabs or tables should be read?")
    gm.tap("Read 'Spring' and 'Summer'")
    gm.choose("role-C", "amount")
    gm.sees("Are lines 5 to 6 of 'Summer' totals?")
    gm.page.get_by_role("group", name="totals?").get_by_role("button", name="Show").click()
    gm.rest()
    gm.tap("Yes, leave them out")
    gm.page.get_by_label("Your answer").select_option(label="A new character")
    gm.sees("Ana has 100 cr. Does the purse already include these rows?")
    gm.tap("Yes, leave it as it is: 100 cr")
    gm.sees("Di: +45 cr, from 0 cr to 45 cr")
    gm.page.get_by_role("checkbox", name="3", exact=True).uncheck()
    gm.sees("Di: +50 cr, from 0 cr to 50 cr")
    gm.page.get_by_role("checkbox", name="3", exact=True).check()
    gm.sees("Di: +45 cr, from 0 cr to 45 cr")
    gm.tap("Import")
    gm.page.get_by_text("Imported 4 rows.").wait_for()
    assert crew.purses() == {"ana": 100, "bo": 100, "cy": 100, "di": 45}

    drop([["2025-07-06", "Ana", 7, "Tip"], ["2025-07-06", "Di", 1, "Tip"], ["2025-07-13", "Di", -2, "Ale"]], 107, 44)
    gm.sees("3 rows to add, and 4 in the books already.")
    assert gm.page.locator(".question").count() == 0
    gm.tap("Import")
    gm.page.get_by_text("Imported 3 rows.").wait_for()
    assert crew.purses() == {"ana": 107, "bo": 100, "cy": 100, "di": 44}
    gm.go("Books")
    gm.sees("1 Mar 2024")
    gm.forgive("422")
