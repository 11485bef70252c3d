"""Other people's exports, which are not in this repository. SIXONE_FOUNDRY_SAMPLES names their folder."""

import os
from pathlib import Path

import pytest

from tests.functions.formats.characters.samples import read


@pytest.mark.parametrize(
    ("file", "numbers", "purse", "currency"),
    [
        ("dnd5e-2.1.5-riswynn.json", (1, 2, -1, 2, "none", 6, 12), 500, "gold"),
        ("dnd5e-3.3.1-sefris.json", (0, -1, 4, 2, "proficient", 2, 9), 1500, "gold"),
        ("sw5e-module-spy.json", (1, 2, 3, 2, "none", 4, 16), 0, "credits"),
    ],
)
def test_a_real_actor_gives_the_values_of_the_systems_formulas(file, numbers, purse, currency):
    (character,) = read(file, (Path(os.environ["SIXONE_FOUNDRY_SAMPLES"]) / file).read_bytes())
    assert tuple(character.sheet.model_dump(exclude={"perception"}).values()) == numbers
    assert (character.purse, character.currency, character.warnings) == (purse, currency, [])
