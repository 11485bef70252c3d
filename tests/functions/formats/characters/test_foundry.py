import json

import pytest
import yaml

from sixone_domain.core.refusal import Refusal
from sixone_events.values import Sheet
from tests.functions.formats.characters.samples import bard, read, read_actor

ATHLETE = {"flags.dnd5e.remarkableAthlete": True, "system.skills.slt.value": 0, "_stats.systemVersion": "5.1.0"}
MODERN_ATHLETE = {"name": "Remarkable Athlete", "type": "feat", "system": {"source": {"rules": "2024"}}}


def rule(kind, value, **rest):
    return {"name": "Rule", "system": {"changes": [{"key": "check", "type": kind, "value": value, **rest}]}}


def effect(key, mode, value, priority=None, **rest):
    return {"name": "Charm", "changes": [{"key": key, "mode": mode, "value": value, "priority": priority}], **rest}


def test_a_sheet_is_derived_with_its_sources():
    character = read_actor(bard())
    assert character.sheet == Sheet(
        int_mod=4,
        wis_mod=1,
        cha_mod=3,
        proficiency_bonus=3,
        gaming_set="proficient",
        sleight_of_hand=5,
        perception=1,
        passive_perception=11,
    )
    assert (character.purse, character.currency, character.npc, character.warnings) == (41_099, "gold", False, [])
    assert character.sources["int_mod"] == "INT 19 (with 'Wit'): (19 - 10) / 2, rounded down"
    assert character.sources["sleight_of_hand"] == "DEX +2, proficiency +3"
    assert character.command().outside_ids == {"foundry": "a1B2c3D4e5F6g7H8"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("old.json", json.dumps(bard()).replace('"system', '"data')),
        ("wrapped.json", json.dumps({"actor": bard()})),
        ("list.json", json.dumps([bard()])),
        ("pack.yml", yaml.safe_dump(bard())),
        ("unnamed", yaml.safe_dump(bard())),
        ("unnamed", json.dumps(bard()).encode("utf-16")),
    ],
    ids=["1.x", "wrapped", "list", "yaml", "yaml without suffix", "utf-16 without suffix"],
)
def test_every_form_of_a_file_gives_the_same_character(name, text):
    assert read(name, text) == [read_actor(bard()).model_copy(update={"file": name})]


def test_yaml_keeps_names_and_ids_as_written_and_follows_aliases():
    text = "name: No\n_id: 0012\nsystem:\n  abilities:\n    int: &score {value: 14}\n    wis: *score\n"
    (character,) = read("a.yaml", text)
    assert (character.name, character.outside_ids, character.sheet.wis_mod) == ("No", {"foundry": "0012"}, 2)
    assert character.command().sheet.cha_mod is None


def test_an_export_without_an_id_is_known_by_its_source():
    assert read_actor(bard({"_id": None})).outside_ids == {}
    assert read_actor(bard({"_id": None, "_stats.exportSource.uuid": "Actor.xyz"})).outside_ids == {"foundry": "xyz"}


