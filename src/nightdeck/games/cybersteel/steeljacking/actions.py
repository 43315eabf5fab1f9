"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking import commands, contests, groups

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(commands.TakeControl, commands.LinkMachine, commands.GiveOrder),
    *(groups.FormGroup, groups.SizeSwarm, groups.SplitGroup, groups.LendDrone),
    *(commands.HandOff, commands.ReleaseMachine),
    *(contests.JackIn, contests.ContestControl, contests.JamSignal),
)
