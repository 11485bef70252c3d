def test_the_demo_tells_the_same_whole_story_each_time_and_leaves_nothing(sixone, tmp_path, monkeypatch):
    monkeypatch.setenv("SIXONE_DB", str(tmp_path / "mine.db"))
    story = sixone("demo")
    beats = [
        "the pool of 150 cr rolls over",
        "Cy catches Bo cheating",
        "Ana donates 50 cr to Church of Carcassara",
        "Under seal, roll 3: In Cy's name, the GM's key tried a second roll",
        "Di's phone shows:\n  Cy rolls 9 (physical dice)\nHer own roll",
        "Di rolled 2 against Cy's 9: 7 x 100 = 700; paid 300, owes 400",
        "Di accuses Cy",
        "I heard that die land twice",
        "Unsealed, roll 3",
        "the cheat is proved",
        "Dispute d2 is upheld",
        "(ledger dice)",
        "Di gains 100 cr",
        "Treasury gains 3 cr",
        "Bo is not the ferryman",
        "Di takes 1 × Medpac",
        "Accepted: Di asked to take 1 × A day at the docks",
        "7 days pass, and it is now day 7 (10 Ches)",
        "is in play",
        "Bo owes Ana 90 cr",
        "entries is clean",
        "Is the log unchanged? Yes",
        "Found out. Entry 35",
    ]
    places = [story.index(beat) for beat in beats]
    assert places == sorted(places)
    assert max(len(line) for line in story.splitlines() if "─" in line) <= 100
    assert sixone("demo") == story
    assert list(tmp_path.iterdir()) == []
