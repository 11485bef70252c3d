"""D&D Beyond, Roll20 and the sw5e.com builder. Each sample is the same character."""

import json

import pytest

from sixone_domain.core.refusal import Refusal
from tests.functions.formats.characters.samples import read, read_actor, sample

IDS = {"beyond": {"dndbeyond": "4021"}, "roll20": {"roll20": "-Ma1B2c3D4"}, "builder": {"sw5e": "0b5e-11"}}


def feat(kind, subject, **rest):
    return {"modifiers.feat": [{"type": kind, "subType": subject, **rest}]}


def customised(kind, subject, value):
    return {"characterValues": [{"typeId": kind, "valueId": subject, "value": value}]}


def attribs(**values):
    kept = [each for each in sample("roll20")["attribs"] if each["name"] not in values]
    return {"attribs": kept + [{"name": name, "current": value} for name, value in values.items()]}


@pytest.mark.parametrize(
    ("name", "wrapper"), [("beyond", ""), ("beyond", "data"), ("roll20", ""), ("roll20", "character"), ("builder", "")]
)
def test_each_source_gives_the_whole_sheet(name, wrapper):
    text = json.dumps({wrapper: sample(name), "success": True} if wrapper else sample(name))
    (character,) = read("saved.txt", text.encode("utf-8-sig"))
    assert tuple(character.sheet.model_dump().values()) == (4, 1, 3, 3, "proficient", 6, 1, 11)
    assert (character.name, character.purse, character.outside_ids, character.warnings) == (
        "Borís",
        41_099,
        IDS[name],
        [],
    )


MODERN_BACKGROUND = {"background.definition.grantedFeats": [{"name": "Sailor Ability Score Improvements"}]}
WISDOM = "tweaks.abilityScores.Wisdom"


@pytest.mark.parametrize(
    ("name", "changes", "field", "value"),
    [
        ("beyond", {"inventory.0.equipped": False}, "int_mod", 0),
        ("beyond", {"inventory.0.isAttuned": False}, "int_mod", 0),
        ("beyond", {"inventory.0.isAttuned": False, "inventory.0.definition.canAttune": False}, "int_mod", 4),
        ("beyond", {"inventory.0.equipped": False, "inventory.0.definition.canEquip": False}, "int_mod", 4),
        ("beyond", {"stats.3.value": 20}, "int_mod", 5),
        ("beyond", {"bonusStats.0.value": 5}, "cha_mod", 6),
        ("beyond", {"overrideStats.0.value": 8}, "cha_mod", -1),
        ("beyond", {"classes.0.level": 4}, "cha_mod", 4),
        ("beyond", {"classes.1.isStartingClass": True}, "perception", 4),
        ("beyond", MODERN_BACKGROUND, "sleight_of_hand", 5),
        ("beyond", feat("bonus", "charisma-score", value=6), "cha_mod", 5),
        ("beyond", feat("bonus", "charisma-score", value=6, restriction="Maximum of 22"), "cha_mod", 6),
        ("beyond", feat("expertise", "sleight-of-hand"), "sleight_of_hand", 9),
        ("beyond", feat("Expertise ", "Sleight-of-Hand"), "sleight_of_hand", 9),
        ("beyond", feat("half-proficiency", "ability-checks"), "perception", 2),
        ("beyond", feat("half-proficiency", "ability-checks"), "sleight_of_hand", 6),
        ("beyond", feat("bonus", "perception", statId=6), "perception", 4),
        ("beyond", feat("bonus", "passive-perception", value=5), "passive_perception", 16),
        ("beyond", feat("bonus", "proficiency-bonus", value=1), "sleight_of_hand", 7),
        ("beyond", customised(26, "14", 4), "passive_perception", 17),
        ("beyond", customised(26, "4", 1), "sleight_of_hand", 3),
        ("beyond", customised(24, "4", 2), "sleight_of_hand", 8),
        ("beyond", customised(27, "4", 4), "sleight_of_hand", 7),
        ("beyond", customised(23, "4", 0), "sleight_of_hand", 0),
        ("beyond", customised(5, None, 20), "passive_perception", 20),
        ("beyond", customised(34, "121", 4), "gaming_set", "expertise"),
        ("beyond", {"modifiers.background": []}, "gaming_set", "none"),
        ("roll20", {"attribs.10.current": "(@{pb}*2)"}, "gaming_set", "expertise"),
        ("roll20", {"attribs.10.current": "(floor(@{pb}/2))"}, "gaming_set", "none"),
        ("roll20", attribs(pb="d8"), "proficiency_bonus", 4),
        ("roll20", attribs(sleight_of_hand_bonus=""), "sleight_of_hand", 3),
        ("roll20", attribs(npc_perception=7), "perception", 1),
        ("roll20", attribs(npc=1, npc_perception="+7"), "perception", 7),
        ("roll20", attribs(npc=1, npc_senses="darkvision 60 ft., passive Perception 17"), "passive_perception", 17),
        ("builder", {"species": {"name": "Human", "abilityScoreImprovement": {"Wisdom": 1}}}, "wis_mod", 2),
        ("builder", {"species.name": "Droid, Class III"}, "sleight_of_hand", 5),
        ("builder", {f"{WISDOM}.score": {"override": 18, "bonus": 9}}, "wis_mod", 4),
        ("builder", {f"{WISDOM}.skills.Perception": {"proficiency": "Expertise", "bonus": 1}}, "perception", 8),
        (
            "builder",
            {"background.skills": ["Perception"], "tweaks.passivePerception.bonus": 5},
            "passive_perception",
            19,
        ),
        ("builder", {"classes.0.expertise": ["Sleight of Hand"]}, "sleight_of_hand", 9),
        ("builder", {"tweaks.proficiencyBonus.bonus": 1}, "sleight_of_hand", 7),
        ("builder", {"customProficiencies.0.proficiencyLevel": "expertise"}, "gaming_set", "expertise"),
    ],
)
def test_stored_values_give_the_sheet(name, changes, field, value):
    assert getattr(read_actor(sample(name, changes)).sheet, field) == value


