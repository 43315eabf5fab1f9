"""A character's skill check, with all that they are under."""

from collections.abc import Iterable, Iterator

from nightdeck.engine.events import EVERYONE
from nightdeck.games.beanstalk.catalog import INJURIES
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.effects import NO_CHANGE, Effect, Modifier, Named, combined
from nightdeck.games.beanstalk.gear.carrying import gear_modifiers
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import training
from nightdeck.games.beanstalk.talents.windows import Checking, KeepingWatch, Targeted, answers
from nightdeck.games.beanstalk.vehicles.stats import vehicle_modifiers


class _Opposing(Modifier, frozen=True):
    """Marks the check that it is in as opposed."""


def opposition(scene: Scene, opponent: Character, skill: str) -> Named:
    source = f"{opponent.name}'s {scene.skills[skill].name}"
    return opposing(source, *training(scene, opponent, skill))


def opposing(source: str, score: int, ranks: int) -> Named:
    """An opponent's pool, turned into Difficulty and Challenge dice."""
    return source, _Opposing(difficulty=max(score, ranks), upgrade_difficulty=min(score, ranks))


def skill_check(
    scene: Scene,
    character: Character,
    skill: str,
    *modifiers: Named,
    name: str = "",
    title: str = "",
    target: Character | None = None,
    loose: bool = False,
    tagged: Iterable[str] = (),
) -> SkillCheck:
    """A check with all that the character is under. A loose one uses nothing up."""
    entry = scene.skills[skill]
    score, rank = training(scene, character, skill)
    source = f"{entry.characteristic.title()} {score}, {entry.name} {rank}"
    if character.insiders != EVERYONE:
        source = entry.name  # The whole table sees the roll, and must not learn the sheet.
    own = source, Modifier(ability=max(score, rank), upgrade_ability=min(score, rank))

    tags = {skill, entry.characteristic, entry.group, *tagged}
    if entry.group != "computers":
        tags.add("offline")
    if any(isinstance(modifier, _Opposing) for _, modifier in modifiers):
        tags.add("opposed")
    name = name or skill
    circumstances = [
        *_passing(character, tags, target, loose=loose),
        *gear_modifiers(scene, character, tags),
        *(vehicle_modifiers(scene, character, tags, target) if scene.traffic.vehicles else ()),
        *_talents(Checking(scene, character, name, tags, target)),
    ]
    if target:
        circumstances += answers(target, Targeted(scene, character, name, tags, target))
    if skill in ("perception", "vigilance"):
        if target and gains_by_hiding(scene, target):
            circumstances.append(("Hidden", Modifier(upgrade_difficulty=1)))
        circumstances += _lookouts(scene, character)
    for ally in () if loose else boosting(scene, character):
        circumstances.append((f"Passed on by {scene.characters[ally].name}", Modifier(boost=1)))

    return SkillCheck(
        name,
        title or entry.name,
        (own, *modifiers, *circumstances),
        frozenset(tags),
        notes=tuple(_reminders(character, tags)),
        without_boosts=character.has("no-boosts"),
        skill=skill,
        target=target.id if target else "",
    )


def gains_by_hiding(scene: Scene, character: Character) -> bool:
    return character.has("hidden") and not scene.switched("hidden")


def _lookouts(scene: Scene, roller: Character) -> Iterator[Named]:
    """A crowd all rolls Vigilance at once, so those with no talents are passed over first."""
    for c in scene.characters.values():
        if c.talents and c.side == roller.side and c.able and not c.secret:
            yield from answers(c, KeepingWatch(scene, roller, c))


def _passing(
    roller: Character, tags: set[str], target: Character | None, *, loose: bool
) -> Iterator[Named]:
    effects = [(s, e) for s, e in roller.all_effects() if applies(e, tags, target, False)]
    if target:
        effects += [(e.source, e) for e in target.effects if applies(e, tags, roller, True)]
    for source, effect in effects:
        if _is_due(effect, roller) and not (loose and effect.once):
            yield source, effect.dice
    if roller.has("disoriented"):
        yield "Disoriented", Modifier(setback=1)


def _talents(checking: Checking) -> Iterator[Named]:
    for _, talent, ranks in checking.roller.held_talents():
        if talent.on and checking.tags.intersection(talent.on):
            yield talent.name, combined([talent.dice] * ranks)
    yield from answers(checking.roller, checking)


def applies(effect: Effect, tags: Iterable[str], other: Character | None, incoming: bool) -> bool:
    return (
        effect.incoming == incoming
        and effect.dice != NO_CHANGE
        and (not effect.on or any(tag in effect.on for tag in tags))
        and (not effect.versus or (other is not None and effect.versus == other.id))
    )


def _is_due(effect: Effect, character: Character) -> bool:
    if not (effect.last_turn_only and effect.timer):
        return True
    return character.turn is not None and effect.timer.turns == 1


def boosting(scene: Scene, character: Character) -> list[str]:
    allies = () if character.secret else scene.passed_boosts
    return [
        id for id in allies if id != character.id and scene.characters[id].side == character.side
    ]


def _reminders(character: Character, tags: set[str]) -> Iterator[str]:
    for _, talent, _ in character.held_talents():
        if tags.intersection(talent.remind_on):
            yield f"{talent.name}: {talent.summary}"
    for reminder in character.reminders:
        if tags.intersection(reminder.on):
            yield f"{reminder.name}: {reminder.text}"
    for suffered in character.injuries:
        injury = INJURIES[suffered.injury]
        if injury.remind and not (suffered.limb and injury.limbs):
            yield f"{injury.name}: {injury.remind}"
    if character.has("ignoring-environment"):
        yield "The surroundings add no Setback to this check."
