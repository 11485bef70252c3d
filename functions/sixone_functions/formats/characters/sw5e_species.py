"""An SW5E species always gives these ability increases. The builder looks them up, and leaves them out of a file."""

import re

_ABILITIES = ("Dexterity", "Intelligence", "Wisdom", "Charisma")
# The species are grouped by their increases to those abilities, and spelled with their letters alone.
_SPECIES = {
    (0, 0, 0, 0): "abyssin dowutinyoung droidclassiv droidclassv eshkha fleshraider gamorrean gank halfhuman houk "
    "human huttadolescent karkarodon kiffar massassi mustafarian nikto shistavanen taung tognath "
    "togorian tusken weequay wookiee zabrak",
    (0, 0, 0, 1): "aqualish dashade devaronian lasat",
    (0, 0, 0, 2): "arcona clawdite codruji droidclassiii moncalamari pantoran sithpureblood theelin zeltron",
    (0, 0, 1, 0): "advozse anx besalisk chevin chironian felucian gran klatooinian quarren talz trandoshan",
    (0, 0, 1, 2): "diathim ithorian neimoidian",
    (0, 0, 2, 0): "aingtii draethos gotal mikkian pauan rattataki thisspiasian togruta voss vurk",
    (0, 0, 2, 1): "miraluka",
    (0, 1, 0, 0): "gand gormak harch herglic kyuzo rakata ugor yevetha",
    (0, 1, 0, 2): "pyke toydarian zygerrian",
    (0, 1, 2, 0): "caamasi lannik quermian",
    (0, 2, 0, 0): "anzellan baragwin colicoid droidclassi droidclassii givin iktotchi killik patrolian ugnaught "
    "umbaran verpine",
    (0, 2, 0, 1): "chadrafan chiss muun ortolan selkath",
    (0, 2, 1, 0): "anomid arkanian cerean hodin kaminoan",
    (1, 0, 0, 0): "barabel dug kaleesh kalleran ryn ssiruu",
    (1, 0, 0, 2): "falleen kushiban squib twilek",
    (1, 0, 2, 0): "defel keldor",
    (1, 2, 0, 0): "bith bothan nothoiin sullustan tarasin",
    (2, 0, 0, 0): "ewok geonosian gungan noghri rishii rodian selonian tissshar zilkin",
    (2, 0, 0, 1): "aleena ardennian balosar cathar culisetto palowick",
    (2, 0, 1, 0): "chagrian echani kage lurmen nautolan xexto",
    (2, 1, 0, 0): "duros jawa kubaz mirialan",
}


def fixed_increases(species: str) -> dict[str, int] | None:
    """Return None for a species that is unknown."""
    spelling = re.sub("[^a-z]", "", species.lower())
    for increases, names in _SPECIES.items():
        if spelling in names.split():
            return dict(zip(_ABILITIES, increases, strict=True))
    return None
