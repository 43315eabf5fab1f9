"""A threat waits until the crew answers it, or fails or declines to."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask, offer, pick
from nightdeck.engine.state import THE_GM
from nightdeck.games.cybersteel.campaign import lasting
from nightdeck.games.cybersteel.campaign.catalog import RETALIATIONS, Retaliation, Status
from nightdeck.games.cybersteel.campaign.city import shift_influence
from nightdeck.games.cybersteel.campaign.common import ByGM, move_crew, spokesman, tracker_name
from nightdeck.games.cybersteel.campaign.state import CREW, NOBODY, Campaign, Holding, Threat
from nightdeck.games.cybersteel.scenes import choose_the_stage
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.trackers import open_tracker
from nightdeck.names import listed

STATUSES: dict[Status, str] = {
    "held": "held",
    "unavailable": "unavailable",
    "impounded": "impounded",
    "void": "going to fail its next check",
    "lost": "lost",
}
_ANSWER_IT = "It lands unless the crew answers it."


def loser(scene: Scene, threat: Threat) -> str:
    return threat.faction if scene.switched("whose-influence") else CREW


def _influence(scene: Scene, threat: Threat) -> str:
    campaign = scene.campaign
    whose, place = campaign.name_of(loser(scene, threat)), campaign.territories[threat.territory]
    amount = {"one": "1", "all": "all the"}.get(threat.influence)
    return f"{amount} Influence of {whose} in {place.name}" if amount else ""


def _other_stake(campaign: Campaign, threat: Threat) -> str:
    """Where the ledger has nothing to suit, the GM has named something."""
    if threat.holding:
        return campaign.ledger[threat.holding].name
    row = RETALIATIONS[threat.result]
    if row.stake or threat.influence == "none":
        return threat.aim or "something of the crew's"
    return ""


def stakes(scene: Scene, threat: Threat) -> str:
    other = _other_stake(scene.campaign, threat)
    through = f", through {threat.aim}" if threat.aim and not other else ""
    return listed(filter(None, [_influence(scene, threat), other])) + through


def terms(row: Retaliation) -> str:
    if row.boxes:
        return f"It lands if a {row.boxes}-box Scene Tracker fills."
    if row.only_one:
        return "The crew can save only one."
    return row.answer or _ANSWER_IT


def terms_of(threat: Threat) -> str:
    """With no Influence at stake, there are not two things to choose between."""
    row = RETALIATIONS[threat.result]
    return _ANSWER_IT if row.only_one and threat.influence == "none" else terms(row)


def take(campaign: Campaign, holding: Holding, status: Status, threat: Threat) -> None:
    holding.status = status
    holding.why = f"{RETALIATIONS[threat.result].name} ({campaign.name_of(threat.faction)})"
    tell(EVERYONE, lambda: f"{holding.name} is {STATUSES[status]}: {holding.why}.")


def lose_influence(scene: Scene, threat: Threat) -> int:
    """How much was lost."""
    if threat.influence == "none":
        return 0
    campaign, who = scene.campaign, loser(scene, threat)
    held = campaign.territories[threat.territory].influence[who]
    loss = 1 if threat.influence == "one" else held
    return -shift_influence(campaign, who, threat.territory, -loss)


async def hand_over(scene: Scene, threat: Threat, lost: int) -> None:
    """The successor has what was lost, and at least 1 (ruling successor)."""
    campaign, ousted = scene.campaign, loser(scene, threat)
    held = campaign.territories[threat.territory].influence
    rivals = sorted((id for id in campaign.factions if id != ousted), key=lambda id: -held[id])
    options = [(Option(id, campaign.name_of(id)), id) for id in rivals]
    options.append((Option(NOBODY, "Nobody, yet"), NOBODY))
    if (heir := await pick(THE_GM, "successor", "Who moves in?", options)) != NOBODY:
        shift_influence(campaign, heir, threat.territory, max(1, lost))


def lose_other_stake(campaign: Campaign, threat: Threat) -> None:
    if threat.holding:
        take(campaign, campaign.ledger[threat.holding], RETALIATIONS[threat.result].taken, threat)
    elif other := _other_stake(campaign, threat):
        tell(EVERYONE, lambda: f"The crew loses {other}.")


def land(scene: Scene, threat: Threat) -> int:
    """How much Influence it took."""
    campaign = scene.campaign
    del campaign.threats[threat.id]
    tell(EVERYONE, lambda: f"{RETALIATIONS[threat.result].name} lands.")
    lost = lose_influence(scene, threat)
    lose_other_stake(campaign, threat)
    for effect in campaign.lasting.values():
        if effect.threat == threat.id:
            effect.threat = ""
    return lost


class _OnThreat(ByGM):
    threat: str

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.campaign.threats]

    def subject(self) -> str:
        return f"campaign:threat:{self.threat}"


class FrameScene(_OnThreat):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [
            cls(who, id)
            for id, threat in state.campaign.threats.items()
            if RETALIATIONS[threat.result].boxes and not threat.tracker
        ]

    def label(self, state: Scene) -> str:
        return "Frame the scene"

    async def perform(self, state: Scene) -> None:
        threat = state.campaign.threats[self.threat]
        row = RETALIATIONS[threat.result]
        await choose_the_stage(state, row.name)
        move_crew(state, threat.territory)
        response = f"{row.name} lands: {stakes(state, threat)}."[:300]
        threat.tracker = open_tracker(state, tracker_name(state, row.name), row.boxes, response).id


class AnswerThreat(_OnThreat):
    def label(self, state: Scene) -> str:
        return "The crew answers it"

    def objections(self, state: Scene) -> Iterator[str]:
        threat = state.campaign.threats[self.threat]
        if RETALIATIONS[threat.result].boxes and not threat.tracker:
            yield "This one is answered in a scene. Frame it first."

    async def perform(self, state: Scene) -> None:
        campaign = state.campaign
        threat = campaign.threats.pop(self.threat)
        row = RETALIATIONS[threat.result]
        state.trackers.pop(threat.tracker, None)
        tell(EVERYONE, lambda: f"The crew answers {row.name}.")
        if row.only_one and threat.influence != "none":
            await _save_one(state, threat)
        if row.backfires and await offer(
            THE_GM, "Was it contained cleanly?", Option("clean", "Yes")
        ):
            shift_influence(campaign, threat.faction, threat.territory, -1, by_crew=True)
        if row.succession == "either-way":
            await hand_over(state, threat, 0)
        for id in [id for id, effect in campaign.lasting.items() if effect.threat == threat.id]:
            lasting.end(campaign, id)


async def _save_one(scene: Scene, threat: Threat) -> None:
    options = [
        Option("stake", f"Save {_other_stake(scene.campaign, threat)}"),
        Option("influence", f"Save {_influence(scene, threat)}"),
    ]
    saved = await ask(spokesman(scene), "save-one", "The crew can save only one.", options)
    if saved.id == "stake":
        lose_influence(scene, threat)
    else:
        lose_other_stake(scene.campaign, threat)


class LandThreat(_OnThreat):
    def label(self, state: Scene) -> str:
        return "It lands"

    async def perform(self, state: Scene) -> None:
        threat = state.campaign.threats[self.threat]
        state.trackers.pop(threat.tracker, None)
        lost = land(state, threat)
        if RETALIATIONS[threat.result].succession:
            await hand_over(state, threat, lost)
