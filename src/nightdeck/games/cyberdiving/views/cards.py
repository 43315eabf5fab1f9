"""Any figure or person as a card, with no more on it than the seat may know."""

from collections.abc import Iterator

from msgspec import Struct

from nightdeck.engine.cards import Meter, Tag
from nightdeck.engine.sums import added_up
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.catalog import CONDITIONS, OBJECTS
from nightdeck.games.cyberdiving.combat import hitting
from nightdeck.games.cyberdiving.combat.harm import is_standing
from nightdeck.games.cyberdiving.divers import PARTY, Body, Diver, Person
from nightdeck.games.cyberdiving.figures import (
    Bomb,
    Bot,
    Condition,
    Figure,
    Firewall,
    Fixture,
    Ice,
    SystemObject,
)
from nightdeck.games.cyberdiving.ice.ip_scan import STAGES
from nightdeck.games.cyberdiving.security.data_rooms import is_encrypted, packets_left
from nightdeck.games.cyberdiving.sight import is_hidden, team_of
from nightdeck.games.cyberdiving.software import Software
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.views.drawing import TABLES, hunted_by, path_of

_STATES = {"guard": "on guard", "patrol": "patrolling", "search": "searching"}


class Card(Struct, kw_only=True):
    id: str
    name: str
    kind: str
    """Its table in the dive: divers, ice, bots, objects, firewalls, locks, bombs or people."""
    side: str
    what: str = ""
    where: str = ""
    layer: int | None = None
    status: str = ""
    out: bool = False
    meters: list[Meter] = []
    tags: list[Tag] = []
    details: list[str] = []
    hunts: list[str] = []
    blocks: bool = False
    watches: bool = False
    pressing: bool = False
    """It deserves a card of its own, and not only a token on the map."""
    # For the GM alone.
    secret: bool = False
    by_hand: bool | None = None
    path: str = ""


def body_meter(body: Body) -> Meter:
    return Meter("Body", max(0, body.hp - body.damage), body.hp)


def card_of(dive: Dive, piece: Figure | Person, team: str | None) -> Card:
    """With no team, it is the GM's."""
    return (
        _person_card(piece, team) if isinstance(piece, Person) else _figure_card(dive, piece, team)
    )


def _person_card(person: Person, team: str | None) -> Card:
    card = Card(
        id=person.id,
        name=person.name,
        kind="people",
        side="party" if person.team == (team or PARTY) else "opposition",
        what=person.concept,
        where="In the flesh" if person.present else "Not here yet",
        status="" if person.body.alive else "down",
        out=not person.body.alive,
        pressing=True,
    )
    if team in (None, person.team):
        card.meters = [body_meter(person.body)]
        if person.player and person.able:
            card.status = "keeping watch" if person.on_watch else "standing by"
            card.status = card.status if person.standing_by else "taking turns"
    if team is None:
        card.path, card.secret = f"people.{person.id}", not person.present
        card.by_hand = None if person.player else person.by_hand
    return card


def _figure_card(dive: Dive, figure: Figure, team: str | None) -> Card:
    crew, its_team = dive.crews[team or PARTY], team_of(dive, figure)
    own = team is None or team == its_team
    on, feet = figure.at
    mapped = team is None or on in (crew.links if feet else crew.places)
    card = Card(
        id=figure.id,
        name=figure.name,
        kind=TABLES[type(figure)],
        side="party" if its_team == (team or PARTY) else "opposition",
        where=dive.site.where(figure.at) if mapped else "Somewhere unmapped",
        layer=dive.site.place_of(figure.at).layer if mapped else None,
        out=not is_standing(dive, figure),
        tags=[_tag(dive, condition) for condition in figure.conditions],
    )
    known = own or figure.id in crew.scanned or card.kind in ("locks", "bombs")
    if known and (most := sheet.most_hp(dive, figure)):
        card.meters = [Meter("HP", sheet.hp_left(dive, figure), most)]
        card.meters += [Meter("Subdual", figure.subdual, most)] * bool(figure.subdual)
    elif figure.damage or figure.subdual:
        card.tags.append(Tag("Damaged"))
    match figure:
        case Diver():
            _describe_diver(dive, card, figure, own=own, known=known, gm=team is None)
        case Ice():
            _describe_ice(dive, card, figure, team, known=known)
        case SystemObject():
            _describe_object(dive, card, figure, team)
        case Firewall():
            level = figure.scanning_level if team is None else crew.levels.get(figure.id)
            card.what = "Level unknown" if level is None else f"Level {level} firewall"
            card.status = "destroyed" * figure.ruined
        case Bot() | Bomb():
            card.what, card.details = f"Rank {figure.rank}", [figure.profile.summary]
            if isinstance(figure, Bomb) and own:
                card.status = "going off" if figure.bursts else figure.trigger.replace("-", " ")
    is_sited = isinstance(figure, Ice | Fixture)
    in_the_way = team is not None and (card.blocks or card.status == "searching")
    card.pressing = not is_sited or bool(card.hunts) or in_the_way
    if team is None:
        card.path = path_of(figure)
        card.secret = _is_kept_secret(dive, figure)
        if isinstance(figure, Ice | Bot) or (isinstance(figure, Diver) and not figure.player):
            card.by_hand = figure.by_hand
    return card


