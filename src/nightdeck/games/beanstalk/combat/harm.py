"""Wounds and strain: suffering them, healing them, and going down."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.windows import Felling, Reeling
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.effects import Effect
from nightdeck.games.beanstalk.social.composure import pressure, update_stance
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import may_lower_thresholds, strain_threshold, wound_threshold
from nightdeck.games.beanstalk.talents.windows import answers, react
from nightdeck.names import counted

SLUMPED = "slumped"
"""The rule of the effects on somebody whom unseen harm has put out, and who has yet to fall."""
_HELD_UP = SLUMPED, "holding-on", "reeling"


async def suffer(
    scene: Scene, character: Character, harm: int, cause: str, *, as_strain: bool, by: str = ""
) -> bool:
    """Wounds or strain, with a last chance to stay up. True as for `wound`."""
    harm = await withstand(scene, character, harm, as_strain=as_strain)
    if as_strain:
        mark_strain(scene, character, harm, cause, by)
        return False
    return wound(scene, character, harm, cause, by=by)


async def withstand(scene: Scene, character: Character, harm: int, *, as_strain: bool) -> int:
    """The harm that is left once a character whom it would fell has had their last chance."""
    if not (harm > 0 and character.able and would_fell(character, harm, as_strain=as_strain)):
        return harm
    felling = Felling(scene, character, harm, as_strain)
    await react(character, felling)
    return felling.harm


def wound(scene: Scene, character: Character, wounds: int, cause: str, *, by: str = "") -> bool:
    """Suffer wounds. True if they bring a Critical Injury, which the caller must inflict.

    `by` is the name of the attacker, if there is one.
    """
    if wounds <= 0:
        return False
    character.lose_aim()
    character.lose("unconscious")
    return _mark_wounds(scene, character, wounds, cause, by or cause)


def _mark_wounds(scene: Scene, character: Character, wounds: int, cause: str, by: str) -> bool:
    threshold, seen = wound_threshold(character).value, _shows_harm(character)
    was_over = character.wounds > threshold
    room = wounds if character.kind == "minions" else max(1, 2 * threshold) - character.wounds
    character.wounds = raised(character.wounds, max(0, min(wounds, room)))
    tell(
        character.insiders,
        lambda: (
            f"{character.name} suffers {counted(wounds, 'wound')} ({cause}): "
            f"{character.wounds} of {threshold}."
        ),
        others=(lambda: f"{character.name} is hurt.") if seen else None,
    )
    over = character.wounds > threshold
    update_condition(scene, character, by)
    return character.takes_strain and over and (not was_over or scene.switched("hits-while-down"))


def strain(scene: Scene, character: Character, amount: int, cause: str, *, by: str = "") -> None:
    """Nothing can be asked here, so whoever could stay up reels until `make_last_stands`."""
    could_stay_up = amount > 0 and any(answers(character, Reeling(scene, character)))
    falls = could_stay_up and character.able and would_fell(character, amount, as_strain=True)
    if falls and not (scene.talking or character.under("reeling")):
        character.effects.append(Effect("Reeling", on=[by or cause], rule="reeling"))
    mark_strain(scene, character, amount, cause, by)


async def make_last_stands(scene: Scene) -> None:
    """As an action ends, and before any turn or scene is lost by it."""
    for character in scene.characters.values():
        if not (character.effects and (reeling := character.under("reeling"))):
            continue
        felling = Felling(scene, character, 0, as_strain=True)
        if would_fell(character, 0, as_strain=True):
            await react(character, felling)
        # The harm has been marked already, so what the answer spares is taken back.
        if character.takes_strain:
            character.strain += felling.harm
        else:
            character.wounds += felling.harm
        character.effects.remove(reeling)
        update_condition(scene, character, "".join(reeling.on))


def mark_strain(scene: Scene, character: Character, amount: int, cause: str, by: str = "") -> None:
    """With no chance to stay up."""
    if amount <= 0:
        return
    if by:
        character.lose("unconscious")
    if not (character.takes_strain or scene.talking):
        # It is still strain, so it does not spoil an aim.
        _mark_wounds(scene, character, amount, f"strain from {cause}", by or cause)
        return
    character.strain, seen = raised(character.strain, amount), _shows_harm(character)
    tell(
        character.insiders,
        lambda: (
            f"{character.name} suffers {amount} strain ({cause}): "
            f"{' of '.join(map(str, pressure(scene, character)))}."
        ),
        others=(lambda: f"{character.name} suffers strain.") if seen else None,
    )
    update_condition(scene, character, by or cause)


def _shows_harm(character: Character) -> bool:
    """Whether the players see it. If so, somebody who was slumped can now be seen to fall."""
    if seen := character.witnesses == EVERYONE:
        character.shed(SLUMPED)
    return seen


def can_choose_strain(character: Character) -> bool:
    return character.kind != "minions" and not character.has("winded")


def heal_wounds(scene: Scene, character: Character, wounds: int, cause: str) -> None:
    healed = min(wounds, character.wounds)
    character.wounds -= healed
    tell(
        character.insiders, lambda: f"{character.name} heals {counted(healed, 'wound')} ({cause})."
    )
    update_condition(scene, character)


def heal_strain(scene: Scene, character: Character, amount: int, cause: str) -> None:
    healed = min(amount, character.strain)
    character.strain -= healed
    tell(character.insiders, lambda: f"{character.name} recovers {healed} strain ({cause}).")
    update_condition(scene, character)


def would_fell(character: Character, harm: int, *, as_strain: bool) -> bool:
    """Whether this much harm past soak puts the character, or one minion, out of the fight."""
    if as_strain and character.takes_strain:
        return character.strain + harm > strain_threshold(character).value
    return character.wounds + harm > wound_threshold(character).value


def update_condition(scene: Scene, character: Character, cause: str = "the GM") -> None:
    """Put a character down, or wake them, as their wounds and strain now stand."""
    out = character.out_from_wounds or character.out_from_strain
    if out or ((character.wounds or character.strain) and _may_be_over(character)):
        _update_consciousness(scene, character, cause)
    if scene.talking:
        update_stance(scene, character, cause)


def _may_be_over(character: Character) -> bool:
    """It is asked of everybody after every action, and seldom needs a threshold's whole sum."""
    wounds, strain = character.wounds, character.strain
    within = wounds <= character.wound_threshold and strain <= character.strain_threshold
    return not within or may_lower_thresholds(character)


