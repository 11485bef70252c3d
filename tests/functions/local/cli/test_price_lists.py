from pathlib import Path


def test_a_price_list_is_asked_about_shown_and_imported_once(table):
    Path("forge.csv").write_text("Item,Cost\nAxe,10\nRepairs,varies\n")
    asked = table.run("import-prices forge.csv --yes")
    assert (asked.code, "Answer with --skip 3" in asked.err) == (2, True)
    line = "import-prices forge.csv --account Bo --skip 3"
    assert "Axe. New: 10 cr" in table(f"{line} --dry-run")
    assert (table.run(line).code, table.seq()) == (2, 4)
    assert "Done, as entry 5." in table(line, typed=["y"])
    assert table.json(line) == {"entries": [], "new": 0, "changed": 0, "known": 1, "warnings": []}


def test_a_script_says_whether_to_restock(table):
    Path("forge.csv").write_text("Item,Cost,Stock\nAxe,10,3\n")
    table("import-prices forge.csv --yes"), table("buy ana axe")
    assert "Answer with --no-restock" in table.run("import-prices forge.csv --yes").err
    assert table.json("import-prices forge.csv --yes --no-restock")["changed"] == 0
    assert table.json("import-prices forge.csv --yes --restock")["changed"] == 1
