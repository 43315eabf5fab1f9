"""What bots need to playtest a scene, and what a play of it came to."""

from collections.abc import Iterator

from nightdeck.engine.state import GM
from nightdeck.engine.tactics import Dial, Playtest, Tally
from nightdeck.games.cybersteel.bots.tactician import AGGRESSIVE, CAUTIOUS
from nightdeck.games.cybersteel.combat.care import CatchBreath
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.goals import checklist
from nightdeck.games.cybersteel.initiative import acting, claimants
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.state import Scene


def up(scene: Scene) -> Iterator[str]:
    """A secret turn goes first, since it holds nobody up and would be left behind."""
    everyone, fight = scene.characters.values(), scene.fight
    if scene.result or not fight.round:
        yield from _between_fights(scene) if not fight.round else ()
        yield GM
        return
    yield from [c.id for c in everyone if c.turn and c.secret]
    if current := acting(scene):
        yield current.id
        return
    if fight.after_operator and not fight.villain_acted:
        yield from [c.id for c in everyone if c.villain_actions and not c.secret]
    due = claimants(scene)
    if not due or fight.up == "opposition":
        yield from [c.id for c in _ambushers(scene) if not c.this_round.acted]
    yield from [c.id for c in due] or [GM]


def _ambushers(scene: Scene) -> list[Combatant]:
    """The secret enemies who are here already, and are not waiting on a Scene Tracker."""
    later = plan.reinforcements if (plan := scene.campaign.plan) else []
    secret = (c for c in scene.characters.values() if c.secret and c.side == "opposition")
    return [c for c in secret if c.able and not c.controller and c.id not in later]


def _between_fights(scene: Scene) -> Iterator[str]:
    for each in scene.operators():
        if each.vulnerable and not any(CatchBreath(each.id).objections(scene)):
            yield each.id
    for procedure in procedures():
        yield from procedure.up(scene)


def tally(start: Scene, end: Scene) -> Tally:
    crew = [(start.characters[c.id], c) for c in end.operators() if c.id in start.characters]
    downs = [(c.name, c.falls[len(was.falls)]) for was, c in crew if len(c.falls) > len(was.falls)]
    measures = {
        "rounds": max(1, end.fight.rounds_played - start.fight.rounds_played + bool(start.round)),
        "damage_taken": sum(max(0, c.lost_in_all - was.lost_in_all) for was, c in crew),
        "recoveries": max(0, _recoveries_spent(end) - _recoveries_spent(start)),
        "injuries": sum(max(0, len(c.injuries) - len(was.injuries)) for was, c in crew),
        "crew_down": len(downs),
        "deaths": sum(c.dead and not was.dead for was, c in crew),
        "foes_standing": sum(c.side == "opposition" and c.able for c in end.present()),
    }
    for procedure in procedures():
        measures |= procedure.measures(start, end)
    return Tally(measures, downs, "" if end.outcome == "won" else _failure(end))


def _recoveries_spent(scene: Scene) -> int:
    return scene.operation.recoveries_spent + sum(c.recoveries_spent for c in scene.operators())


def _failure(scene: Scene) -> str:
    if scene.operation.routed:
        return "The whole crew is down"
    unmet = next((part for part, met in checklist(scene) if not met), "")
    return f"Out of time: {unmet}" if unmet else "There is no goal"


def left_out(scene: Scene) -> Iterator[str]:
    if not (scene.goal.can_be_won or scene.operation.scenes):
        yield "Winning: the scene has no goal"
    for each in scene.characters.values():
        if each.secret and each not in _ambushers(scene):
            yield f"Revealing {each.name}"
        for talent in map(scene.talent, each.talents):
            helps = talent.target != "enemy" and talent.cost != "reaction"
            if talent.shape == "aura" or (helps and not talent.tier_1.heal):
                yield f"{each.name}'s {talent.name}"
    yield "Special ammunition, except against heavier armor"
    yield "Hiding, Suppression, Called Shots, Shoves, Grabs, Aid Attack, Defend and Disengage"
    yield "Morale, retreat, reinforcements and marks on the Scene Tracker"
    for procedure in procedures():
        yield from procedure.left_out(scene)


def dials(scene: Scene) -> dict[str, Dial]:
    found = {}
    for id, foe in scene.characters.items():
        if foe.side == "opposition" and foe.able and foe.grade != "chaff":
            span = max(1, foe.full // 2), min(999, 2 * foe.full)
            if foe.durability:
                found[f"characters.{id}.durability"] = Dial(f"{foe.name}: {foe.vital}", *span)
            found[f"characters.{id}.level"] = Dial(f"{foe.name}: Level", 1, 10)
    for each in scene.operators():
        found[f"characters.{each.id}.level"] = Dial(f"{each.name}: Level", 1, 10)
    if rounds := scene.goal.rounds:
        found["goal.rounds"] = Dial("Rounds allowed", min(2, rounds), max(12, rounds))
    for procedure in procedures():
        found |= procedure.dials(scene)
    return found


PLAYTEST = Playtest(
    up=up,
    tally=tally,
    bots={"aggressive": AGGRESSIVE, "cautious": CAUTIOUS},
    left_out=left_out,
    dials=dials,
    targeting=("whom", "slide"),
)
