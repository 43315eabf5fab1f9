"""Keeps a dive whole after any action or edit, the redrawing of its site included."""

from nightdeck.engine.catalog import follow_own
from nightdeck.games.cyberdiving import charting, ending, sheet
from nightdeck.games.cyberdiving.combat.ejection import leave, throw_out
from nightdeck.games.cyberdiving.combat.harm import lose, remove
from nightdeck.games.cyberdiving.divers import PARTY
from nightdeck.games.cyberdiving.figures import Figure
from nightdeck.games.cyberdiving.knowledge import Knowledge
from nightdeck.games.cyberdiving.security.alarms import quarry_of_trace
from nightdeck.games.cyberdiving.site.building import FIREWALL_TO, firewall_name
from nightdeck.games.cyberdiving.site.plan import Spot
from nightdeck.games.cyberdiving.state import Dive

AVERAGE_MINUTES = 3
"""An edit rolls nothing, so this stands in for the Authentication Server's 1d6."""


def moment(dive: Dive) -> str:
    return f"{dive.number}.{dive.second}"


def settle(dive: Dive) -> None:
    _take_in_edits(dive)
    settle_move(dive, edited=True)


def settle_move(dive: Dive, *, edited: bool = False) -> None:
    for diver in dive.inside():
        if diver.subdual:
            # The avatar's HP can shrink to meet it.
            diver.session.unconscious |= diver.subdual >= sheet.most_hp(dive, diver)
        charting.survey_map(dive, diver, afresh=edited)
        ending.note_targets(dive, diver)
    ending.decide(dive)


def _take_in_edits(dive: Dive) -> None:
    """The rules keep all of this in order themselves. An edit can upset any of it."""
    divers = dive.divers.values()
    follow_own(dive.ice.values(), dive.own.ice)
    follow_own((diver.deck for diver in divers), dive.own.deck)
    follow_own((diver.interface for diver in divers), dive.own.interface)
    follow_own((p for diver in divers for p in diver.programs.values()), dive.own.software)
    dive.recount(redrawn=True)
    _take_posts(dive)
    _keep_on_the_map(dive)
    _name_firewalls(dive)
    _brief_crews(dive)
    _clear_the_fallen(dive)
    _restore_the_mended(dive)
    _end_scans_of_the_woken(dive)
    _heed_the_alarm(dive)


def _take_posts(dive: Dive) -> None:
    """Until the dive begins, how things stand is how it will begin.

    After that, only the GM makes ICE dormant, or sets it to patrol, or calls it off its quarry.
    """
    begun = dive.begun
    for ice in dive.ice.values():
        if ice.state in ("dormant", "patrol") or (ice.state != "down" and not begun):
            ice.post = ice.state
        if ice.state != "search":
            ice.detected = []
    for diver in () if begun else dive.divers.values():
        diver.at = Spot(diver.start)


def _keep_on_the_map(dive: Dive) -> None:
    """Shortening a link can leave a spot beyond its end."""
    links = dive.site.links

    def is_beyond(spot: Spot) -> bool:
        return spot.feet > 0 and spot.feet >= links[spot.on].feet

    def kept(spot: Spot) -> Spot:
        return Spot(links[spot.on].end) if is_beyond(spot) else spot

    for figure in (*dive.divers.values(), *dive.figures()):
        figure.at = kept(figure.at)
    for ice in dive.ice.values():
        ice.heading = ice.heading and kept(ice.heading)
    dive.alarm.spot = dive.alarm.spot and kept(dive.alarm.spot)
    dive.corrupted = [(kept(centre), radius) for centre, radius in dive.corrupted]


def _name_firewalls(dive: Dive) -> None:
    """One that has no name of its own follows its place's, so an old name is not given away."""
    for firewall in dive.firewalls.values():
        if firewall.name.startswith(FIREWALL_TO):
            firewall.name = firewall_name(dive, dive.site.links[firewall.link])


def _brief_crews(dive: Dive) -> None:
    """Each crew knows what is mapped. Until the dive begins, it knows nothing else."""
    places = dive.site.places
    mapped = {id for id, place in places.items() if place.mapped and not place.secret}
    mapped |= {dive.site.entry, *dive.goal.leads}
    for team in dict.fromkeys([PARTY, *(member.team for member in dive.members())]):
        crew = dive.crews.setdefault(team, Knowledge())
        if not dive.begun:
            crew.places, crew.links = {}, []
        for start in (id for id in (dive.site.entry, *places) if id in mapped):
            if start not in crew.places or start == dive.site.entry:
                _learn_mapped(dive, crew, start, mapped)


def _learn_mapped(dive: Dive, crew: Knowledge, start: str, mapped: set[str]) -> None:
    """Outward from one place, so that each is drawn beside the one that leads to it."""
    charting.learn_place(crew, start)
    queue, reached, known = [start], {start}, set(crew.links)
    for place in queue:
        for link in dive.ground.links_at[place]:
            if (there := link.other_end(place)) in mapped and not link.secret:
                if link.id not in known:
                    charting.learn_link(crew, link)
                if there not in reached:
                    reached.add(there)
                    queue.append(there)


def _clear_the_fallen(dive: Dive) -> None:
    """The rules do this as it happens. Here it is for damage that the GM has typed in."""
    for diver in dive.inside():
        if not diver.body.alive:
            leave(dive, diver, "is dead")
        elif diver.damage >= sheet.most_hp(dive, diver):
            throw_out(dive, diver)
    for thing in dive.fixtures():
        thing.ruined |= _is_spent(dive, thing)
        if thing.ruined and thing.kind not in dive.alarm.lost:
            lose(dive, thing.kind, minutes=AVERAGE_MINUTES)
    standing = (ice for ice in dive.ice.values() if ice.state != "down")
    for figure in (*standing, *dive.bots.values(), *dive.locks.values(), *dive.bombs.values()):
        if _is_spent(dive, figure):
            remove(dive, figure)


def _is_spent(dive: Dive, figure: Figure) -> bool:
    harm = max(figure.damage, figure.subdual)
    return harm > 0 and 0 < sheet.most_hp(dive, figure) <= harm


def _restore_the_mended(dive: Dive) -> None:
    """The site has back what the GM has put right, but not the ICE that a crash took down."""
    alarm, fixtures = dive.alarm, dive.fixtures()
    whole = {each.kind for each in fixtures} - {each.kind for each in fixtures if each.ruined}
    if "authentication-server" in whole.intersection(alarm.lost):
        alarm.open_until = None
    alarm.lost = [kind for kind in alarm.lost if kind not in whole]


def _end_scans_of_the_woken(dive: Dive) -> None:
    for diver in dive.inside():
        if not diver.session.unconscious:
            diver.session.ip_scan = None


def _heed_the_alarm(dive: Dive) -> None:
    """Lowering Threat lifts its lockdown, and a Trace that is after nobody is after the party."""
    alarm = dive.alarm
    alarm.answered = min(alarm.answered, alarm.threat)
    if alarm.trace is not None and not quarry_of_trace(dive):
        for diver in dive.inside():
            diver.session.traced |= diver.team == PARTY
