"""What a crew can see, and what it has learned of the map."""

from nightdeck.engine.events import Audience, tell
from nightdeck.engine.sums import added_up
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.catalog import TOUCH
from nightdeck.games.cyberdiving.checks import opposed_check
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Bomb, Bot, Figure, Ice, Lock, SystemObject
from nightdeck.games.cyberdiving.rolls import SITE, audience, say, skill_roll, throw
from nightdeck.games.cyberdiving.security import signature
from nightdeck.games.cyberdiving.site.plan import Link, Spot
from nightdeck.games.cyberdiving.software import Passive, RangedForm
from nightdeck.games.cyberdiving.state import Dive, Knowledge

_CREWS_OWN = Diver, Bot, Lock, Bomb
FORGOTTEN_AFTER = 5
"""Seconds out of sight, after which something that moves is news again."""


def team_of(dive: Dive, figure: Figure) -> str:
    """The site's own things are on no team."""
    match figure:
        case Diver() | Bomb():
            return figure.team
        case Bot():
            return dive.divers[figure.owner].team
    return ""


def sight_of(dive: Dive, diver: Diver) -> dict[Spot, int]:
    if not diver.exposed or diver.session.unconscious:
        return {}
    feet = max([dive.house.sight, *(form.range for _, form, _ in diver.running(RangedForm))])
    return dive.around(diver.at, feet).feet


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
    return isinstance(figure, Diver) and not figure.session.unconscious


def _sights(dive: Dive, team: str) -> list[dict[Spot, int]]:
    return [sight_of(dive, diver) for diver in dive.divers.values() if diver.team == team]


def _is_seen(dive: Dive, team: str, figure: Figure, *, in_sight: bool) -> bool:
    if isinstance(figure, Diver) and not figure.exposed:
        return team == figure.team
    if team == team_of(dive, figure) or figure.id in dive.crews[team].tagged:
        return True
    if isinstance(figure, Lock) and dive.divers[figure.holds].team == team:
        return True
    return in_sight and not is_hidden(dive, team, figure)


def sees(dive: Dive, team: str, figure: Figure) -> bool:
    in_sight = any(figure.at in spots for spots in _sights(dive, team))
    return _is_seen(dive, team, figure, in_sight=in_sight)


def seen_by(dive: Dive, team: str) -> list[Figure]:
    spots, tagged = set().union(*_sights(dive, team)), dive.crews[team].tagged
    # Nearly all of a site is its own ICE and fixtures, far out of sight.
    likely = (
        figure
        for figure in dive.figures()
        if figure.at in spots or figure.id in tagged or isinstance(figure, _CREWS_OWN)
    )
    return [
        figure for figure in likely if _is_seen(dive, team, figure, in_sight=figure.at in spots)
    ]


def has_found(dive: Dive, team: str, thing: SystemObject) -> bool:
    return thing.at.on in dive.crews[team].seen and not is_hidden(dive, team, thing)


def known_to(dive: Dive, team: str) -> list[Figure]:
    """What they see, and the fixtures that they have seen."""
    crew, figures = dive.crews[team], {figure.id: figure for figure in seen_by(dive, team)}
    for firewall in dive.firewalls.values():
        if firewall.link in crew.links:
            figures[firewall.id] = firewall
    for thing in dive.objects.values():
        if has_found(dive, team, thing):
            figures[thing.id] = thing
    return list(figures.values())


def witnesses(dive: Dive, *figures: Figure) -> Audience:
    """The crews that see all of these."""
    teams = (team for team in dive.crews if all(sees(dive, team, each) for each in figures))
    return audience(dive, *teams)


def report(dive: Dive, figure: Figure, text: str, *also_named: Figure) -> None:
    """Tell everyone who sees a figure, and any others that the text names."""
    tell(witnesses(dive, figure, *also_named), lambda: text)


def reveal(dive: Dive, figure: Figure, to: str) -> None:
    if to in dive.crews and figure.id not in dive.crews[to].noticed:
        dive.crews[to].noticed.append(figure.id)


# The map


def learn_place(crew: Knowledge, place: str, beside: str = "") -> None:
    crew.places.setdefault(place, beside)


def learn_link(crew: Knowledge, link: Link) -> None:
    near, far = (link.end, link.start) if link.end in crew.places else (link.start, link.end)
    learn_place(crew, near)
    learn_place(crew, far, near)
    if link.id not in crew.links:
        crew.links.append(link.id)


