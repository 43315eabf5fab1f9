"""A check at the table that needs no turn."""

from typing import Annotated, Any, get_args

from msgspec import Meta

from nightdeck.engine.actions import LooseCheck
from nightdeck.engine.checks import Check
from nightdeck.engine.events import GM_ONLY
from nightdeck.engine.requests import Roll
from nightdeck.engine.state import GM
from nightdeck.errors import Impossible
from nightdeck.games.cybersteel.bare_checks import Banes, Edges, Points
from nightdeck.games.cybersteel.catalog import Attribute
from nightdeck.games.cybersteel.checks import power_check, save_check, skill_test
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import find

_ATTRIBUTES: dict[str, Attribute] = {name: name for name in get_args(Attribute)}


class TableCheck(LooseCheck[Scene]):
    """A Skill Check by its Skill, a Power Roll by its Attribute, or a "save"."""

    roll: Annotated[str, Meta(max_length=60)] = "save"
    edges: Edges = 0
    banes: Banes = 0
    modifier: Points = 0
    secret: bool = False

    def request(self, state: Scene, seat: str) -> Roll[Any]:
        roller = state.characters.get(self.who)
        if roller is None:
            raise Impossible("Say who is rolling.")
        if self.secret and seat != GM:
            raise Impossible("The GM sets up secret checks.")
        name = find("Skill or Attribute", self.roll, [*state.skills, *_ATTRIBUTES, "save"])
        edges, modifier = [("Situation", self.edges - self.banes)], ("Situation", self.modifier)
        check: Check[Any]
        if name in state.skills:
            check = skill_test(state, roller, name, modifier, edges=edges)
        elif name in _ATTRIBUTES:
            title = f"Power Roll ({name.title()})"
            check = power_check(state, roller, _ATTRIBUTES[name], title, modifier, edges=edges)
        else:
            check = save_check(state, roller, "Save", *edges)
        return Roll(roller, check, GM_ONLY if self.secret else roller.witnesses)
