"""What only an adversary can be."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.menu import spend_as_usual
from nightdeck.games.beanstalk.effects import Effect, Modifier
from nightdeck.games.beanstalk.spends import roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.checks import talent_check
from nightdeck.games.beanstalk.talents.windows import Frightened, TurnBegins, react, reaction

_FACED_FEAR = "fear"


@reaction("terrifying", TurnBegins)
async def terrifying(begins: TurnBegins, ranks: int) -> None:
    scene, horror = begins.scene, begins.holder
    if horror.secret or not (horror.able and scene.fighting):
        return
    for foe in scene.foes(horror):
        if foe.zone is not None and _FACED_FEAR not in foe.used and not foe.rank("mechanical"):
            await _face(scene, foe, horror)


async def _face(scene: Scene, character: Character, horror: Character) -> None:
    character.used[_FACED_FEAR] = "encounter"
    if not (check := talent_check(scene, character, horror.talent("terrifying"))):
        return
    tell(EVERYONE, lambda: f"{character.name} faces {horror.name}, and must master their fear.")
    symbols = await roll_symbols(scene, character, check)
    if not symbols.result.passed:
        fright = Frightened(scene, character)
        await react(character, fright)
        if fright.ignored:
            return
        character.effects.append(Effect("Afraid", dice=Modifier(setback=1)))
        tell(EVERYONE, lambda: f"{character.name} is afraid: Setback until the encounter ends.")
    await spend_as_usual(symbols)