@pytest.mark.parametrize(
    ("changes", "field", "value"),
    [
        ({"type": "npc", "system.details.cr": 9}, "proficiency_bonus", 4),
        ({"type": "npc", "system.details.cr": None}, "proficiency_bonus", 3),
        ({"type": "npc", "system.details.cr": 0.25, "items": []}, "proficiency_bonus", 2),
        ({"system.skills.slt.value": 0.5}, "sleight_of_hand", 3),
        ({"system.skills.slt.value": 4}, "sleight_of_hand", 8),
        ({"system.skills.slt.ability": "cha"}, "sleight_of_hand", 6),
        ({"system.skills.slt.bonuses.check": "+@abilities.wis.mod"}, "sleight_of_hand", 6),
        ({"system.abilities.dex.bonuses.check": "max(1, floor(@classes.bard.levels / 2) * 2)"}, "sleight_of_hand", 7),
        ({"system.bonuses.abilities": {"check": "1[luck]", "skill": "@prof-1", "save": "9"}}, "perception", 4),
        ({"system.skills.prc.bonuses.passive": 2}, "passive_perception", 13),
        ({"flags.sw5e.observantFeat": True}, "passive_perception", 16),
        ({"flags.dnd5e.jackOfAllTrades": True}, "perception", 2),
        ({"flags.dnd5e.remarkableAthlete": True, "system.skills.slt.value": 0}, "sleight_of_hand", 4),
        ({"system.skills.prc.roll.mode": 1, "_stats.systemVersion": "5.1.2"}, "passive_perception", 16),
        ({"system.skills.prc.roll.mode": 1, "_stats.systemVersion": "4.3.0"}, "passive_perception", 11),
        ({**ATHLETE, "items.0.system.source.rules": "2014"}, "sleight_of_hand", 4),
        ({**ATHLETE, "items.0.system.source.rules": "2024"}, "sleight_of_hand", 2),
        ({**ATHLETE, "items.2": MODERN_ATHLETE, "items.0.system.source.rules": "2014"}, "sleight_of_hand", 2),
        ({"system.skills.slt.roll.bonus": "5", "system.rolls.ability.check.bonus": "1"}, "sleight_of_hand", 11),
        ({"system.abilities.wis.check.roll.bonus": "2", "system.rolls.ability.skill.bonus": "1"}, "perception", 4),
        ({"system.skills.slt": {"roll": {"bonus": "1"}, "bonuses": {"check": "1"}}}, "sleight_of_hand", 3),
        ({"system.rolls.ability.skill.proficiency": 1}, "perception", 4),
        ({"system.rolls.ability.tool.proficiency": 2}, "gaming_set", "expertise"),
        ({"system.rolls.ability.check.mode": -1, "_stats.systemVersion": "6.0.1"}, "passive_perception", 6),
        ({"system.tools.dice.value": 0}, "gaming_set", "none"),
        ({"system.tools.sabaccdeck.value": 2}, "gaming_set", "expertise"),
        ({"flags.dnd5e.toolExpertise": True}, "gaming_set", "expertise"),
        ({"system.tools": None, "system.traits.toolProf.value": ["thief", "card"]}, "gaming_set", "proficient"),
        ({"system.tools": {}, "items": [{"type": "tool", "name": "Dice Set"}]}, "gaming_set", "none"),
    ],
)
def test_stored_values_give_the_sheet(changes, field, value):
    assert getattr(read_actor(bard(changes)).sheet, field) == value


CHA = "system.abilities.cha.value"
SKILL_BONUS = "system.bonuses.abilities.skill"


@pytest.mark.parametrize(
    ("effects", "field", "value"),
    [
        ([effect(CHA, 1, "0.5")], "cha_mod", -1),
        ([effect(CHA, 2, "+1")], "cha_mod", 4),
        ([effect(CHA, 3, "12")], "cha_mod", 1),
        ([effect(CHA, 4, "12")], "cha_mod", 3),
        ([effect(CHA, 5, "12")], "cha_mod", 1),
        ([effect(CHA, 5.0, 12.0)], "cha_mod", 1),
        ([effect(CHA, 5, "12"), effect(CHA, 2, "2")], "cha_mod", 1),
        ([effect(CHA, 5, "12", priority=0), effect(CHA, 2, "2")], "cha_mod", 2),
        ([effect(CHA, 2, "9", disabled=True)], "cha_mod", 3),
        ([{"system": {"changes": [{"key": CHA, "type": "override", "value": 20}]}}], "cha_mod", 5),
        ([effect(SKILL_BONUS, 2, "1"), effect(SKILL_BONUS, 2, "1d4"), effect(SKILL_BONUS, 2, "2")], "perception", 4),
        ([effect(SKILL_BONUS, 2, "1"), effect(SKILL_BONUS, 4, "3")], "perception", 4),
        ([effect(SKILL_BONUS, 2, "1"), effect("system.rolls.ability.skill.bonus", 2, "2")], "perception", 4),
        ([effect(CHA, 2, "4", duration={"value": 60, "expired": True})], "cha_mod", 3),
        ([effect(CHA, 2, "4", duration={"seconds": 60, "remaining": 0})], "cha_mod", 3),
        ([effect(CHA, "subtract", "4")], "cha_mod", 1),
        ([rule("dnd5e.bonus", "2")], "perception", 3),
        ([effect("system.attributes.prof", 2, "1")], "sleight_of_hand", 6),
        ([effect("system.skills.slt.ability", 5, "int")], "sleight_of_hand", 7),
        ([effect("system.tools.card.value", 4, "2")], "gaming_set", "expertise"),
        ([effect("flags.dnd5e.observantFeat", 5, "true")], "passive_perception", 16),
    ],
)
def test_effects_apply_by_mode_and_priority(effects, field, value):
    assert getattr(read_actor(bard({"effects": effects})).sheet, field) == value


