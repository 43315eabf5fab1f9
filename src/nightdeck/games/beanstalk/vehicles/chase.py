"""A chase or a dogfight: the ground covered each round, and who wins."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.beanstalk.characters import Side, other
from nightdeck.games.beanstalk.combat.ranges import BANDS, SHORT, range_between
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles.moving import advance
from nightdeck.games.beanstalk.vehicles.state import Chase, Vehicle
from nightdeck.games.beanstalk.vehicles.stats import (
    forced_move,
    in_the_running,
    is_secret,
    move_owed,
)


def fleet(scene: Scene, side: Side) -> list[Vehicle]:
    """A side's vehicles that are still in the running."""
    theirs = [v for v in scene.traffic.vehicles.values() if v.side == side and not v.parked]
    return [v for v in theirs if in_the_running(scene, v) and not is_secret(scene, v)]


def nearest_pursuer(scene: Scene, quarry: Vehicle) -> Vehicle | None:
    pursuers = fleet(scene, other(quarry.side))
    return min(pursuers, key=lambda pursuer: abs(pursuer.zone - quarry.zone), default=None)


def end_round(scene: Scene, quarry: Vehicle) -> None:
    """The forced moves that are still owed are made, and only then is the gap judged."""
    others = [v for v in scene.traffic.vehicles.values() if v is not quarry and not v.parked]
    for vehicle in (*others, quarry):
        advance(scene, vehicle, move_owed(vehicle))
    chase, pursuer = scene.traffic.chase, nearest_pursuer(scene, quarry)
    if not (chase and pursuer):
        return
    gap = range_between(pursuer.zone, quarry.zone)
    tell(EVERYONE, lambda: f"{pursuer.name} is at {BANDS[gap]} range of {quarry.name}.")
    if not in_the_running(scene, quarry) or (gap == SHORT and not forced_move(quarry)):
        _end(scene, pursuer.side, f"{quarry.name} is stopped.")
    elif gap >= BANDS.index(chase.escape):
        _end(scene, quarry.side, f"{quarry.name} gets away.")


def settle_chase(scene: Scene) -> None:
    """Once there are rounds, it ends as soon as one side has nothing left to run."""
    if scene.goal.chase and scene.round and not scene.traffic.chase:
        _begin_dogfight(scene)
    chase, quarry = scene.traffic.chase, scene.traffic.quarry
    if not chase or chase.winner or not scene.round:
        return
    if not quarry:
        if not fleet(scene, "party"):
            _end(scene, "opposition", "The party has no vehicle left in the fight.")
        elif not fleet(scene, "opposition"):
            _end(scene, "party", "The opposition has no vehicle left in the fight.")
    elif quarry.destroyed:
        _end(scene, other(quarry.side), f"{quarry.name} is stopped.")
    elif not nearest_pursuer(scene, quarry):
        _end(scene, quarry.side, f"{quarry.name} gets away.")


def _begin_dogfight(scene: Scene) -> None:
    """A goal that names no quarry is fought out, once both sides have a vehicle."""
    if fleet(scene, "party") and fleet(scene, "opposition"):
        scene.traffic.chase = Chase()


def _end(scene: Scene, winner: Side, how: str) -> None:
    assert scene.traffic.chase
    scene.traffic.chase.winner = winner
    tell(EVERYONE, lambda: how)


def winner(scene: Scene) -> Side | None:
    return scene.traffic.chase.winner if scene.traffic.chase else None


def aim(scene: Scene) -> str:
    """What the party must do to win it."""
    chase = scene.traffic.chase
    quarry = scene.traffic.vehicles.get(chase.quarry) if chase else None
    if not (chase and quarry):
        return "Put the opposition's vehicles out of the fight"
    if quarry.side == "party":
        return f"Get {quarry.name} away to {chase.escape} range"
    return f"Stop {quarry.name}"
