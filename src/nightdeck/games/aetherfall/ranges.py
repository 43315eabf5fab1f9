"""The book's ranges. A value outside one is an objection, so the GM can allow it."""

from collections.abc import Iterator

from nightdeck.games.aetherfall.catalog import BACKING, BASELINES, COST_TIERS, STATIONS, Span
from nightdeck.games.aetherfall.characters import Design, Sheet
from nightdeck.games.aetherfall.state import Scene

STAT = Span(name="A stat", least=-3, most=3)
LEVEL = Span(name="A skill's level", most=5)
RATING = Span(name="A Galvanic rating", most=3)
STATION = Span(name="Station", most=len(STATIONS) - 1)
COST_TIER = Span(name="A Cost Tier", most=len(COST_TIERS) - 1)
BACKING_LEVEL = Span(name="Backing", least=1, most=len(BACKING))
WRONG_CONTEXT = Span(name="The wrong kind of threat", least=-20, most=-10)
THREAT_STATS = "br", "sp"


def outside(span: Span, value: int | None) -> Iterator[str]:
    if value is not None and (value < span.least or (value > span.most and not span.open_ended)):
        most = f"{span.most} or more" if span.open_ended else span.most
        yield f"{span.name} runs from {span.least} to {most} in the book, not {value}."


def of_sheet(sheet: Sheet) -> Iterator[str]:
    for stat in sheet.stats.values():
        yield from outside(STAT, stat)
    for level in sheet.skills.values():
        yield from outside(LEVEL, level)
    for skill, stat_id in sheet.skill_stats.items():
        yield from of_skill_stat(skill, stat_id)


def of_skill_stat(skill: str, stat: str | None) -> Iterator[str]:
    if skill == "intimidation" and stat not in (None, *THREAT_STATS):
        yield "Intimidation goes with BR or with SP."


def of_baseline(location: str | None, baseline: int | None) -> Iterator[str]:
    if location:
        yield from outside(BASELINES[location], baseline)


def of_design(design: Design) -> Iterator[str]:
    if not design.drawback:
        yield "Every device has a drawback: give it one."
    if design.analog != "spectacular":  # Ruling device-gaps.
        yield from outside(RATING, design.rating)


def of_scene(scene: Scene) -> Iterator[str]:
    yield from outside(BACKING_LEVEL, scene.society.backing)
    for zone in scene.zones.values():
        yield from of_baseline(zone.location, zone.baseline)
    for character in scene.characters.values():
        yield from of_sheet(character)
        yield from outside(STATION, character.station)
        for device in character.devices.values():
            yield from of_design(device)
