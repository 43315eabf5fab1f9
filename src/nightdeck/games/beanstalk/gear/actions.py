"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.gear import buying, granting, handling, repair, selling, talents
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(talents.DeepPockets, talents.QuickFix, talents.HowConvenient, talents.Overcharge),
    *(handling.Wear, handling.TakeOff, handling.SetUp, handling.Stash, handling.Retrieve),
    *(repair.RepairGear, repair.RushRepair, repair.HireRepair),
    *(buying.Buy, buying.BuyFromStock, buying.Haggle, selling.Sell, selling.SellVehicle),
    *(handling.HandOver, handling.HandCredits, handling.Discard),
    *(granting.Give, granting.TakeAway, granting.DamageGear),
)
