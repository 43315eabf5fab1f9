"""Rounds and the turn order, which the fight and the run share.

A character whom the players do not know of has a slot like any other, but it holds nobody up:
their turn opens as the order passes it (the ruling "secret-turns").

Rounds of talk have no slots: everyone acts once, in any order, and secret turns open at once.
"""

from collections.abc import Iterator

from nightdeck.engine.events import EVERYONE, TICK, tell
from nightdeck.games.beanstalk.characters import Character, Turn
from nightdeck.games.beanstalk.combat.criticals import bleed, face_the_end
from nightdeck.games.beanstalk.gear.carrying import overloaded
from nightdeck.games.beanstalk.network.programs import miss_upkeep
from nightdeck.games.beanstalk.social.composure import in_the_talk
from nightdeck.games.beanstalk.state import Scene, Slot
from nightdeck.games.beanstalk.talents.windows import RoundEnds, TurnBegins, react
from nightdeck.games.beanstalk.timers import tick
from nightdeck.games.beanstalk.vehicles import upkeep as vehicles


def is_secret(scene: Scene, slot: Slot) -> bool:
    return scene.characters[slot.rolled_by].secret


def acting(scene: Scene) -> Character | None:
    """Whose turn it is, as the players see it."""
    for character in scene.characters.values():
        if character.turn and not (character.secret or character.owner):
            return character
    return None


def yet_to_act(scene: Scene, slot: Slot) -> Iterator[Character]:
    for c in scene.characters.values():
        waits = c.side == slot.side and c.last_acted < scene.round
        if waits and not (c.secret or c.owner) and c.able:
            yield c


def next_slot(scene: Scene) -> Slot | None:
    """The first slot after those taken whose side still has somebody to fill it."""
    untaken: list[Slot] = []
    for slot in scene.slots:
        if not scene.characters[slot.rolled_by].secret:
            untaken.append(slot)
            if slot.taken_by:
                untaken.clear()
    for slot in untaken:
        if any(yet_to_act(scene, slot)):
            return slot
    return None


def claimants(scene: Scene) -> list[Character]:
    """Those who could fill the slot that is up, unless somebody has."""
    if acting(scene):
        return []
    if scene.any_order:
        waiting = (c for c in scene.present() if c.last_acted < scene.round and not c.owner)
        return [c for c in waiting if in_the_talk(c)]
    slot = next_slot(scene)
    return list(yet_to_act(scene, slot)) if slot else []


def round_goes_on(scene: Scene) -> bool:
    return bool(acting(scene) or (claimants(scene) if scene.any_order else next_slot(scene)))


def keep_order(scene: Scene) -> None:
    """End the turns of those who have fallen, and open the secret turns that have come up."""
    waiting: dict[str, Character] = {}
    for character in scene.characters.values():
        if character.turn and not character.able:
            end_turn(scene, character)
        if character.secret and character.last_acted < scene.round and character.able:
            waiting[character.id] = character
    if scene.any_order:
        for character in waiting.values():
            _open_secret_turn(scene, character, None)
    elif waiting:
        for slot in _slots_passed(scene):
            if slot.rolled_by in waiting:
                _open_secret_turn(scene, waiting.pop(slot.rolled_by), slot)


def _slots_passed(scene: Scene) -> list[Slot]:
    current = acting(scene)
    upcoming = None if current else next_slot(scene)
    for n, slot in enumerate(scene.slots):
        if slot is upcoming or (current and slot.taken_by == current.id):
            return scene.slots[:n]
    return scene.slots


def _open_secret_turn(scene: Scene, character: Character, slot: Slot | None) -> None:
    if character.turn:
        end_turn(scene, character)
    begin_turn(scene, character, slot)


def begin_encounter(scene: Scene) -> None:
    """The lull since the last one counts as an encounter too, and is now over."""
    if not scene.in_encounter:
        for character in scene.characters.values():
            character.regain("encounter")


def give_slot(scene: Scene, character: Character) -> None:
    """Whoever comes into a fight without a slot takes the last, so that the order stands."""
    placed = character.owner or any(slot.rolled_by == character.id for slot in scene.slots)
    if scene.fighting and not placed:
        scene.slots.append(Slot(character.side, character.id, rolled=False))


def begin_turn(scene: Scene, character: Character, slot: Slot | None) -> None:
    if slot:
        slot.taken_by = character.id
    character.last_acted = scene.round
    free_maneuvers = int(not (character.has("no-free-maneuver") or overloaded(scene, character)))
    character.turn = Turn(free_maneuvers=free_maneuvers, limited=character.has("limited"))
    vehicles.begin_turn(scene, character)
    tell(character.witnesses, lambda: f"{character.name}'s turn.")


async def begin_directed_turn(scene: Scene, companion: Character) -> None:
    begin_turn(scene, companion, None)
    await upkeep(scene, companion)


def end_turn(scene: Scene, character: Character) -> None:
    for companion in scene.characters.values():
        if companion.turn and companion.owner == character.id:
            end_turn(scene, companion)
    if character.turn and character.turn.upkeep_due:
        miss_upkeep(character)
    character.turn = None
    _tick(scene, character.id)


def _tick(scene: Scene, of: str) -> None:
    tick(scene, of)
    vehicles.tick(scene, of)


async def upkeep(scene: Scene, character: Character) -> None:
    """What the start of a turn brings, or the end of a round with no turn in the open."""
    await bleed(scene, character)
    if not (character.dead or character.left):
        await react(character, TurnBegins(scene, character))


async def next_round(scene: Scene) -> None:
    keep_order(scene)
    await vehicles.end_round(scene)
    for character in list(scene.characters.values()):
        if character.last_acted < scene.round or character.secret:
            await upkeep(scene, character)
        if character.last_acted < scene.round:
            _tick(scene, character.id)
        await react(character, RoundEnds(scene, character))
        character.regain("round")
    _tick(scene, "")
    for character in scene.characters.values():
        await face_the_end(scene, character)
    for slot in scene.slots:
        slot.taken_by = ""
    if len(scene.slots) < len(scene.characters):
        for character in (c for c in scene.characters.values() if c.able):
            give_slot(scene, character)
    sort_slots(scene)
    scene.round += 1
    tell(EVERYONE, lambda: f"Round {scene.round}", heading=True, mark=TICK)


def sort_slots(scene: Scene) -> None:
    scene.slots.sort(key=lambda s: (not s.rolled, -s.successes, -s.advantages, s.side != "party"))
