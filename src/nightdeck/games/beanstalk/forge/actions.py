"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.forge import abilities, buying, finishing, kit, origins, paper, party
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(abilities.NaturalLuck, abilities.IntegratedSystems),
    *(origins.ChooseArchetype, origins.ChooseCareer, origins.PickFreeRank),
    *(buying.RaiseCharacteristic, buying.RaiseSkill, buying.TakeTalent),
    *(buying.ChooseWithTalent, buying.TakeBack, origins.Describe, origins.TakeDebt),
    *(kit.RollCash, kit.EnterCash, kit.Pack, kit.PutBack, finishing.Finalize, paper.TypeIn),
    *(party.AddCharacter, party.RemoveCharacter, party.AwardXp, party.Grant),
)
