"""What being in the Agora changes: for a whole scene, or for a Ghost in one of its Compounds."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.cybersteel import goods
from nightdeck.games.cybersteel.combatants import DEATH_MARKS, Combatant
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import counted, listed

NOTICE = "Damage is halved, and without Cyberware all but a Ghost take a Bane on every roll."


def is_equipped(combatant: Combatant) -> bool:
    """Whoever the GM puts in the Agora is taken to belong there."""
    wired = combatant.link.tier or "cyberware" in combatant.traits
    return bool(wired) or combatant.archetype == "ghost" or not combatant.is_operator


def is_knocked_out(scene: Scene, target: Combatant) -> bool:
    """By damage that it has just taken there, in place of Dying (ruling agora-zero)."""
    return not (target.current or target.out or target.is_machine or scene.switched("agora-zero"))


def knock_out(scene: Scene, target: Combatant) -> None:
    """A Ghost's body in a physical scene is only stable, since it can still be shot."""
    if scene.ghosting.agora:
        target.out = True
    else:
        target.stability_marks = DEATH_MARKS
    tell(target.witnesses, lambda: f"{target.name} is beaten unconscious.")
    if target.is_operator:
        _rob(scene, target)


def _rob(scene: Scene, victim: Combatant) -> None:
    """What a body holds in a physical scene was never carried in (ruling agora-goods)."""
    lost = [counted(victim.link.relays, "relay")] * bool(victim.link.relays)
    victim.link.relays = 0
    if scene.ghosting.agora and not scene.switched("agora-goods"):
        lost += goods.strip(scene, victim, goods.carried(scene, victim))
    if lost:
        tell(EVERYONE, lambda: f"What {victim.name} carried is gone: {listed(lost)}.")
