"""The GM's workshop. What is being searched for or designed comes from the page's address."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, get_args

from msgspec import Struct, convert

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.adversaries import budget, design, finding
from nightdeck.games.beanstalk.adversaries.casting import Home, designed, usual_zone
from nightdeck.games.beanstalk.adversaries.catalog import READY, Package, packages
from nightdeck.games.beanstalk.adversaries.keys import spelled_out
from nightdeck.games.beanstalk.adversaries.power import listed_power
from nightdeck.games.beanstalk.adversaries.state import Power, Tier
from nightdeck.games.beanstalk.cast import AdversaryEntry, make_character
from nightdeck.games.beanstalk.catalog import SKILLS, TALENTS
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.forge.xp import earned
from nightdeck.games.beanstalk.gear.catalog import ITEMS
from nightdeck.games.beanstalk.state import Scene

if TYPE_CHECKING:
    from nightdeck.games.beanstalk.views.cards import Card

PAGE_LENGTH = 12


class Result(Struct):
    card: "Card"
    id: str
    kept: bool


class Results(Struct):
    shown: list[Result]
    total: int
    earlier: int | None
    later: int | None
    """Where the pages on either side begin."""


class Choice(Struct):
    package: Package
    gives: str
    taken: bool
    toggled: list[str]
    """The design that tapping it leads to."""


class Draft(Struct):
    card: "Card"
    packages: list[str]
    choices: dict[str, Choice]
    faults: list[str]


class Raise(Struct):
    """A condition that adds 1 to the challenge rating."""

    label: str
    worked_out: bool
    overruled: bool | None
    beyond_fights: bool


class Balance(Struct):
    power: int
    challenge: Sum | None


class Workshop(Lazy):
    challenge: int | None

    def __init__(self, scene: Scene, card: Callable[[Character], "Card"]) -> None:
        self._scene, self._card, self.challenge = scene, card, scene.budget.challenge

    @part
    def earned_xp(self) -> list[int]:
        """Of each of the party."""
        return sorted(map(earned, budget.party(self._scene)))

    @part
    def opponents(self) -> int:
        return len(budget.opposition(self._scene))

    @part
    def raises(self) -> dict[str, Raise]:
        overruled = self._scene.budget
        return {
            id: Raise(
                budget.CONDITIONS[id], holds, getattr(overruled, id), id in budget.BEYOND_FIGHTS
            )
            for id, holds in budget.worked_out(self._scene).items()
        }

    @part
    def balance(self) -> dict[str, Balance]:
        scene = self._scene
        return {
            axis: Balance(budget.total(scene, axis), budget.challenge(scene, axis))
            for axis in get_args(budget.Axis)
        }

    @part
    def usual_zone(self) -> int:
        return usual_zone(self._scene)

    def cast(self, home: Home) -> list["Card"]:
        shelf: dict[str, Character] = getattr(self._scene, home)
        return [self._card(c) for c in shelf.values() if c.side == "opposition"]

    def listed_power(self, home: Home, id: str) -> Power:
        return listed_power(self._scene, getattr(self._scene, home)[id])

    def results(self, query: str, tier: str, circle: str, skip: int) -> Results:
        found = finding.found(self._scene, query, tier, circle)
        skip = skip if 0 <= skip < len(found) else 0
        end = skip + PAGE_LENGTH
        earlier = max(0, skip - PAGE_LENGTH) if skip else None
        shown = [self._result(listing) for listing in found[skip:end]]
        return Results(shown, len(found), earlier, end if end < len(found) else None)

    def _result(self, listing: finding.Listing) -> Result:
        kept = listing.circle == finding.KEPT
        adversary = self._scene.kept[listing.id] if kept else _specimen(listing.id)
        return Result(self._card(adversary), listing.id, kept)

    def draft(self, tier: Tier, chosen: str, name: str, concept: str) -> Draft:
        """`chosen` is the ids of packages, with spaces between."""
        ids = [id for id in dict.fromkeys(chosen.split()) if id in packages()]
        choices = {
            id: Choice(p, ", ".join(_gives(p.gives)), id in ids, design.toggled(ids, id))
            for id, p in packages().items()
        }
        adversary = designed(self._scene, tier, ids, name[:60], concept[:300])
        return Draft(self._card(adversary), ids, choices, list(design.faults(tier, ids)))


@lru_cache(maxsize=256)
def _specimen(id: str) -> Character:
    """A ready adversary, only to be looked at. Our data needs none of the slow respelling."""
    entry = convert(spelled_out(READY[id].sheet.keys), AdversaryEntry)
    return make_character(entry, id, Scene(title="The catalogue"))


def _rated(name: str, number: int) -> str:
    return f"{name}\N{NO-BREAK SPACE}{number}"


def _gives(keys: Mapping[str, Any]) -> Iterator[str]:
    for key, value in keys.items():
        match key:
            case "characteristics":
                unusual = {name: n for name, n in value.items() if n != design.USUAL_SCORE}
                yield from (_rated(name.title(), n) for name, n in unusual.items())
                if not unusual:
                    yield f"{design.USUAL_SCORE} in each"
            case "skills":
                for id, ranks in value.items():
                    yield _rated(SKILLS[id].name if id in SKILLS else id.title(), ranks)
            case "talents":
                yield from (TALENTS[id].summary for id in value)
            case "weapons":
                for weapon in value:
                    plus = "" if "range" in weapon else "+"
                    yield f"{weapon['name']} (damage {plus}{weapon['damage']})"
            case "armor":
                yield from (_rated(name, n) for name, n in value.items() if name != "name")
            case "rig":
                yield "a rig"
            case "gear":
                yield from (ITEMS[id].summary for id in value)
            case _:
                yield f"{value} more {key.replace('_', ' ')}"
