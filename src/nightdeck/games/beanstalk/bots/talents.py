"""The talents that a bot sets off in a fight, and those that it takes beside a roll."""

from nightdeck.games.beanstalk.bots.actor import Actor, Move, wounds_left
from nightdeck.games.beanstalk.combat.ranges import ENGAGED
from nightdeck.games.beanstalk.turns import SECOND_MANEUVER_STRAIN
from nightdeck.games.beanstalk.views.cards import Card

SET_OFF = frozenset(
    {
        *("berserk", "body-guard", "coordinated-assault", "defensive-stance", "determined-driver"),
        *("dual-wielder", "hand-on-the-throttle", "inspiring-rhetoric"),
        *("integrated-systems", "natural-luck", "quickhack", "ruinous-repartee"),
        *("scathing-tirade", "second-wind", "side-step", "suppressing-fire", "takedown"),
    }
)
"""Of those that must be set off, all that any tactic uses."""

BESIDE_A_ROLL = {"master": 2, "hold-it-steady": 4, "tailored-genes": 0, "distinctive-style": 0}
"""Each with the strain that it wants to spare for it."""


def incidental(me: Actor) -> Move:
    winded = "second-wind" in me.talents and me.card.strain > 1
    if winded and (wind := me.does("second_wind")):
        return wind
    if "integrated-systems" in me.talents and not me.can_spare(SECOND_MANEUVER_STRAIN):
        return me.does("integrated_systems")
    if "natural-luck" in me.talents and me.behind_on_story_points:
        return me.does("natural_luck")
    return None


def for_the_team(me: Actor) -> Move:
    """What a free maneuver can do for its allies."""
    if "body-guard" in me.talents and me.can_spare(1):
        beside = (ally for ally in _allies(me) if me.card.distance_to(ally) == ENGAGED)
        for ally in (ally for ally in beside if wounds_left(ally) < wounds_left(me.card)):
            if guard := me.does("body_guard", ally=ally.id, upgrades=1):
                return guard
    return _speech(me) or (
        me.does("coordinated_assault") if "coordinated-assault" in me.talents else None
    )


def _speech(me: Actor) -> Move:
    """Only one that takes a maneuver is worth making in a fight."""
    if "inspiring-rhetoric-supreme" in me.talents and me.can_spare(1):
        flagging = any(ally.strain > me.card.strain + 1 for ally in _allies(me))
        if flagging and (rally := me.does("inspiring_rhetoric", quickly=True)):
            return rally
    if "scathing-tirade-supreme" in me.talents and me.can_spare(1):
        return me.does("scathing_tirade", quickly=True)
    return None


def hold_down(me: Actor, target: Card) -> Move:
    """In place of an attack, while an ally is there to profit."""
    if not ("takedown" in me.talents and me.has_action) or "prone" in target.statuses:
        return None
    helped = any(ally.distance_to(target) == ENGAGED for ally in _allies(me))
    return me.does("takedown", target=target.id) if helped else None


def with_no_shot(me: Actor) -> Move:
    return me.does_if_free("suppressing_fire") if "suppressing-fire" in me.talents else None


def beside_a_roll(me: Actor, offered: list[str]) -> str | None:
    prices = ((id, strain) for id, strain in BESIDE_A_ROLL.items() if id in offered)
    return next((id for id, strain in prices if not strain or me.can_spare(strain)), None)


def _allies(me: Actor) -> list[Card]:
    return [ally for ally in me.allies if ally.able]
