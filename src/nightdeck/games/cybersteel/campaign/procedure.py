"""Where the campaign meets the scenes of an operation."""

from collections.abc import Iterable

from msgspec.structs import astuple

from nightdeck.games.cybersteel.campaign import city, lasting, threats
from nightdeck.games.cybersteel.campaign.common import best_at
from nightdeck.games.cybersteel.campaign.operation import next_step
from nightdeck.games.cybersteel.campaign.state import CREW, Campaign, Plan
from nightdeck.games.cybersteel.combat.conditions import bring_out
from nightdeck.games.cybersteel.procedures import Procedure
from nightdeck.games.cybersteel.state import Scene, Tracker


class CampaignProcedure(Procedure):
    def closes_operation(self, scene: Scene) -> bool:
        return scene.campaign.plan is not None

    def lasting_trackers(self, scene: Scene) -> Iterable[str]:
        return [threat.tracker for threat in scene.campaign.threats.values()]

    def tracker_opened(self, scene: Scene, tracker: Tracker) -> None:
        lasting.premark(scene, tracker)

    def tracker_filled(self, scene: Scene, tracker: Tracker) -> None:
        for threat in [t for t in scene.campaign.threats.values() if t.tracker == tracker.id]:
            threats.land(scene, threat)

    def settle(self, scene: Scene) -> None:
        """A scene whose Tracker was put away can be framed again."""
        for threat in scene.campaign.threats.values():
            if threat.tracker not in scene.trackers:
                threat.tracker = ""
        if (plan := scene.campaign.plan) and plan.reinforcements and not scene.result:
            _reinforce(scene, plan)

    def carry_over(self, old: Scene, new: Scene) -> None:
        """The campaign goes on. It takes from the file only what it does not have yet."""
        kept, given = old.campaign, new.campaign
        if not (kept.factions or kept.territories or kept.ledger):
            return
        _take_in(kept, given)
        new.campaign = kept
        if given.plan and kept.plan and kept.plan.stage != "planning":
            if given.plan.tracker not in old.trackers:
                new.trackers.pop(given.plan.tracker, None)
        elif given.plan:
            kept.plan, kept.here = given.plan, given.here
        for id, tracker in new.trackers.items():
            if id not in old.trackers:
                lasting.premark(new, tracker)

    def up(self, scene: Scene) -> Iterable[str]:
        step = next_step(scene)
        return filter(None, [best_at(scene, step.skills)] if step else ())

    def left_out(self, scene: Scene) -> Iterable[str]:
        if scene.campaign.plan:
            yield "Choosing a target, dealings, and answering the Retaliation"

    def measures(self, start: Scene, end: Scene) -> dict[str, int]:
        if not (plan := start.campaign.plan):
            return {}
        closed = end.campaign.sentences[len(start.campaign.sentences) :]
        return {
            "influence_taken": sum(sentence.hurt for sentence in closed),
            "crew_influence": end.campaign.territories[plan.territory].influence[CREW],
            "crew_tier_points": end.campaign.points - start.campaign.points,
            "threats": len(end.campaign.threats),
        }


def _reinforce(scene: Scene, plan: Plan) -> None:
    """Those of a later scene come as it opens."""
    tracker = scene.trackers.get(plan.tracker)
    if not (tracker and tracker.full):
        return
    due = {id: c for id, c in scene.characters.items() if c.secret and id in plan.reinforcements}
    plan.reinforcements = [id for id in plan.reinforcements if id not in due]
    for each in due.values():
        bring_out(scene, each)


def _take_in(kept: Campaign, given: Campaign) -> None:
    factions = [id for id in given.factions if id not in kept.factions]
    held = {id: dict(place.influence) for id, place in given.territories.items()}
    places = [id for id in given.territories if id not in kept.territories]
    for id in factions:
        city.add_faction(kept, given.factions[id])
    for id in places:
        city.add_territory(kept, given.territories[id])
    for id, influence in held.items():
        fresh = influence if id in places else factions
        kept.territories[id].influence |= {holder: influence[holder] for holder in fresh}
    kept.ledger = given.ledger | kept.ledger
    for shelf, more in zip(astuple(kept.stocked), astuple(given.stocked), strict=True):
        shelf += [id for id in more if id not in shelf]


PROCEDURE = CampaignProcedure()
