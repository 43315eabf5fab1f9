"""A dive written back as the scenario that would set it up, for a new start.

The site is as it was built, and the players' characters keep what outlasts a dive.
"""

from typing import get_args

from msgspec.structs import asdict, replace

from nightdeck.games.cyberdiving.cast import RIVALS
from nightdeck.games.cyberdiving.catalog import ROOMS
from nightdeck.games.cyberdiving.deck import all_faults
from nightdeck.games.cyberdiving.divers import PARTY, Body, Diver, Person
from nightdeck.games.cyberdiving.ending import is_a_players
from nightdeck.games.cyberdiving.entries import (
    DiverEntry,
    GoalEntry,
    IceEntry,
    LayerEntry,
    LinkEntry,
    ObjectEntry,
    PersonEntry,
    PlaceEntry,
    ProgramEntry,
)
from nightdeck.games.cyberdiving.figures import Ice, SystemObject
from nightdeck.games.cyberdiving.gear import FittedDeck, FittedInterface, Program
from nightdeck.games.cyberdiving.scenario import DiveScenario
from nightdeck.games.cyberdiving.sheet import is_sustained
from nightdeck.games.cyberdiving.site.building import OBJECT_KINDS, firewall_name
from nightdeck.games.cyberdiving.site.plan import LAYER_LINK, USUAL_LINK, Link, Obstacle, Place
from nightdeck.games.cyberdiving.software import MeleeWeapon
from nightdeck.games.cyberdiving.state import Dive


def scenario_of(dive: Dive) -> DiveScenario:
    site, divers, people = dive.site, dive.divers.values(), dive.people.values()
    return DiveScenario(
        game="cyberdiving",
        title=dive.title,
        briefing=dive.briefing,
        notes=dive.notes,
        level=site.level,
        entry=_name(dive, site.entry),
        goal=_goal(dive),
        house=dive.house,
        divers=[_diver(dive, diver) for diver in divers if diver.player],
        rivals=[_diver(dive, diver) for diver in divers if not diver.player],
        friends=[_person(dive, person) for person in people if person.player],
        guards=[_person(dive, person) for person in people if not person.player],
        layers=[LayerEntry(**asdict(layer)) for layer in site.layers.values()],
        places=[_place(place) for place in site.places.values()],
        links=[_link(dive, link) for link in site.links.values()],
        ice=[_ice(dive, ice) for ice in dive.ice.values() if not ice.spawned],
        objects=[_object(dive, thing) for thing in dive.objects.values()],
    )


def _name(dive: Dive, place: str) -> str:
    return dive.site.places[place].name


def _entry_of(thing: Ice | Program | FittedDeck | FittedInterface) -> str:
    return thing.own.name if thing.own else thing.kind


def _goal(dive: Dive) -> GoalEntry:
    goal = asdict(dive.goal)
    for key in ("reach", "leads"):
        goal[key] = [_name(dive, id) for id in goal[key]]
    for key in ("copy", "destroy"):
        marks = filter(None, map(dive.figure, goal[key]))
        goal[key] = [mark.name for mark in marks if not (isinstance(mark, Ice) and mark.spawned)]
    return GoalEntry(**goal)


def _diver(dive: Dive, diver: Diver) -> DiverEntry:
    host = dive.divers.get(diver.ai_of)
    entry = DiverEntry(
        name=diver.name,
        concept=diver.concept,
        stats=diver.stats,
        skills=diver.skills,
        overrides=diver.overrides,
        body_hp=diver.body.hp,
        interface=_entry_of(diver.interface),
        deck=_entry_of(diver.deck),
        mods=diver.deck.mods,
        programs=[_program(program) for program in diver.programs.values()],
        credentials=[held.kind for held in diver.lasting_credentials()],
        start=None if diver.start == dive.site.entry else _name(dive, diver.start),
        team="" if diver.team == (PARTY if diver.player else RIVALS) else diver.team,
        ai_of=host.name if host else None,
        notes=diver.notes,
        beyond_the_book=bool(all_faults(dive, diver)),
    )
    if dive.begun and not is_a_players(dive, diver):
        return entry
    return replace(
        entry,
        body_damage=diver.body.damage,
        stun=diver.body.stun,
        int_lost=diver.int_lost,
        hounded=dive.is_hounded(diver),
        deck_state=diver.deck.state,
    )


def _program(program: Program) -> str | ProgramEntry:
    rank = None if program.rank == program.profile.ranks[0] else program.rank
    running = min(program.planned, program.rank) if is_sustained(program) else 0
    # A weapon is switched on unless the file says otherwise.
    stated = running if running or isinstance(program.profile, MeleeWeapon) else None
    entry = ProgramEntry(_entry_of(program), rank, program.effect, stated)
    return entry.kind if entry == ProgramEntry(entry.kind) else entry


def _person(dive: Dive, person: Person) -> PersonEntry:
    body = person.body if person.player or not dive.begun else Body(person.body.hp)
    return PersonEntry(
        name=person.name,
        concept=person.concept,
        body_hp=body.hp,
        body_damage=body.damage,
        stun=body.stun,
        skills=person.skills,
        arrives=person.arrives,
        notes=person.notes,
    )


def _place(place: Place) -> PlaceEntry:
    return PlaceEntry(**{key: value for key, value in asdict(place).items() if key != "id"})


def _link(dive: Dive, link: Link) -> LinkEntry:
    usual = LAYER_LINK if dive.site.changes_layer(link) else USUAL_LINK
    firewall = dive.firewalls.get(link.firewall)
    return LinkEntry(
        _name(dive, link.start),
        _name(dive, link.end),
        None if link.feet == usual else link.feet,
        link.way,
        link.one_way,
        link.secret,
        link.gateway,
        link.gateway_level,
        firewall.level if firewall else None,
        firewall.name if firewall and firewall.name != firewall_name(dive, link) else None,
        {way: teams for way in get_args(Obstacle) if (teams := _with_backdoor(dive, link, way))},
    )


def _with_backdoor(dive: Dive, link: Link, through: str) -> list[str]:
    return [team for team, crew in dive.crews.items() if link.backdoor(through) in crew.backdoors]


def _ice(dive: Dive, ice: Ice) -> IceEntry:
    route = [_name(dive, id) for id in ice.route if ice.post != "dormant" or ice.profile.leashed]
    hunts = [dive.divers[id].name for id in ice.awaits if id in dive.divers]
    home = _name(dive, ice.home)
    return IceEntry(
        ice.risen_from or _entry_of(ice),
        home,
        ice.post,
        ice.name,
        route,
        hunts,
        ice.variant,
        ice.secret,
        ice.overrides,
    )


def _object(dive: Dive, thing: SystemObject) -> ObjectEntry:
    at = _name(dive, thing.at.on)
    if (data := thing.data) is None:
        kind = next(id for id, stands_for in OBJECT_KINDS.items() if stands_for == thing.kind)
        return ObjectEntry(kind, at, thing.name, secret=thing.secret or None)
    encryption = None if data.encryption == ROOMS[data.room].encryption else data.encryption
    secret = None if thing.secret else False
    return ObjectEntry(
        data.room, at, thing.name, encryption, data.packets, data.watcher, data.contents, secret
    )