def is_secret(dive: Dive, crew: Knowledge, link: Link) -> bool:
    ends = dive.site.places[link.start], dive.site.places[link.end]
    unfound = link.secret or any(end.secret and end.id not in crew.places for end in ends)
    return unfound and link.id not in crew.links


def learn_ways_from(dive: Dive, crew: Knowledge, place: str) -> None:
    learn_place(crew, place)
    if place not in crew.seen:
        crew.seen.append(place)
    for link in dive.ground.links_at[place]:
        if not is_secret(dive, crew, link):
            learn_link(crew, link)


def survey_map(dive: Dive, diver: Diver) -> None:
    crew = dive.crew(diver)
    if diver.at.feet:
        learn_link(crew, dive.site.links[diver.at.on])
    else:
        learn_place(crew, diver.at.on)
    # Nearest first, so each place is reached by a link that has just been learned.
    for spot in sight_of(dive, diver):
        if not spot.feet and spot.on in crew.places:
            learn_ways_from(dive, crew, spot.on)


# Figures


async def look(dive: Dive, diver: Diver) -> None:
    """Take in what is around, on arriving somewhere."""
    survey_map(dive, diver)
    in_sight, crew = sight_of(dive, diver), dive.crew(diver)
    for figure in list(dive.figures()):
        if figure.at in in_sight or figure.id in crew.overlooked:
            await _notice(dive, diver.team, figure)
    await show(dive, diver)


async def show(dive: Dive, figure: Figure) -> None:
    """Give every crew its chance to notice a figure that has come, woken or moved."""
    for team in dive.crews:
        await _notice(dive, team, figure)


async def _notice(dive: Dive, team: str, figure: Figure) -> None:
    if team == team_of(dive, figure):
        return
    crew = dive.crews[team]
    divers = [diver for diver in dive.divers.values() if diver.team == team]
    watchers = [diver for diver in divers if figure.at in sight_of(dive, diver)]
    if not watchers:
        if figure.id in crew.overlooked:
            crew.overlooked.remove(figure.id)
        return
    if is_hidden(dive, team, figure):
        await _try_to_spot(dive, watchers, figure)
    if is_hidden(dive, team, figure) or not _is_a_danger(figure):
        return
    last_seen, crew.met[figure.id] = crew.met.get(figure.id), dive.second
    stays_put = isinstance(figure, Ice) and (figure.state == "guard" or not figure.profile.speed)
    if last_seen is None or (dive.second - last_seen > FORGOTTEN_AFTER and not stays_put):
        say(dive, watchers[0], f"{watchers[0].name} sees {figure.name}.")
        for diver in watchers:
            diver.interrupt()


def _is_a_danger(figure: Figure) -> bool:
    if isinstance(figure, Ice):
        return figure.awake or (figure.profile.teleports and figure.state != "down")
    return isinstance(figure, Diver)


async def _try_to_spot(dive: Dive, watchers: list[Diver], figure: Figure) -> None:
    """Once each time that it comes into sight. The site rolls, since asking would give it away."""
    team, crew = watchers[0].team, dive.crew(watchers[0])
    if isinstance(figure, Bomb):
        if any(sheet.benefit(diver, lambda it: it.perception) for diver in watchers):
            reveal(dive, figure, team)
        return
    if not isinstance(figure, Ice | Diver) or figure.id in crew.overlooked:
        return
    if isinstance(figure, Ice) and not figure.profile.perceives:
        watchers = [diver for diver in watchers if dive.within(TOUCH, diver.at, figure.at)]
    for diver in watchers:
        if await spots(dive, diver, figure):
            reveal(dive, figure, team)
            return
    if watchers:
        crew.overlooked.append(figure.id)


async def spots(dive: Dive, diver: Diver, figure: Ice | Diver) -> bool:
    title = f"{diver.name}'s eye for {figure.name}"
    if isinstance(figure, Diver):
        concealment = added_up(signature.stealth(dive, figure).counted)
    elif not figure.profile.perceives:
        trap = skill_roll(dive, diver, "cyberdiving", title, ("Site level", -dive.site.level))
        return (await throw(dive, SITE, trap)).success
    else:
        sensors = max([0, *(rank for _, it, rank in diver.running(Passive) if it.perception)])
        if sensors < figure.profile.sensors_needed:
            return False
        concealment = figure.profile.perception
    terms = *sheet.perception(dive, diver).counted, *sheet.on_every_roll(diver)
    contest = opposed_check(*terms, against=concealment, name="spot", title=title)
    return (await throw(dive, SITE, contest)).success
