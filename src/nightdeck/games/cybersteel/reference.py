"""The numbers and tables that `data/reference` quotes, taken from the rules themselves."""

from functools import cache

from nightdeck.engine.topics import Rows, Topic, Topics
from nightdeck.games.cybersteel.campaign import catalog as campaign
from nightdeck.games.cybersteel.campaign.retaliation import in_full
from nightdeck.games.cybersteel.catalog import INJURIES, WEAPON_CLASSES
from nightdeck.games.cybersteel.combat.injuries import CHARTS
from nightdeck.games.cybersteel.combat.targeting import ARMOR_TABLE
from nightdeck.games.cybersteel.rolls.edges import NAMES
from nightdeck.games.cybersteel.social.commitment import STRENGTHS
from nightdeck.games.cybersteel.state import House
from nightdeck.games.cybersteel.tables import table
from nightdeck.games.cybersteel.trackers import SIZES, STAGES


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
    stages = ((name, *(str(at.get(n, "-")) for n in SIZES)) for name, at in STAGES.items())
    charts = zip(*([INJURIES[id].name for id in chart] for chart in CHARTS.values()), strict=True)
    retaliations: dict[str, Rows] = {
        f"retaliation-{layer}": [
            ("d10", "Pressure", "Result", "What happens"),
            *(
                (str(face), row.pressure.title(), row.name, in_full(row))
                for face, id in chart.items()
                for row in [campaign.RETALIATIONS[id]]
            ),
        ]
        for layer, chart in campaign.CHARTS.items()
    }
    tiers = ((f"{n}, {t.name}", str(t.points), t.summary) for n, t in campaign.TIERS.items())
    return {
        **retaliations,
        "crew-tier": [("Tier", "Points", "What changes"), *tiers],
        "social-track": [
            ("Strength", "The agreement is"),
            *((str(n), meaning) for n, meaning in STRENGTHS.items()),
        ],
        "armor": [("Against", *(f"Armor Tier {tier}" for tier in ARMOR_TABLE)), *armor],
        "range": [("Weapon", "Close to", "Ideal to", "Maximum"), *bands],
        "trackers": [("From which mark", *(f"{n} boxes" for n in SIZES)), *stages],
        "consequences": [
            ("d10", "Living", "Mech or synth", "Vehicle"),
            *((str(face), *names) for face, names in enumerate(charts, 1)),
        ],
    }


TOPICS = Topics(_written, _values, _tables)
