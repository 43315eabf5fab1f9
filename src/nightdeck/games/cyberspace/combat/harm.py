"""Damage, being Shaken, and getting over it."""

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.combat import ejection
from nightdeck.games.cyberspace.combat.wounds import add_wounds, soak, wounds_from
from nightdeck.games.cyberspace.figures import MOST_WOUNDS, Figure, Ice
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import make
from nightdeck.games.cyberspace.security.accounts import is_staff
from nightdeck.games.cyberspace.security.alerts import raise_alert
from nightdeck.games.cyberspace.state import Run, Slot
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial
from nightdeck.names import counted

MOST_HEALED = 2
SOAK = Trial("vigor", "Soak", (), "reflex")


def ice_has(run: Run, figure: Figure, power: str) -> bool:
    return isinstance(figure, Ice) and run.design_of(figure).has(power)


async def resists(run: Run, figure: Figure, trait: str, what: str, penalty: int = 0) -> bool:
    trial = Trial(trait, f"Resist {what}", [(what, -penalty)], "reflex")
    return (await make(run, figure, trial)).success


def shake(run: Run, figure: Figure) -> None:
    figure.shaken, figure.held = True, ""
    say(run, lambda name: f"{name(figure)} is Shaken.", figure)


async def frighten(run: Run, figure: Figure, penalty: int = 0) -> None:
    fearless = ice_has(run, figure, "fearless")
    if not (fearless or await resists(run, figure, "guts", "Fear", penalty)):
        shake(run, figure)


async def hurt(run: Run, target: Figure, damage: int, by: Figure | None) -> bool:
    """Whether it is Shaken or wounded, after any soak."""
    toughness = sheet.toughness(run, target)
    tell(GM_ONLY, lambda: f"{damage} damage against Toughness {toughness.value} ({toughness}).")
    again = target.shaken and not ice_has(run, target, "hardy")
    wounds = wounds_from(damage, toughness.value, shaken=again)
    if wounds is None:
        say(run, lambda name: f"{name(target)} shrugs off {damage} damage.", target)
        return False
    if not wounds or ice_has(run, target, "invulnerability"):
        shake(run, target)
        return True
    if wounds := await soak(run, target, wounds, SOAK):
        await wound(run, target, wounds, by)
    else:
        target.shaken = False
    return bool(wounds)


async def wound(run: Run, target: Figure, wounds: int, by: Figure | None) -> None:
    if isinstance(target, Persona):
        target.wounds_taken += min(wounds, MOST_WOUNDS + 1 - target.wounds)
    add_wounds(target, wounds)
    target.shaken, target.held = True, ""
    if not target.down:
        taken = counted(wounds, "wound")
        say(run, lambda name: f"{name(target)} is Shaken, and takes {taken}.", target)
    elif isinstance(target, Persona):
        culprit = run.design_of(by) if isinstance(by, Ice) else by
        target.felled_by = culprit.name if culprit else "the GM"
        await ejection.dump(run, target, "the persona is destroyed")
    else:
        await _fell(run, target, by)


async def _fell(run: Run, target: Figure, by: Figure | None) -> None:
    fate = "is destroyed" if isinstance(target, Ice) else "is out of the fight"
    say(run, lambda name: f"{name(target)} {fate}.", target)
    was_turned = target.friendly
    ejection.take_out_of_play(run, target)
    if isinstance(target, Ice) and not was_turned:
        culprit = run.personas.get(by.master if isinstance(by, Ice) else by.id if by else "")
        blamed = culprit if culprit and culprit.at and not is_staff(culprit) else None
        await raise_alert(run, blamed, "destroying ICE")


def heal(run: Run, figure: Figure, wounds: int) -> None:
    if healed := min(wounds, figure.wounds):
        figure.wounds -= healed
        say(run, lambda name: f"{name(figure)} is healed of {counted(healed, 'wound')}.", figure)


async def recover(run: Run, figure: Figure, slot: Slot) -> None:
    """The Spirit roll at the start of a card (ruling shaken)."""
    if figure.stunned_until >= run.round:
        say(run, lambda name: f"{name(figure)} is stunned, and cannot recover yet.", figure)
        return
    result = await make(run, figure, Trial("spirit", "Recover", (), "reflex"), bennies=False)
    figure.shaken = not result.success
    slot.dazed = result.success and not result.raises and not run.reads("shaken", "success")
    how = "is still Shaken" if figure.shaken else "recovers, and can act"
    how = "recovers, but that takes this card's action" if slot.dazed else how
    say(run, lambda name: f"{name(figure)} {how}.", figure)