@pytest.mark.parametrize(
    ("name", "changes", "doubt"),
    [
        ("beyond", feat("bonus", "perception", value=5, restriction="underwater"), "as it says 'underwater'"),
        ("beyond", feat("bonus", "ability-checks", dice={"diceString": "1d4"}), "not a fixed number"),
        ("beyond", feat("advantage", "perception"), "Perception has advantage"),
        ("roll20", {"attribs.9.current": "One gaming set or instrument"}, "may not be a gaming set"),
        ("roll20", attribs(npc=1, cr="1/4"), "may be a challenge rating"),
        ("builder", {"species.name": "Homebrew"}, "'Homebrew' is unknown"),
        ("builder", {"customProficiencies": []}, "Gambler background offers a gaming set"),
        ("builder", {"customFeats": ["Observant"]}, "the feat Observant"),
        ("builder", {"classes.0.levels": None}, "lacks class levels"),
        ("builder", {"credits": -20}, "overspent"),
    ],
)
def test_doubts_are_stated(name, changes, doubt):
    (warning,) = read_actor(sample(name, changes)).warnings
    assert doubt in warning


def test_coins_that_were_typed_into_roll20_are_read_as_typed():
    assert read_actor(sample("roll20", attribs(gp="1,250", cp=""))).purse == 125_000


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("beyond", {"stats.4.value": None}, "no wisdom score"),
        ("beyond", {"modifiers.feat": [{}] * 5000}, "at most 5,000 modifiers"),
        ("beyond", {"classes.0.level": "three"}, "'level' must be a whole number"),
        ("roll20", {"attribs": [{"name": "sanity", "current": 50}]}, "only Roll20's D&D 5E .2014. and SW5E sheets"),
        ("roll20", attribs(perception_bonus="@{wisdom_mod}"), "'perception_bonus' must be a whole number"),
        ("roll20", attribs(gp="lots"), "gp: Cannot read the amount 'lots'"),
        ("builder", {"baseAbilityScores.Wisdom": 0}, "no Wisdom score"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(name, changes, cause):
    with pytest.raises(Refusal, match=f"^actor.json.*{cause}"):
        read_actor(sample(name, changes))


def test_coin_in_a_container_counts():
    box = {"name": "Strongbox", "type": "container", "system": {"currency": {"gp": 700, "sp": 0}}}
    (actor,) = read("a.json", json.dumps(sample("bard", {"system.currency": {"gp": 25}, "items": [box]})))
    pouch = {"definition": {"name": "Pouch"}, "currency": {"gp": 3, "cp": 2}}
    changes = {"currencies": {"gp": 1}, "inventory": [pouch, {"currency": None}]}
    (beyond,) = read("a.json", json.dumps(sample("beyond", changes)))
    assert (actor.purse, beyond.purse) == (72_500, 402)
    assert actor.sources["purse"] == "25 gp (currency.gp) + 700 gp (in 'Strongbox')"


def treasure(quantity, price, **kind):
    return {"name": "Loot", "type": "treasure", "system": {"quantity": quantity, "price": {"value": price}, **kind}}


@pytest.mark.parametrize(("kind", "fund"), [("character", False), ("party", True)])
@pytest.mark.parametrize("stats", [{"systemId": "pf2e"}, None])
def test_a_pathfinder_actor_gives_its_coins_and_not_its_gems(kind, fund, stats):
    items = [treasure(14, {"gp": 1}, stackGroup="coins"), treasure(3, {"sp": 1}, category="coin")]
    items.append(treasure(2, {"gp": 50}, stackGroup="gems"))
    (found,) = read("a.json", json.dumps({"name": "Bo", "type": kind, "system": {}, "items": items, "_stats": stats}))
    assert (found.name, found.purse, found.fund, list(found.sources)) == ("Bo", 1430, fund, ["purse"])


def test_a_pathbuilder_file_gives_the_name_and_the_purse():
    build = {"name": "Bo", "abilities": {"wis": 18}, "money": {"cp": 0, "sp": 4, "gp": 21, "pp": 0}}
    (found,) = read("a.json", json.dumps({"success": True, "build": build}))
    assert (found.name, found.purse, list(found.sources)) == ("Bo", 2140, ["purse"])
