"""The social table of spends for the reference, at a moment when all of it could be bought."""

from collections.abc import Iterator

from nightdeck.content.scenarios import read_shipped
from nightdeck.games.beanstalk.social.menu import social_spends
from nightdeck.games.beanstalk.spends import Spend


def every_social_spend() -> Iterator[Spend]:
    _, scene = read_shipped("beanstalk/last-call")
    speaker = next(c for c in scene.characters.values() if c.side == "party")
    listener = scene.foes(speaker)[0]
    speaker.name, speaker.strain, listener.name, scene.round = "The speaker", 1, "the listener", 1
    return social_spends(scene, speaker, listener, remarks=True)
