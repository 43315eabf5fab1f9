"""Whom to work on in a social encounter, with which skill, and what to spend."""

from collections.abc import Iterable, Iterator

from nightdeck.games.beanstalk.bots.actor import Actor, Move
from nightdeck.games.beanstalk.social.exchange import APPROACHES
from nightdeck.games.beanstalk.social.talk import FAILURE_STRAIN
from nightdeck.games.beanstalk.views.cards import Card

APPEALS = ("with-desire", "with-fear", "with-strength", "with-flaw")
"""Best first."""


def listener_for(me: Actor) -> Card | None:
    """The party works on whom the goal names, and adversaries on whoever is nearest to breaking."""
    cards = me.view.cards.values()
    others = [c for c in cards if c.side != me.card.side and c.in_the_talk and not c.secret]
    if me.card.side == "opposition":
        return min(others, key=_strain_left, default=None)
    return next((card for card in others if card.to_persuade), None)


def talk(me: Actor, listener: Card) -> Move:
    looks_first = not me.temper.bold or _dice(me, "perception") > _dice(me, best_skill(me))
    wants_a_lever = looks_first and not _has_a_lever(listener)
    if wants_a_lever and (study := me.does("study", target=listener.id)):
        return study
    if _allies_are_flagging(me) and (rally := me.does("inspiring_rhetoric", quickly=False)):
        return rally
    if _leaves_it_to_others(me):
        # A tirade that fails costs its speaker nothing.
        return me.does("scathing_tirade", quickly=False)
    return me.does("ruinous_repartee", target=listener.id) or me.does(
        "wear_down", target=listener.id
    )


def _allies_are_flagging(me: Actor) -> bool:
    """One more failure would put one of them out of the talk."""
    return any(ally.in_the_talk and _strain_left(ally) < FAILURE_STRAIN for ally in me.allies)


def _strain_left(card: Card) -> int:
    assert card.pressure
    strain, threshold = card.pressure
    return threshold - strain


def _has_a_lever(listener: Card) -> bool:
    return any(facet.known and facet.id in ("desire", "fear") for facet in listener.motivations)


def _leaves_it_to_others(me: Actor) -> bool:
    """It passes if a failure would put it out. The freshest of a side always speaks."""
    left = _strain_left(me.card)
    at_risk = not me.temper.bold and left < FAILURE_STRAIN
    return at_risk and any(ally.in_the_talk and _strain_left(ally) > left for ally in me.allies)


def _dice(me: Actor, id: str) -> float:
    skill = me.sheet.skill(id)
    return max(skill.score, skill.ranks) + min(skill.score, skill.ranks) / 2


def best_skill(me: Actor, among: Iterable[str] = APPROACHES) -> str:
    return max(among, key=lambda id: _dice(me, id))


def spends(me: Actor) -> Iterator[str]:
    yield from ("remark", "good-cop", "bad-cop")
    yield from (f"more-{id}" for id in me.view.cards)
    listener = listener_for(me)
    if listener and not _has_a_lever(listener):
        yield from ("learn-desire", "learn-fear")
        if not any(facet.known for facet in listener.motivations):
            yield from ("learn-flaw", "learn-strength")
    if not (me.temper.bold and me.can_spare(FAILURE_STRAIN)):
        yield "recover"
    yield from ("inspire", "boost-next", "boost", "recover")
