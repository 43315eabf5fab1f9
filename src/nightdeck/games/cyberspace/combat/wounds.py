"""Wounds and soaking, which are the same for a figure and for a hacker's body."""

from nightdeck.engine.requests import Option, offer
from nightdeck.games.cyberspace.checks import RAISE
from nightdeck.games.cyberspace.figures import MOST_WOUNDS, Figure
from nightdeck.games.cyberspace.personas import Body
from nightdeck.games.cyberspace.rolls import is_played, make
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial
from nightdeck.names import counted


def wounds_from(damage: int, toughness: int, *, shaken: bool) -> int | None:
    """None if it does nothing, and 0 if it only Shakes."""
    if damage < toughness:
        return None
    return (damage - toughness) // RAISE or int(shaken)


def add_wounds(victim: Figure | Body, wounds: int) -> None:
    victim.wounds = min(MOST_WOUNDS + 1, victim.wounds + wounds)


async def soak(run: Run, target: Figure, wounds: int, vigor: Trial) -> int:
    """The wounds that are left, after any Benny."""
    if not target.bennies:
        return wounds
    if is_played(run, target):
        benny = Option("soak", "Spend a Benny to soak", f"{target.bennies} left")
        whose = " to the body" * vigor.in_the_flesh
        if not await offer(target, f"That is {counted(wounds, 'wound')}{whose}.", benny):
            return wounds
    target.bennies -= 1
    soaked = min(wounds, (await make(run, target, vigor)).successes)
    say(run, lambda name: f"{name(target)} soaks {soaked} of {counted(wounds, 'wound')}.", target)
    return wounds - soaked
