"""A small site from a security level, for when the players hack something unprepared."""

from random import Random

from msgspec.structs import replace

from nightdeck.content.data import load_table
from nightdeck.engine.state import Record
from nightdeck.games.cyberdiving.catalog import MOST_ICE
from nightdeck.games.cyberdiving.divers import Skills, Stats
from nightdeck.games.cyberdiving.entries import (
    DiverEntry,
    GoalEntry,
    IceEntry,
    LayerEntry,
    LinkEntry,
    ObjectEntry,
    PlaceEntry,
    ProgramEntry,
)
from nightdeck.games.cyberdiving.scenario import DiveScenario
from nightdeck.games.cyberdiving.state import Dive

_OWNERS = ("Kestrel", "Marrow", "Okuda", "Pale Tide", "Vantage", "Brightline", "Cinder", "Halfmoon")
_ROOMS = ("Records", "Workshop", "Boardroom", "Mail Room", "Gallery", "Counting House", "Library")


class Recipe(Record):
    trade: str
    credential: str
    seal: str
    room: str
    ice: list[str]


RECIPES = load_table("nightdeck.games.cyberdiving", "sketches", Recipe)


def sample_diver() -> DiverEntry:
    return DiverEntry(
        name="Kira",
        concept="A diver to try the site with",
        stats=Stats(8, 8, 7, 5),
        skills=Skills(14, 13, 12, 10, 14),
        deck="titan-concordance",
        programs=[
            "plasma-blade",
            ProgramEntry("shield", 3, running=3),
            "spoof",
            "decrypt",
            "backdoor",
            "scan",
        ],
    )


def blank() -> DiveScenario:
    return DiveScenario(
        game="cyberdiving",
        title="A new site",
        level=3,
        divers=[sample_diver()],
        layers=[LayerEntry(0, "Public")],
        places=[PlaceEntry("Lobby", waypoint="public", terminal=True)],
    )


def empty_campaign(title: str) -> Dive:
    return replace(blank(), title=title, divers=[]).build()


def sketch(level: int, random: Random) -> DiveScenario:
    recipe = RECIPES[str(level)]
    side, store = random.sample(_ROOMS, 2)
    site = blank()
    site.title, site.level = f"{random.choice(_OWNERS)} {recipe.trade}", level
    site.layers.append(LayerEntry(1, "Private", recipe.credential))
    site.places += [
        PlaceEntry("Checkpoint", mapped=True),
        *(PlaceEntry(name, layer=1) for name in ("Landing", "Hall", side, store)),
    ]
    site.links = [
        LinkEntry("Lobby", "Checkpoint"),
        LinkEntry("Checkpoint", "Landing", gateway=recipe.seal, firewall=level),
        *(LinkEntry("Landing", "Hall"), LinkEntry("Hall", side)),
        LinkEntry(random.choice(["Hall", side]), store),
    ]
    patrol, *sleepers = recipe.ice
    site.ice = [
        IceEntry(patrol, "Hall", "patrol", route=[side]),
        *(IceEntry(kind, random.choice([side, store])) for kind in sleepers),
    ][: MOST_ICE.get(level)]
    site.objects = [ObjectEntry(recipe.room, store, "Key Files", packets=random.randint(1, 3))]
    site.goal = GoalEntry("Find the data, copy it and get out.", copy=["Key Files"])
    return site
