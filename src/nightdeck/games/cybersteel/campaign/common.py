"""What the campaign's actions and the Social Track's share."""

from collections.abc import Collection, Iterable
from itertools import count
from typing import ClassVar, Self

from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.requests import Option
from nightdeck.engine.state import MOST_COUNT, THE_GM, Piece
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.campaign.state import Campaign
from nightdeck.games.cybersteel.state import Scene, Tracker
from nightdeck.names import numbered, slug


class ByGM(Action[Scene]):
    by_gm: ClassVar[bool] = True

    def subject(self) -> str:
        return "campaign"


class CampaignEdit(Edit[Scene]):
    def subject(self) -> str:
        return "campaign"


class ByCrew(Action[Scene]):
    """Any operator can do it for the whole crew, between fights."""

    def subject(self) -> str:
        return "campaign"


class Dealing(ByCrew):
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if can_deal(state, who) else []


def pay(campaign: Campaign, resources: int = 0, stress: int = 0) -> None:
    campaign.resources = max(0, min(MOST_COUNT, campaign.resources - resources))
    campaign.stress = min(MOST_COUNT, campaign.stress + stress)


def move_crew(scene: Scene, to: str) -> None:
    """To go to a quarter of the Agora is to log in, and to leave one is to log out."""
    campaign = scene.campaign
    if any(campaign.territories[id].agora for id in (campaign.here, to)):
        scene.ghosting.agora = campaign.territories[to].agora
    campaign.here = to


def at_leisure(scene: Scene, who: str) -> bool:
    return not scene.round and scene.characters[who].is_operator


def can_deal(scene: Scene, who: str) -> bool:
    return bool(scene.campaign.here) and at_leisure(scene, who)


def spokesman(scene: Scene) -> Piece:
    """Who is asked when the choice is the whole crew's."""
    return next((each for each in scene.operators() if each.able), THE_GM)


def best_at(scene: Scene, skills: Collection[str]) -> str:
    """The operator with the highest percentage in any of these."""
    crew = [each for each in scene.operators() if each.able] if skills else []
    best = max(crew, key=lambda c: max(c.skills.get(id, 0) for id in skills), default=None)
    return best.id if best else ""


def running_tracker(scene: Scene) -> Tracker | None:
    """The one that a failure would mark: a framed Retaliation's, or else the operation's."""
    campaign = scene.campaign
    ids = [threat.tracker for threat in campaign.threats.values()]
    ids += [campaign.plan.tracker] if campaign.plan else []
    trackers = (scene.trackers.get(id) for id in [*ids, *scene.trackers])
    return next((tracker for tracker in trackers if tracker and not tracker.full), None)


def free_id(name: str, taken: Collection[str]) -> str:
    """For things of which there may be two with one name."""
    stem = slug(name) or "unnamed"
    ids = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(id for id in ids if id not in taken)


def tracker_name(scene: Scene, name: str) -> str:
    """One that no open Scene Tracker has."""
    return numbered(name, lambda id: not id or id in scene.trackers)


def check_room(things: Collection[object], most: int, noun: str) -> None:
    if len(things) >= most:
        raise BadInput(f"the limit is {most} {noun}")


def noted(options: Iterable[tuple[str, str]]) -> list[Option]:
    return [Option(id, label, takes_note=True) for id, label in options]
