"""What bots need to playtest a scene."""

from nightdeck.engine.state import GM
from nightdeck.engine.tactics import Playtest, Tally
from nightdeck.games.beanstalk.state import Scene


def up(scene: Scene) -> list[str]:
    """The GM's pieces go first, since a secret one holds nobody up and would be left behind."""
    return [GM, *sorted(scene.characters, key=lambda id: scene.characters[id].seat != GM)]


def tally(start: Scene, end: Scene) -> Tally:
    party = [character for character in end.characters.values() if character.kind == "player"]
    wounds = sum(each.wounds - start.characters[each.id].wounds for each in party)
    return Tally({"rounds": end.round - max(0, start.round - 1), "wounds": wounds})


PLAYTEST = Playtest(up=up, tally=tally)
