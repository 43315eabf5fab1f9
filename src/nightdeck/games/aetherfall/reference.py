"""The numbers and tables that `data/reference.toml` quotes, taken from the rules themselves."""

from collections.abc import Mapping
from functools import cache

from nightdeck.engine.topics import Rows, Topic, Topics
from nightdeck.games.aetherfall import catalog, economy, magic, sheet, zones
from nightdeck.games.aetherfall.actions import running, talking
from nightdeck.games.aetherfall.state import COUNTS_A_MINUTE, House


@cache
def _written() -> dict[str, Topic]:
    return catalog.table("reference", Topic)


def _values(house: House | None) -> dict[str, object]:
    return {
        "house": house or House(),
        "economy": economy,
        "magic": magic,
        "running": running,
        "margins": talking.MARGINS,
        "counts_a_minute": COUNTS_A_MINUTE,
        "per_net": zones.POINTS_PER_NET,
        "tier_size": sheet.TIER_SIZE,
        "wild_bonus": sheet.WILD_BONUS,
    }


def _spans(entries: Mapping[str, catalog.Span]) -> Rows:
    unusual = {"trivial": "No roll", "severe": f"{catalog.DIFFICULTIES['severe'].most} or worse"}
    return [(span.name, unusual.get(id) or _span(span)) for id, span in entries.items()]


def _span(span: catalog.Span) -> str:
    if span.least == span.most:
        return str(span.least)
    return f"{span.least:+} to {span.most:+}{' or more' * span.open_ended}"


@cache
def _tables() -> dict[str, Rows]:
    attitudes = ((it.name, f"{it.modifier:+}") for it in catalog.ATTITUDES.values())
    complications = enumerate(catalog.COMPLICATIONS.values(), 1)
    vehicles = catalog.VEHICLES.values()
    tiers = (
        (tier.name, str(tier.margin), f"{tier.accumulation:+}", f"{tier.backlash}%")
        for tier in catalog.SPELL_TIERS.values()
    )
    return {
        "difficulty": [("Conditions", "Modifier"), *_spans(catalog.DIFFICULTIES)],
        "social": [("Disposition", "Modifier"), *attitudes],
        "injury": [
            ("Tier", "Penalty"),
            *((str(n), str(p)) for n, p in enumerate(sheet.TIER_PENALTIES, 1)),
        ],
        "complications": [("d6", "Complication"), *((str(n), it.name) for n, it in complications)],
        "vehicles": [
            ("Vehicle", "Counts a band", "Reliability"),
            *((it.name, str(it.speed), str(it.reliability or "No engine")) for it in vehicles),
        ],
        "baselines": [("Place", "Baseline"), *_spans(catalog.BASELINES)],
        "casting": [("Tier", "From margin", "Zone", "Backlash"), *tiers],
        "payouts": [("Payout", "Marks"), *((it.name, it.marks) for it in catalog.PAYOUTS.values())],
        "backing": [
            ("Backing", "Station Floor"),
            *((it.name, str(it.floor)) for it in catalog.BACKING.values()),
        ],
    }


TOPICS = Topics(_written, _values, _tables)