def _update_consciousness(scene: Scene, character: Character, cause: str) -> None:
    held_up = [e.rule for e in character.effects if e.rule in _HELD_UP] if character.effects else ()
    if SLUMPED in held_up:
        return
    was_out = character.out_from_wounds or character.out_from_strain
    if character.kind == "minions":
        while character.members and character.wounds > wound_threshold(character).value:
            beyond = character.wounds - max(1, wound_threshold(character).value)
            character.wounds = beyond if scene.switched("minion-wounds") else 0
            fell_minion(character)
        return
    if held_up:
        return
    character.out_from_wounds = character.wounds > 0 and _out(
        scene, character.out_from_wounds, character.wounds, wound_threshold(character).value
    )
    # In a talk, too much strain makes somebody give in instead.
    can_faint = character.strain > 0 and (character.out_from_strain or not scene.talking)
    character.out_from_strain = (can_faint and character.takes_strain) and _out(
        scene, character.out_from_strain, character.strain, strain_threshold(character).value
    )
    is_out = character.out_from_wounds or character.out_from_strain
    if is_out != was_out and character.alive:
        if is_out:
            character.falls.append(cause)
        fate = "is incapacitated" if character.takes_strain else "is defeated"
        tell(character.witnesses, lambda: f"{character.name} {fate if is_out else 'wakes'}.")
    if is_out:
        calm_down(scene, character)


def calm_down(scene: Scene, character: Character) -> None:
    """Berserk ends, and takes its toll."""
    if fury := character.under("berserking"):
        character.effects.remove(fury)
        strain(scene, character, fury.amount, fury.source)


def _out(scene: Scene, was_out: bool, harm: int, threshold: int) -> bool:
    stays_out = was_out and harm == threshold and not scene.switched("wake-threshold")
    return harm > threshold or stays_out


def fell_minion(group: Character) -> None:
    group.members = max(0, group.members - 1)
    left = f"{group.members} left" if group.members else "none are left"
    tell(group.witnesses, lambda: f"{group.name}: one falls, and {left}.")
