"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.cybersteel.mythos import care, containment, hazards, zones
from nightdeck.games.cybersteel.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(containment.StabilizeNexus, zones.CrossZone, care.FieldTreat, care.StabilizeBurn),
    *(hazards.OpenZone, hazards.RunZone, hazards.MythosHazard, hazards.ExposeObject),
    care.RemoveBurn,
)
