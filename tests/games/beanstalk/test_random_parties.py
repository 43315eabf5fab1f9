from nightdeck.games.beanstalk.entries import CATALOG
from nightdeck.games.beanstalk.gear.belongings import owned
from tests.contract.play import generated


def test_the_contracts_random_parties_hold_every_talent_and_every_quality():
    cast = [c for state in generated("beanstalk").values() for c in state.characters.values()]
    party = [character for character in cast if character.kind == "player"]
    things = [each.goods for character in party for each in owned(character).values()]

    assert (
        CATALOG["talent"].keys() - {id for character in party for id in character.talents} == set()
    )
    held = {id for thing in things for id in getattr(thing, "qualities", ())}
    assert CATALOG["quality"].keys() - held == set()
