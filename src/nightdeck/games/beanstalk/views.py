"""What each seat may know of a scene. Nothing reaches a seat that is not copied in here."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from nightdeck.engine.state import GM
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk import stats
from nightdeck.games.beanstalk.catalog import (
    CONDITIONS,
    INJURIES,
    QUALITIES,
    SKILLS,
    TALENTS,
    Characteristic,
)
from nightdeck.games.beanstalk.combat.ranges import BANDS, distance, engaged_with
from nightdeck.games.beanstalk.effects import NO_CHANGE, Effect
from nightdeck.games.beanstalk.gear import belongings
from nightdeck.games.beanstalk.initiative import acting, is_secret, next_slot, yet_to_act
from nightdeck.games.beanstalk.network.state import DAMAGE_STEPS
from nightdeck.games.beanstalk.network.views import (
    RigView,
    SystemView,
    gm_systems,
    rig_view,
    runner_systems,
)
from nightdeck.games.beanstalk.scenes import checklist
from nightdeck.games.beanstalk.state import Character, Scene, Turn, Weapon
from nightdeck.games.beanstalk.timers import time_left

_UNRATED = ("auto-fire", "knockdown", "stun-damage")


class Tag(Struct):
    name: str
    detail: str = ""
    serious: bool = False


class Vitals(Struct):
    wounds: int
    wound_threshold: int
    strain: int
    strain_threshold: int | None


class WeaponView(Struct):
    name: str
    profile: str
    qualities: list[Tag]
    in_hand: bool
    status: str


class SkillView(Struct):
    id: str
    name: str
    group: str
    score: int
    ranks: int


class TalentView(Struct):
    name: str
    summary: str
    automation: str
    used: bool


class Sheet(Struct):
    characteristics: dict[str, int]
    derived: dict[str, Sum]
    skills: list[SkillView]
    talents: list[TalentView]
    weapons: list[WeaponView]
    rig: RigView | None
    gear: dict[str, str]
    painkillers: int
    credits: int
    notes: str


class Card(Struct):
    id: str
    name: str
    concept: str
    side: str
    members: int | None
    zone: int | None
    range: str
    """From the character whose view this is, or for the GM from whoever is acting."""
    engaged: list[str]
    health: str
    holding: list[str]
    tags: list[Tag]
    acted: bool
    turn: Turn | None = None
    can_claim: bool = False
    vitals: Vitals | None = None
    sheet: Sheet | None = None
    kind: str = ""
    secret: bool = False
    ready: bool = False
    left: bool = False


class SlotView(Struct):
    side: str
    score: str
    taken_by: str
    current: bool
    past: bool
    secret: bool


class View(Struct):
    title: str
    briefing: str
    goal: str
    round: int
    rounds_allowed: int
    outcome: str
    ending: str
    story_points: dict[str, int]
    zones: dict[int, str]
    slots: list[SlotView]
    acting: str
    up: str
    """The side whose slot waits to be claimed."""
    cards: dict[str, Card]
    systems: dict[str, SystemView]
    notes: str = ""
    checklist: dict[str, bool] = {}


def view(scene: Scene, seat: str) -> View:
    me, current = scene.characters.get(seat), acting(scene)
    shown = list(scene.characters.values()) if seat == GM else scene.present(me)
    if me and me.left:
        shown.append(me)
    slot = None if current else next_slot(scene)
    claimants = [c.id for c in yet_to_act(scene, slot)] if slot else []
    cards = {c.id: _card(scene, c, seat, me or current, c.id in claimants) for c in shown}
    seen = View(
        scene.title,
        scene.briefing,
        scene.goal.summary,
        scene.round,
        scene.goal.rounds,
        scene.outcome,
        {"won": scene.goal.won, "lost": scene.goal.lost}.get(scene.outcome, ""),
        {"party": scene.story_points.party, "opposition": scene.story_points.opposition},
        _zones(scene, [card.zone for card in cards.values() if card.zone is not None]),
        list(_slots(scene, seat)),
        current.id if current else "",
        slot.side if slot else "",
        cards,
        runner_systems(scene, me) if me else gm_systems(scene),
    )
    if seat == GM:
        seen.notes, seen.checklist = scene.notes, dict(checklist(scene))
    return seen


def _zones(scene: Scene, occupied: list[int]) -> dict[int, str]:
    named = dict(enumerate(scene.zones or ["The scene"]))
    ends = [*named, *occupied]
    return {n: named.get(n, "Farther off") for n in range(min(ends), max(ends) + 1)}


def _slots(scene: Scene, seat: str) -> Iterator[SlotView]:
    current, upcoming, past = acting(scene), next_slot(scene), True
    for slot in scene.slots:
        now = slot.taken_by == current.id if current else slot is upcoming
        past = past and not now
        secret = is_secret(scene, slot)
        if seat == GM or not secret:
            taker = scene.characters.get(slot.taken_by or (slot.rolled_by if secret else ""))
            score = f"{slot.successes}.{slot.advantages}" if slot.rolled else "late"
            lit = now or bool(secret and taker and taker.turn)
            yield SlotView(slot.side, score, taker.name if taker else "", lit, past, secret)


def _card(
    scene: Scene, character: Character, seat: str, viewer: Character | None, can_claim: bool
) -> Card:
    inside = seat == GM or character.kind == "player"
    measured = viewer and viewer is not character and None not in (viewer.zone, character.zone)
    card = Card(
        character.id,
        character.name,
        character.concept,
        character.side,
        character.members if character.kind == "minions" else None,
        character.zone,
        BANDS[distance(scene, viewer, character)] if viewer and measured else "",
        [other.name for other in engaged_with(scene, character)],
        _health(character),
        [weapon.name for weapon in character.weapons.values() if weapon.in_hand],
        list(_tags(scene, character, inside)),
        acted=0 < scene.round == character.last_acted,
        can_claim=can_claim,
        left=character.left,
    )
    if inside:
        strain = stats.strain_threshold(character).value if character.takes_strain else None
        wounds = stats.wound_threshold(character).value
        card.vitals = Vitals(character.wounds, wounds, character.strain, strain)
    if seat in (GM, character.seat):
        card.sheet, card.turn = _sheet(scene, character), character.turn
        card.kind, card.secret, card.ready = character.kind, character.secret, character.ready
    return card


def _health(character: Character) -> str:
    if character.dead:
        return "dead"
    return "down" if character.down else "hurt" if character.wounds else "unhurt"


def _tags(scene: Scene, character: Character, inside: bool) -> Iterator[Tag]:
    for suffered in character.injuries:
        injury = INJURIES[suffered.injury]
        lowered = f" It is {suffered.lowers.title()}." if suffered.lowers else ""
        yield Tag(injury.name, injury.summary + lowered, serious=True)
    for effect in character.effects:
        # What a sysop brings on themselves on the Network is not for the room to see.
        if inside or effect.status:
            yield _effect_tag(scene, effect)
    if character.aimed:
        yield Tag("Called shot" if character.called_shot else "Aiming", f"Aimed {character.aimed}")
    if character.stride:
        yield Tag("On the move", "Part of the way to the next range band.")
    if character.mounted:
        yield Tag("Mounted")
    if character.deep:
        yield Tag("Deep", "Only Network actions and maneuvers.")


def _effect_tag(scene: Scene, effect: Effect) -> Tag:
    condition = CONDITIONS.get(effect.status or "")
    dice = "" if effect.dice == NO_CHANGE else str(effect.dice)
    name = condition.name if condition else f"{dice} next" if effect.once else effect.source
    what = condition.summary if condition else f"{effect.source}.{dice and f' {dice}.'}"
    lasts = f" Lasts {time_left(scene, effect.timer)}." if effect.timer else ""
    return Tag(name, (what + lasts).strip())


def _sheet(scene: Scene, character: Character) -> Sheet:
    scores = {name: stats.characteristic(character, name) for name in get_args(Characteristic)}
    derived = {"soak": stats.soak(character), "wound_threshold": stats.wound_threshold(character)}
    if character.takes_strain:
        derived["strain_threshold"] = stats.strain_threshold(character)
    derived["melee_defense"] = stats.defense(scene, character, melee=True)
    derived["ranged_defense"] = stats.defense(scene, character, melee=False)
    skills = [
        SkillView(id, s.name, s.group, scores[s.characteristic], stats.ranks(scene, character, id))
        for id, s in SKILLS.items()
    ]
    talents = [
        TalentView(
            f"{t.name} {n}" if t.ranked else t.name, t.summary, t.automation, id in character.used
        )
        for id, n in character.talents.items()
        if n and (t := TALENTS[id])
    ]
    return Sheet(
        scores,
        derived,
        skills,
        talents,
        [_weapon(weapon, scores["brawn"]) for weapon in character.weapons.values()],
        rig_view(character.rig) if character.rig else None,
        belongings(character),
        character.painkillers,
        character.credits,
        character.notes,
    )


def _weapon(weapon: Weapon, brawn: int) -> WeaponView:
    damage = weapon.damage + (brawn if weapon.melee else 0)
    qualities = [
        Tag(QUALITIES[id].name + ("" if id in _UNRATED else f" {rating}"), QUALITIES[id].summary)
        for id, rating in weapon.qualities.items()
    ]
    profile = f"{SKILLS[weapon.skill].name}, damage {damage}, Crit {weapon.crit}, {weapon.range}"
    status = "out of ammo" if weapon.empty else DAMAGE_STEPS[weapon.wear] if weapon.wear else ""
    return WeaponView(weapon.name, profile, qualities, weapon.in_hand, status)
