"""The campaign's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.cybersteel.campaign import (
    checkpoints,
    city,
    closing,
    crew,
    dealings,
    fencing,
    lasting,
    market,
    missions,
    operation,
    threats,
    treatment,
)
from nightdeck.games.cybersteel.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(operation.ChooseTarget, operation.ChooseMission, operation.BeginOperation),
    *(missions.WorkStep, missions.ImproviseStep, missions.PassStep, missions.SkipStep),
    operation.AbandonScene,
    *(closing.RunInfluenceTest, closing.WriteSentence, closing.Retaliate),
    *(closing.AdvanceProject, closing.Exploit, closing.Score, closing.RecordGains),
    *(threats.FrameScene, threats.AnswerThreat, threats.LandThreat, lasting.ClearEffect),
    *(
        market.BuyGear,
        market.Buy,
        treatment.ShopRepair,
        treatment.Surgery,
        fencing.FenceGear,
        fencing.Fence,
    ),
    *(dealings.CallOn, checkpoints.Travel, checkpoints.Inspect),
    *(crew.GrantSpoil, crew.GainHolding),
    *(city.UseOurCity, city.AddFaction, city.AddTerritory, city.RegainInfluence),
)
