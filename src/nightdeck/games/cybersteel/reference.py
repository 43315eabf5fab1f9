"""The numbers and tables that `data/reference` quotes, taken from the rules themselves."""

from functools import cache

from nightdeck.engine.topics import Rows, Topic, Topics
from nightdeck.games.cybersteel.catalog import INJURIES, WEAPON_CLASSES
from nightdeck.games.cybersteel.combat.injuries import CHARTS
from nightdeck.games.cybersteel.combat.targeting import ARMOR_TABLE
from nightdeck.games.cybersteel.edges import NAMES
from nightdeck.games.cybersteel.state import House
from nightdeck.games.cybersteel.tables import table
from nightdeck.games.cybersteel.trackers import STAGES


@cache
def _written() -> dict[str, Topic]:
    return table("reference", Topic)


def _values(house: House | None) -> dict[str, object]:
    return {"house": house or House()}


@cache
def _tables() -> dict[str, Rows]:
    armor = (
        (f"Weapon Tier {tier}", *("No Effect" if e is None else NAMES[e] or "Normal" for e in row))
        for tier, row in ARMOR_TABLE.items()
    )
    bands = ((w.name, str(w.close), str(w.ideal), str(w.maximum)) for w in WEAPON_CLASSES.values())
    stages = ((name, *(str(at.get(n, "-")) for n in (4, 6, 8))) for name, at in STAGES.items())
    charts = zip(*([INJURIES[id].name for id in chart] for chart in CHARTS.values()), strict=True)
    return {
        "armor": [("Against", *(f"Armor Tier {tier}" for tier in ARMOR_TABLE)), *armor],
        "range": [("Weapon", "Close to", "Ideal to", "Maximum"), *bands],
        "trackers": [("From which mark", "4 boxes", "6 boxes", "8 boxes"), *stages],
        "consequences": [
            ("d10", "Living", "Mech or synth", "Vehicle"),
            *((str(face), *names) for face, names in enumerate(charts, 1)),
        ],
    }


TOPICS = Topics(_written, _values, _tables)
