"""A price list from a spreadsheet."""

import base64

import pytest

from sixone_functions.formats.tables.questions import answered
from tests.harness import Party, refusal


@pytest.fixture
def gold(party):
    return Party(party.http, cast=["Ana"], currency="gold")


def upload(text, name="prices.csv"):
    content = text if isinstance(text, bytes) else text.encode()
    return {"file": {"name": name, "content": base64.b64encode(content).decode()}, "account": "world"}


def preview(party, body):
    response = party.post("/price-lists/preview", body)
    assert response.status_code == 200, response.text
    return response.json()


def prices(read):
    assert read["questions"] == []
    return {each["name"]: each["price"] for part in read["parts"] for each in part}


def write(party, body):
    read = preview(party, body)
    for offers in read["parts"]:
        party.do("/price-lists", {"account": "world", "offers": offers})
    return read


@pytest.mark.parametrize(
    "text",
    [
        'Item,Price\nRope,5 sp\nPlate,"1,500 gp"\n',
        "The Forge\n\nName;Cost (gp);Weight\nGear;;\nRope;0,5;10\nPlate;1500;65\n",
        "Item\tPrice in silver pieces\nRope\t5\nPlate\t15000\n",
        "Item,gp,sp\nRope,,5\nPlate,1500,0\n",
        "Item,Cost,Currency\nRope,5,SP\nPlate,1500,gp\n",
        "| Item | Cost |\n|---|---|\n| **Rope** | 5 sp |\n| Plate | 1,500 gp |\n| Rope | 5 sp |\n",
        "Description,Name,Value,Price\nHemp,Rope,1,0.5\nSteel,Plate,2,1500\n",
    ],
)
def test_a_list_as_people_write_it_needs_no_question(gold, text):
    assert prices(preview(gold, upload(text))) == {"Rope": 50, "Plate": 150_000}


@pytest.mark.parametrize(
    ("text", "asked", "answer", "then"),
    [
        ("Rope,1\nAxe,5\n", "which column has the names", 0, None),
        ("Ding,Price\nRope,1\n", "which column has the names", 0, {"Rope": 100}),
        ("Item,Buy price,Sell price\nRope,2,1\n", "2 columns could be 'Price'", 1, {"Rope": 100}),
        ("Item,Price\nRope,1\nAle,varies\nAir,0\n", "1 more row cannot be read", 1, {"Rope": 100}),
        ("Item,Price\nRope,1\nAxe,5-10 gp\n", "Line 3: Cannot read", 0, {"Rope": 100}),
        ("Item,Price,Stock\nRope,1,\nAxe,5,1d4\n", "'1d4' is not a whole number", 0, {"Rope": 100}),
        ("Item,Price\nRope,1\n,5\n", "a price and no name", 0, {"Rope": 100}),
        ("Item,Cost (cr)\nRope,1\n", "never converted", 0, {}),
        ("Item,Price\nRope,1\nrope,2\n", "listed twice", 1, {"rope": 200}),
        ("Item,Price\nRope,1\nAxe,5\nSumme,6\n", "Is it a total?", 0, {"Rope": 100, "Axe": 500}),
        ("Item,Price\nRope,1\nPlate,1,500 gp\n", "'500 gp' has no heading", 0, None),
        ("Item,Price\nÉpée légère,1\n".encode("cp1252"), "How is it spelled?", 0, {"Épée légère": 100}),
        ("# A\n\nItem|Cost\n-|-\nRope|1\n\n# B\n\nItem|Cost\n-|-\nAxe|5\n", "2 tables", 2, {"Axe": 500}),
    ],
)
def test_what_is_unclear_is_asked_before_anything_can_be_written(gold, text, asked, answer, then):
    read = preview(gold, upload(text))
    question = read["questions"][0]
    assert (asked in question["text"], read["parts"]) == (True, []), question
    if then is not None:
        assert prices(preview(gold, answered(upload(text), question["answers"][answer]["sets"]))) == then


def test_a_list_without_headings_keeps_its_first_row(gold):
    body = upload("Rope,1\nAxe,5\n") | {"layout": {"columns": {"A": "name", "B": "price"}}}
    assert prices(preview(gold, body)) == {"Rope": 100, "Axe": 500}


def test_a_column_that_pays_makes_jobs_that_need_approval(gold):
    write(gold, upload("Item,Price,Pays,Per day,Type\nPelt,4,2,3,Loot\nDock work,,1,1,Wages\n"))
    fields = "name", "price", "pays", "approval", "per_day", "category"
    assert [tuple(offer[field] for field in fields) for offer in gold.rows("/offers")] == [
        ("Pelt", 400, False, False, 3, "Loot"),
        ("Pelt", 200, True, True, 3, "Loot"),
        ("Dock work", 100, True, True, 1, "Wages"),
    ]
    assert [offer["price"] for offer in gold.rows("/offers", pays=True)] == [200, 100]


def test_importing_again_writes_only_what_changed_and_leaves_the_shelves_alone(gold):
    write(gold, upload("Item,Price,Stock\nRope,1,5\nAxe,5,2\n"))
    gold.do("/offers/rope/take", {"player": "ana"})
    again = upload("Item,Price\nRope,2\nAxe,5\nAle,4 cp\n")
    assert write(gold, again)["changes"] == ["Rope. Now 2 gp, 4 in stock. It was 1 gp, 4 in stock", "Ale. New: 4 cp"]
    assert [(offer["price"], offer["stock"]) for offer in gold.rows("/offers")] == [(200, 4), (500, 2), (4, None)]
    assert (preview(gold, again)["known"], preview(gold, again)["parts"]) == (3, [])


def test_long_names_go_in_parts_that_each_fit_an_entry(gold):
    for price in 1, 2:
        rows = "".join(f"{number} {'剣' * 190},{price}\n" for number in range(150))
        read = write(gold, upload("Item,Price\n" + rows))
    assert (read["changed"], len(read["parts"])) == (150, 3)


def test_a_role_or_an_account_that_does_not_exist_is_refused(gold):
    body = upload("Item,Price\nRope,1\n")
    assert refusal(gold.post("/price-lists/preview", body | {"layout": {"columns": {"B": "x"}}})) == (422, "malformed")
    assert refusal(gold.post("/price-lists/preview", body | {"account": "nobody"})) == (404, "not_found")


@pytest.mark.parametrize(("answer", "stock"), [(0, 4), (1, 5)])
def test_the_gm_is_asked_before_a_file_puts_back_what_was_sold(gold, answer, stock):
    write(gold, upload("Item,Price,Stock\nRope,1,5\n"))
    gold.do("/offers/rope/take", {"player": "ana"})
    asked = preview(gold, again := upload("Item,Price,Stock\nRope,2,5\nAxe,5,2\n"))
    (question,) = asked["questions"]
    assert (question["text"], asked["parts"]) == ("'Rope' has 4 left, and the file says 5. Which counts?", [])
    write(gold, answered(again, question["answers"][answer]["sets"]))
    assert [(offer["price"], offer["stock"]) for offer in gold.rows("/offers")] == [(200, stock), (500, 2)]


def test_a_sale_during_the_preview_is_not_put_back(gold):
    write(gold, upload("Item,Price,Stock\nRope,1,5\n"))
    (offers,) = preview(gold, upload("Item,Price,Stock\nRope,2,5\n"))["parts"]
    gold.do("/offers/rope/take", {"player": "ana"})
    gold.do("/price-lists", {"account": "world", "offers": offers})
    assert [(offer["price"], offer["stock"]) for offer in gold.rows("/offers")] == [(200, 4)]
