"""What a file says is laid over what is known of a character, from the campaign or from an earlier file."""

from collections.abc import Container, Sequence

from sixone_domain.books.coins import Coins
from sixone_domain.core.labels import label_of
from sixone_domain.core.limits import require_within
from sixone_events.commands import MAX_OUTSIDE_IDS
from sixone_events.values import SHEET_FIELDS, Sheet
from sixone_functions.formats.characters.model import Reading
from sixone_functions.formats.characters.purse import shown

_BOUND = 50  # No modifier on a sheet is further from 0.


def merged(readings: Sequence[Reading], campaign: Coins | None) -> Reading:
    """As if each were imported in turn, later numbers win and the first purse stays. An empty purse may be filled."""
    whole, *rest = (_cited(reading) for reading in readings) if len(readings) > 1 else readings
    for later in rest:
        later = adjusted(later, whole.sheet, set(whole.sources) - set(whole.inferred))
        given = later.sheet.model_dump(include=set(later.sources))
        warnings = whole.warnings + later.warnings
        warnings += [
            f"The {label_of(name)} of {value} in {later.file} replaces the {dict(whole.sheet)[name]} in {whole.file}."
            for name, value in given.items()
            if name in whole.sources and name not in whole.inferred and dict(whole.sheet)[name] != value
        ]
        if whole.purse and later.purse and whole.purse != later.purse:
            warnings.append(
                f"The purse of {shown(later, campaign)} in {later.file} is not added: the first one counts."
            )
        payer = whole if whole.purse or "purse" not in later.sources else later
        inferred = {name: basis for name, basis in whole.inferred.items() if name not in given}
        inferred |= {n: basis for n, basis in later.inferred.items() if n in whole.inferred or n not in whole.sources}
        changes = {
            "purse": payer.purse,
            "currency": payer.currency,
            "other_coins": later.other_coins | whole.other_coins,
            "npc": whole.npc if later.npc is None else later.npc,
            "sheet": whole.sheet.model_copy(update=given),
            "sources": whole.sources | later.sources | {n: payer.sources[n] for n in {"purse"} & set(payer.sources)},
            "inferred": inferred,
            "warnings": list(dict.fromkeys(warnings)),
            "outside_ids": whole.outside_ids | later.outside_ids,
        }
        whole = whole.model_copy(update=changes)
        require_within(len(whole.outside_ids), MAX_OUTSIDE_IDS, "outside ids for a player", "Remove one.")
    return whole


def _cited(reading: Reading) -> Reading:
    sources = {name: f"{reading.file}: {source}" for name, source in reading.sources.items()}
    return reading.model_copy(update={"sources": sources})


def adjusted(
    reading: Reading, known: Sheet, given: Container[str] = SHEET_FIELDS, corrected: Container[str] = ()
) -> Reading:
    """An inferred number supposes no training, so it must not wipe out the training that a known sheet shows."""
    numbers, sources = reading.sheet.model_dump(), dict(reading.sources)

    def keep(name: str, extra: int) -> None:
        if extra and name in reading.inferred and name in given:
            numbers[name] = max(-_BOUND, min(numbers[name] + extra, _BOUND))
            sources[name] = f"{sources.get(name, '')}, and {extra:+} that the sheet already has"

    # A check of 0 may never have been set, so it shows nothing.
    alertness = known.passive_perception - 10 - known.perception if known.perception else 0
    if reading.inferred.get("perception") == "passive_perception":
        keep("perception", -alertness)
    else:
        training = max(known.perception - known.wis_mod, 0) if known.perception else 0
        keep("perception", training + (known.wis_mod - numbers["wis_mod"] if "wis_mod" in corrected else 0))
    if "passive_perception" in reading.inferred:
        numbers["passive_perception"] = 10 + numbers["perception"]
        keep("passive_perception", alertness)
    # A sheet has no DEX, so only a lead of the proficiency bonus or more is taken for training.
    lead = known.sleight_of_hand - numbers["sleight_of_hand"]
    keep("sleight_of_hand", lead if known.sleight_of_hand and lead >= known.proficiency_bonus else 0)
    return reading.model_copy(update={"sheet": Sheet(**numbers), "sources": sources})