def _is_kept_secret(dive: Dive, figure: Figure) -> bool:
    """ICE that lurks, or one of the GM's rivals whom the party has not spotted."""
    if isinstance(figure, Diver):
        is_rival = not (figure.player or figure.team == PARTY or figure.how_left)
        return is_rival and is_hidden(dive, PARTY, figure)
    return isinstance(figure, Ice) and figure.lurking


def _tag(dive: Dive, condition: Condition) -> Tag:
    profile = CONDITIONS[condition.kind]
    amount = f" {condition.amount}" if condition.amount else ""
    seconds = condition.seconds
    until = "" if seconds is None else f" Through second {condition.begun + seconds}."
    return Tag(profile.name + amount, profile.summary + until, serious=condition.kind != "masked")


def _describe_diver(
    dive: Dive, card: Card, diver: Diver, *, own: bool, known: bool, gm: bool
) -> None:
    session = diver.session
    card.what, card.out = diver.concept if own else "Another diver", False
    card.status = "unconscious" if session.unconscious else ""
    if known:
        running = [f"{program.name} {rank}" for program, _, rank in diver.running(Software)]
        dodge = added_up(sheet.dodge(dive, diver, against_ice=own).counted)
        card.details = [f"Dodge {dodge:+}. Running: {', '.join(running) or 'nothing'}."]
    if not own:
        return
    if not diver.inside:
        card.where, card.layer, card.out = "Not jacked in", None, diver.left_at is not None
        card.status = diver.how_left.removeprefix("is ") if diver.body.alive else "dead"
    elif not diver.exposed:
        card.where = f"On a flight path to {card.where}"
    card.meters += [body_meter(diver.body)] * (not diver.ai_of)
    card.tags += _troubles(dive, diver, gm=gm)


def _troubles(dive: Dive, diver: Diver, *, gm: bool) -> Iterator[Tag]:
    session = diver.session
    if session.known_flagged or (gm and session.flagged):
        yield Tag("Flagged", "The site knows that there is an intruder.", True)
    if dive.lock_on(diver):
        yield Tag("Locked", "No moving and no leaving until the Lock is destroyed.", True)
    if session.kiosk_alarm_at is not None:
        yield Tag("Credential due", f"By second {session.kiosk_alarm_at}.", True)
    if diver.located_at is not None and (gm or dive.house.alarms_shown):
        yield Tag("Located", "The site knows where the body is.", True)
    if gm and session.ip_scan:
        stage = STAGES[session.ip_scan.stage].name
        yield Tag("IP Scan", f"{stage}, until second {session.ip_scan.ends}.", True)
    if diver.deck.state != "working":
        yield Tag(f"Deck {diver.deck.state.replace('-', ' ')}", "It cannot jack in.", True)
    if gm and diver.hounded:
        yield Tag("Hounded", "An Epic Hellhound awaits their next login.", True)
    notes = {
        "Aiming": session.aimed,
        "Snipe ready": session.snipe_ready,
        "On a Lightcycle": session.on_lightcycle,
        f"Ice Eater {session.ice_eater}": session.ice_eater,
        f"{diver.int_lost} INT lost": diver.int_lost,
        f"Stun {diver.body.stun}": diver.body.stun,
    }
    yield from (Tag(note) for note, holds in notes.items() if holds)


def _describe_ice(dive: Dive, card: Card, ice: Ice, team: str | None, *, known: bool) -> None:
    profile = ice.profile
    card.hunts = hunted_by(dive, ice, team)
    card.what, card.blocks = profile.name if known else "ICE", profile.blocks and ice.awake
    card.status = "hunting" if card.hunts else _STATES.get(ice.state, ice.state)
    card.watches = ice.awake and profile.perceives and not card.hunts
    if ice.state == "dormant" and team is None:
        card.status = f"wakes at {profile.wakes_at}"
    card.tags += [Tag("Charged", "It fires on its next turn.", True)] * ice.charged
    if known:
        numbers = {"Dodge": hitting.fixed_dodge(ice) or profile.dodge}
        if team is None:
            numbers |= {"Perception": profile.perception, "Speed": profile.speed}
        facts = [f"{name} {number}" for name, number in numbers.items() if number]
        facts += [f"Damage {profile.damage}"] * bool(team is None and profile.damage)
        card.details = [" · ".join(facts), profile.summary] if facts else [profile.summary]


def _describe_object(dive: Dive, card: Card, thing: SystemObject, team: str | None) -> None:
    crew = dive.crews[team or PARTY]
    card.what, card.details = thing.type_name, [OBJECTS[thing.kind].summary]
    card.status = "offline" * thing.ruined
    if (data := thing.data) and not thing.ruined:
        left = packets_left(crew, thing)
        card.status = "encrypted" if is_encrypted(crew, thing) else "open" if left else "copied"
        card.details = [
            f"Encryption {data.encryption}. {data.packets - left} of {data.packets} packets copied."
        ]
        if team is None:
            card.tags += [Tag("Watcher", "Reading it is Threat 4.", True)] * data.watcher
            card.details += [data.contents] * bool(data.contents)
