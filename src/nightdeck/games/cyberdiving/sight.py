"""What a crew can see, and so who is told of what."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from nightdeck.engine.events import Audience, is_heard, tell
from nightdeck.games.cyberdiving.catalog import LONGEST_RANGE
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import (
    Bomb,
    Bot,
    Figure,
    Firewall,
    Fixture,
    Ice,
    Lock,
    SystemObject,
)
from nightdeck.games.cyberdiving.knowledge import Knowledge
from nightdeck.games.cyberdiving.rolls import audience
from nightdeck.games.cyberdiving.site.ground import Survey
from nightdeck.games.cyberdiving.site.plan import STEP, Spot
from nightdeck.games.cyberdiving.software import RangedForm
from nightdeck.games.cyberdiving.state import Dive

F = TypeVar("F", bound=Figure)

_NOTHING = Survey({}, {}, [])


def team_of(dive: Dive, figure: Figure) -> str:
    """The site's own things are on no team."""
    if isinstance(figure, (Diver, Bomb)):
        return figure.team
    return dive.divers[figure.owner].team if isinstance(figure, Bot) else ""


def _eyesight(dive: Dive, diver: Diver) -> int:
    """In feet. A ranged program shows all that it can hit."""
    feet = dive.house.sight
    for _, form, _ in diver.running(RangedForm):
        feet = max(feet, form.range)
    return feet


def _is_looking(diver: Diver) -> bool:
    return diver.exposed and not diver.session.unconscious


def in_view(dive: Dive, diver: Diver) -> Survey:
    return dive.around(diver.at, _eyesight(dive, diver)) if _is_looking(diver) else _NOTHING


def sight_of(dive: Dive, diver: Diver) -> dict[Spot, int]:
    return in_view(dive, diver).feet


def feet_to(dive: Dive, diver: Diver, figure: Figure) -> int | None:
    """None if it is out of the diver's own sight."""
    feet = sight_of(dive, diver).get(figure.at)
    return STEP if feet is None and dive.is_up_against(diver, figure) else feet


def watchers_of(dive: Dive, team: str, spot: Spot) -> list[Diver]:
    """Eyesight takes working out, and matters only beyond the distance that everybody sees."""
    return [
        diver
        for diver in dive.divers.values()
        if diver.team == team
        if (feet := dive.around(diver.at, LONGEST_RANGE).feet.get(spot)) is not None
        if _is_looking(diver) and (feet <= dive.house.sight or feet <= _eyesight(dive, diver))
    ]


def is_hidden(dive: Dive, team: str, figure: Figure) -> bool:
    """It has to be spotted, or searched for, before it is seen."""
    if figure.id in dive.crews[team].noticed:
        return False
    match figure:
        case Ice():
            return figure.lurking
        case SystemObject() | Bomb():
            return figure.secret
        case Bot():
            return is_hidden(dive, team, dive.divers[figure.owner])
        case Lock():
            return is_hidden(dive, team, dive.divers[figure.holds])
        case Firewall():
            return figure.link not in dive.crews[team].links
    return isinstance(figure, Diver) and not figure.session.unconscious


def _is_seen(dive: Dive, team: str, figure: Figure, *, in_sight: bool) -> bool:
    if isinstance(figure, Diver) and not figure.exposed:
        return team == figure.team
    if team == team_of(dive, figure) or figure.id in dive.crews[team].tagged:
        return True
    if isinstance(figure, Lock) and dive.divers[figure.holds].team == team:
        return True
    return in_sight and not is_hidden(dive, team, figure)


def sees(dive: Dive, team: str, figure: Figure) -> bool:
    in_sight = bool(watchers_of(dive, team, figure.at)) or _bars(dive, team, figure)
    return _is_seen(dive, team, figure, in_sight=in_sight)


def _bars(dive: Dive, team: str, figure: Figure) -> bool:
    if figure.at not in dive.barriers:
        return False
    looking = (diver for diver in dive.inside() if diver.team == team and _is_looking(diver))
    return any(dive.is_up_against(diver, figure) for diver in looking)


def seen_by(dive: Dive, team: str, among: Iterable[F]) -> list[F]:
    spots: dict[Spot, int] = {}
    for diver in dive.divers.values():
        if diver.team == team:
            spots |= sight_of(dive, diver)
    # Nearly all of a site is its own ICE and fixtures, far out of sight.
    from_afar = {*dive.crews[team].tagged, *dive.divers, *dive.bots, *dive.locks, *dive.bombs}
    noticed = dive.crews[team].noticed
    in_the_way = [ice.id for ice in dive.blockers if ice.id in noticed and _bars(dive, team, ice)]
    return [
        figure
        for figure in among
        if (in_sight := figure.at in spots or figure.id in in_the_way) or figure.id in from_afar
        if _is_seen(dive, team, figure, in_sight=in_sight)
    ]


def has_found(dive: Dive, team: str, thing: SystemObject) -> bool:
    return thing.at.on in dive.crews[team].seen and not is_hidden(dive, team, thing)


def as_last_seen(crew: Knowledge, fixture: Fixture) -> Fixture:
    damage, ruined = crew.harm.get(fixture.id, (0, False))
    unchanged = (damage, ruined) == (fixture.damage, fixture.ruined)
    return fixture if unchanged else replace(fixture, damage=damage, ruined=ruined)


def known_to(dive: Dive, team: str) -> list[Figure]:
    """What they see, and the fixtures that they remember."""
    crew = dive.crews[team]
    figures = {figure.id: figure for figure in seen_by(dive, team, dive.figures())}
    remembered: list[Fixture] = [
        *(firewall for firewall in dive.firewalls.values() if firewall.link in crew.links),
        *(thing for thing in dive.objects.values() if has_found(dive, team, thing)),
    ]
    for fixture in remembered:
        figures.setdefault(fixture.id, as_last_seen(crew, fixture))
    return list(figures.values())


def witnesses(dive: Dive, *figures: Figure) -> Audience:
    """The crews that see all of these."""
    teams = (team for team in dive.crews if all(sees(dive, team, each) for each in figures))
    return audience(dive, *teams)


def report(dive: Dive, figure: Figure, text: Callable[[], str], *also_named: Figure) -> None:
    """Tell everyone who sees a figure, and any others that the text names."""
    if is_heard():
        tell(witnesses(dive, figure, *also_named), text)


def reveal(dive: Dive, figure: Figure, to: str) -> None:
    if to in dive.crews and figure.id not in dive.crews[to].noticed:
        dive.crews[to].noticed.append(figure.id)
