"""What only an adversary can be."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.beanstalk.checks import roll_check
from nightdeck.games.beanstalk.combat.menu import usual_spends
from nightdeck.games.beanstalk.effects import Effect, Modifier
from nightdeck.games.beanstalk.spends import Symbols
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.talents.prompted import talent_check
from nightdeck.games.beanstalk.talents.windows import TurnBegins, reaction

_FACED_FEAR = "fear"


def mark_machines(scene: Scene) -> None:
    """The rules of healing ask only whether somebody is a bioroid."""
    for character in scene.characters.values():
        if character.talents and character.rank("mechanical"):
            character.bioroid = True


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
    check, result = await roll_check(scene, character, check)
    if not result.passed:
        character.effects.append(Effect("Afraid", dice=Modifier(setback=1)))
        tell(EVERYONE, lambda: f"{character.name} is afraid: Setback until the encounter ends.")
    symbols = Symbols(scene, character, result, EVERYONE, check)
    await symbols.spend(lambda: usual_spends(scene, character))