@pytest.mark.parametrize(
    ("stored", "changes", "passive"),
    [
        (0, [(2, 1), (2, 1)], 16),
        (0, [(2, 1), (2, 1), (2, -1)], 11),
        (1, [(2, 1), (2, -1)], 11),
        (-1, [(2, -1)], 6),
        (-1, [(4, 1)], 16),
        (1, [(3, 0)], 11),
        (1, [(2, 1), (5, -1)], 6),
    ],
)
def test_advantages_cancel_and_never_add_up(stored, changes, passive):
    effects = [effect("system.skills.prc.roll.mode", mode, sign) for mode, sign in changes]
    actor = bard({"effects": effects, "system.skills.prc.roll.mode": stored, "_stats.systemVersion": "5.3.3"})
    assert read_actor(actor).sheet.passive_perception == passive


def test_what_cannot_bear_on_the_sheet_raises_no_doubt():
    flags = ("advantage.attack.all", "advantage.ability.save.all", "advantage.skill.ste")
    effects = [effect(f"flags.midi-qol.{flag}", 0, "1") for flag in flags]
    effects.append(rule("dnd5e.bonus", "9", conditions='{"k": "roll.skill", "o": "exact", "v": "per"}'))
    assert read_actor(bard({"effects": effects, "_stats.systemVersion": "6.9.9"})) == read_actor(bard())


@pytest.mark.parametrize(
    ("item", "int_mod"),
    [
        ({"equipped": False}, -1),
        ({"equipped": True, "attunement": "required", "attuned": False}, -1),
        ({"equipped": True, "attunement": 1}, -1),
        ({"equipped": True, "attunement": 2}, 4),
        ({"equipped": True, "attunement": "optional", "attuned": False}, 4),
        ({}, 4),
    ],
)
def test_an_items_effect_needs_the_item_in_use(item, int_mod):
    assert read_actor(bard({"items.2.system": item})).sheet.int_mod == int_mod


def test_an_effect_meant_for_a_target_is_not_the_owners():
    assert read_actor(bard({"items.2.effects.0.transfer": False})).sheet.int_mod == -1


@pytest.mark.parametrize(
    ("origin", "disabled", "equipped", "cha_mod"),
    [("ring", False, True, 4), ("lost", False, True, 4), ("ring", True, True, 3), ("ring", False, False, 3)],
)
def test_an_effect_copied_to_the_actor_counts_once_at_most(origin, disabled, equipped, cha_mod):
    ring = {"_id": "ring", "system": {"equipped": equipped}, "effects": [effect(CHA, 2, "2", transfer=True)]}
    copy = effect(CHA, 2, "2", origin=f"Actor.me.Item.{origin}", disabled=disabled, transfer=False)
    assert read_actor(bard({"items": [ring], "effects": [copy]})).sheet.cha_mod == cha_mod


@pytest.mark.parametrize(
    "formula", ["1d4", "@scale.bard.die", "__import__('os').getpid()", "9**9**9", "1/0", "(" * 199]
)
def test_a_formula_that_is_not_arithmetic_is_left_out_with_a_warning(formula):
    character = read_actor(bard({"system.skills.slt.bonuses.check": formula}))
    assert character.sheet.sleight_of_hand == 5
    assert "is not a fixed number" in character.warnings[0]


