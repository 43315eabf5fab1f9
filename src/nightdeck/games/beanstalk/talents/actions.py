"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents import (  # noqa: F401
    choosing,
    companions,
    expertise,
    learning,
    master_plan,
    prompted,
    recovery,
    senses,
)

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(choosing.ChooseForTalent, recovery.SecondWind, recovery.BadHabit, learning.NetSearch),
    *(companions.DirectCompanion, companions.CallCompanion),
    *(master_plan.MasterPlan, prompted.UseTalent),
)
