"""The character builder at sw5e.com exports choices, and tweaks to the numbers made from them."""

from collections.abc import Iterator

from sixone_functions.formats.characters.documents import as_text, at, documents_at, integer_at, list_at
from sixone_functions.formats.characters.findings import BASE, Findings, Part, modifier_of
from sixone_functions.formats.characters.purse import hold
from sixone_functions.formats.characters.sw5e_species import fixed_increases
from sixone_functions.formats.uploads import quoted, unreadable

_SKILLS = {"sleight_of_hand": ("Dexterity", "Sleight of Hand"), "perception": ("Wisdom", "Perception")}
# The builder keeps no record of the tools that a background gives, unless the player adds them.
_GAMING_BACKGROUNDS = (
    *("Addict", "Crime Lord", "Criminal", "Far Traveler", "Force Adept", "Gambler", "Laborer", "Mercenary"),
    *("Noble", "Office Worker", "Pirate", "Racer", "Smuggler", "Soldier", "Spacer"),
)


def is_builder_character(document: object) -> bool:
    return at(document, "builderVersion") is not None or isinstance(at(document, "baseAbilityScores.Wisdom"), str)


def read_builder_character(where: str, document: object) -> Findings:
    findings = Findings(npc=False, fund=False)
    findings.set_name(as_text(at(document, "name")), where)
    findings.set_id("sw5e", as_text(at(document, "id")))
    species = as_text(at(document, "species.name"))
    fixed = fixed_increases(species)
    if fixed is None:
        findings.warn(
            f"The species {quoted(species)} is unknown, so its fixed increases are left out. Check the sheet."
        )
    scores = {}
    for ability in ("Dexterity", "Intelligence", "Wisdom", "Charisma"):
        parts = _score(where, document, ability, (fixed or {}).get(ability, 0))
        scores[ability] = sum(value for value, _ in parts)
        if ability != "Dexterity":
            remark = ", ".join(f"{label} {value}" for value, label in parts)
            findings.set_score(ability[:3].lower(), scores[ability], f" ({remark})", where)
    usual = findings.proficiency_for([integer_at(where, each, "levels") for each in documents_at(document, "classes")])
    parts = _tweaked(where, document, "proficiencyBonus", [usual])
    proficiency = findings.set_sum("proficiency_bonus", parts, where)
    checks = {}
    for field, (ability, skill) in _SKILLS.items():
        path = f"abilityScores.{ability}.skills.{skill}"
        parts = [(modifier_of(scores[ability]), ability[:3].upper()), *_training(document, path, skill, proficiency)]
        checks[field] = findings.set_sum(field, _tweaked(where, document, path, parts), where)
    parts = _tweaked(where, document, "passivePerception", [BASE, (checks["perception"], "Perception")])
    findings.set_sum("passive_perception", parts, where)
    findings.set_gaming_set(_proficiencies(document), where)
    _doubt_what_the_builder_omits(document, findings)
    credits = at(document, "credits")
    if as_text(credits).startswith("-"):
        findings.warn(f"The character has overspent, to {quoted(as_text(credits))} credits. The builder shows 0 too.")
        credits = "0"
    if credits is not None:
        hold(findings, "cr", credits, "credits", where)
    return findings


def _feats_and_improvements(document: object) -> list[object]:
    taken = (each for one in documents_at(document, "classes") for each in list_at(one, "abilityScoreImprovements"))
    return [at(document, "background.feat"), *taken]


def _score(where: str, document: object, ability: str, fixed: int) -> list[Part]:
    base = integer_at(where, document, f"baseAbilityScores.{ability}")
    if not base:
        raise unreadable(where, f"it has no {ability} score; finish the character's abilities and export it again")
    improved = 0
    for taken in _feats_and_improvements(document):
        improved += integer_at(where, taken, f"abilityScoreImprovements.{ability}") or 0
        increases = (each for each in documents_at(taken, "abilitiesIncreased") if each.get("name") == ability)
        improved += sum(integer_at(where, each, "value") or 0 for each in increases)
    chosen = integer_at(where, document, f"species.abilityScoreImprovement.{ability}") or 0
    parts = [(base, "base score"), (fixed + chosen, "species"), (improved, "improvements")]
    return _tweaked(where, document, f"abilityScores.{ability}.score", [part for part in parts if part[0]])


def _tweaked(where: str, document: object, path: str, parts: list[Part]) -> list[Part]:
    override, bonus = (integer_at(where, document, f"tweaks.{path}.{kind}") for kind in ("override", "bonus"))
    if override is not None:
        return [(override, "the player's override")]
    return [*parts, (bonus, "the player's tweak")] if bonus else parts


def _training(document: object, path: str, skill: str, proficiency: int) -> list[Part]:
    tweak, classes = at(document, f"tweaks.{path}.proficiency"), documents_at(document, "classes")
    if tweak == "Expertise" or any(skill in list_at(each, "expertise") for each in classes):
        return [(2 * proficiency, "expertise")]
    if tweak == "Proficient" or any(
        skill in list_at(each, "skills") for each in (*classes, at(document, "background"))
    ):
        return [(proficiency, "proficiency")]
    return []


def _proficiencies(document: object) -> Iterator[tuple[str, int]]:
    # Early versions list a proficiency by its name alone.
    for each in (*list_at(document, "customProficiencies"), *list_at(document, "background.toolProficiencies")):
        yield (
            as_text(at(each, "name") or each),
            2 if as_text(at(each, "proficiencyLevel")).lower() == "expertise" else 1,
        )


def _doubt_what_the_builder_omits(document: object, findings: Findings) -> None:
    background = as_text(at(document, "background.name"))
    if findings.numbers["gaming_set"] == "none" and background in _GAMING_BACKGROUNDS:
        findings.warn(f"The {background} background offers a gaming set, but the file lists none. Check gaming_set.")
    feats = [*(at(each, "name") for each in _feats_and_improvements(document)), *list_at(document, "customFeats")]
    for feat in ("Observant", "Perceptive", "Quick-Fingered"):
        if feat.lower() in (as_text(each).lower() for each in feats):
            findings.warn(f"The builder counts the feat {feat} only if the player tweaks the numbers. Check the sheet.")