@pytest.mark.parametrize(
    ("changes", "doubt"),
    [
        ({"effects": [effect(CHA, 0, "2")]}, "cannot be worked out"),
        ({"effects": [effect("system.skills.prc.passive", 2, "5")]}, "cannot be worked out"),
        ({"effects": [effect(CHA, 2, "2", duration={"rounds": 10})]}, "temporary"),
        ({"system.tools": {}, "system.traits.toolProf.custom": "Playing cards"}, "suggests a gaming set"),
        ({"effects": [effect("flags.midi-qol.advantage.skill.prc", 0, "1")]}, "'Charm' on flags.midi-qol"),
        ({"effects": [effect("flags.midi-qol.disadvantage.ability.check.all", 5, "1")]}, "'Charm' on flags.midi-qol"),
        ({"effects": [effect("flags.automated-conditions-5e.skill.bonus", 0, "2")]}, "'Charm' on flags.automated"),
        ({"flags.midi-qol.advantage.skill.all": True}, "flags.midi-qol.advantage.skill.all"),
        ({"items.2.flags.babonus.bonuses.a": {"type": "test", "name": "Luck"}}, "bonus 'Luck' is left out"),
        ({"effects": [rule("dnd5e.bonus", "2", conditions={"k": "roll.ability", "v": "wis"})]}, "'Rule' on"),
        ({"effects": [{"statuses": ["poisoned"]}]}, "poisoned"),
        ({"_stats.systemVersion": "7.0.0"}, "newest that is known is 6.x"),
        ({"_stats.systemId": "a5e"}, "of the system 'a5e'"),
        (ATHLETE, "taken for the 2024 feature"),
        ({"system.currency.sp": -3}, "negative coin is taken off the purse: -3 sp"),
        ({"items": []}, "no class levels"),
        ({"items.1.type": "Class"}, "'Rogue' has levels, but is not a class"),
    ],
)
def test_doubts_are_stated(changes, doubt):
    (warning,) = read_actor(bard(changes)).warnings
    assert doubt in warning


def test_blank_coins_count_as_none_with_a_warning():
    character = read_actor(bard({"system.currency": {"gp": None, "sp": "", "cp": 1}}))
    assert (character.purse, len(character.warnings)) == (1, 2)


@pytest.mark.parametrize(
    ("coins", "campaign", "purse", "currency", "left_out"),
    [
        ({"gp": 5}, "credits", 0, "gold", {"gold": 500}),
        ({"gc": 70}, "gold", 0, "credits", {"credits": 70}),
        ({"gp": 5, "gc": 70}, None, 70, "credits", {"gold": 500}),
        ({"gp": 5, "gc": 70}, "gold", 500, "gold", {"credits": 70}),
    ],
)
def test_coins_of_another_currency_are_never_converted(coins, campaign, purse, currency, left_out):
    character = read_actor(bard({"system.currency": coins}), campaign)
    assert (character.purse, character.currency) == (purse, currency)
    assert character.other_coins == left_out


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"type": "vehicle"}, "its type is 'vehicle'"),
        ({"system": {"abilities": {"int": {"mod": 2}}}}, "not a dnd5e or SW5E actor"),
        ({"name": " "}, "needs a name"),
        ({"name": "\ud800"}, "not valid text"),
        ({"name": "\x1b[32mBo"}, "not valid text"),
        ({"system.abilities.wis.value": "wise"}, "abilities.wis.value must be a number, not 'wise'"),
        ({"system.abilities.wis.value": 900}, "WIS modifier cannot be 445"),
        ({"system.currency.gp": -1}, "currency.gp.* makes the purse negative"),
        ({"system.currency.cp": 0.5}, "currency.cp"),
        ({"system.currency.pp": 10**12}, "a purse holds at most"),
        ({"effects": [effect(CHA, 2, "0")] * 501}, "at most 500 changes"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(changes, cause):
    with pytest.raises(Refusal, match=f"^actor.json: .*{cause}"):
        read_actor(bard(changes))
