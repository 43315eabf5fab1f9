"""What the catalogue and the reference say of themselves."""

from nightdeck.games.cybersteel.game import GAME
from nightdeck.games.cybersteel.reference import _written


def labelled(kind, automation):
    return {id for id, entry in GAME.catalog[kind].items() if entry.automation == automation}


def test_a_ghost_talent_is_automatic_only_if_it_does_more_than_the_action_that_it_performs():
    assert labelled("ghost-talent", "automatic") == {
        *("lock", "collapse", "walk", "throw", "phase-strike", "dead-field", "signal-restore")
    }


def test_what_only_describes_is_a_reminder():
    assert labelled("exposure-tier", "automatic") == set()
    assert labelled("environment", "automatic") == {"compound"}


def test_every_ruling_is_under_a_topic_of_the_reference():
    assert {id for topic in _written().values() for id in topic.rulings} == set(GAME.rulings)
