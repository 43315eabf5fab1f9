"""Crossing the city: closed ground, inspections and tolls."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import THE_GM
from nightdeck.games.cybersteel import goods
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.campaign import lasting, market
from nightdeck.games.cybersteel.campaign.common import ByGM, move_crew, running_tracker, spokesman
from nightdeck.games.cybersteel.campaign.state import Campaign, Lasting
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.trackers import mark
from nightdeck.names import counted, listed


def entry_objections(campaign: Campaign, territory: str) -> Iterator[str]:
    yield from lasting.objections(campaign, "barred", "site-lost", at=territory)
    sides = _checkpoints(campaign, territory)
    yield from dict.fromkeys(
        why for side in sides for why in lasting.objections(campaign, "permits", at=side)
    )


def _checkpoints(campaign: Campaign, to: str) -> tuple[str, ...]:
    """Both sides of a district's border. Logging in to the Agora, or out, passes none."""
    left = campaign.here
    virtual = any(campaign.territories[id].agora for id in (left, to))
    return () if virtual or campaign.district_of(left) == campaign.district_of(to) else (left, to)


async def travel(scene: Scene, to: str) -> bool:
    """Whether the crew gets there."""
    campaign = scene.campaign
    if campaign.here == to:
        return True
    for side in _checkpoints(campaign, to):
        if lasting.in_force(campaign, "flagged", at=side):
            tell(EVERYONE, lambda: f"{campaign.district_of(side)}'s checkpoint stops the crew.")
            if not await inspect(scene, side, can_turn_back=True):
                return False
        for toll in lasting.in_force(campaign, "toll", at=side)[:1]:
            lasting.cite(campaign, toll)
            await _pay_toll(scene, side)
    move_crew(scene, to)
    tell(EVERYONE, lambda: f"The crew goes to {campaign.territories[to].name}.")
    return True


async def inspect(scene: Scene, at: str, *, can_turn_back: bool = False) -> bool:
    """Whatever is on file comes out. Returns whether the crew may go on."""
    campaign = scene.campaign
    found = lasting.in_force(campaign, "flagged", "permits", "papers", at=at)
    lasting.cite(campaign, *found)
    flagged = _find_stolen_gear(scene)
    if not (lasting.spend(campaign, "record", at) or found or flagged):
        tell(EVERYONE, lambda: "Nothing comes up.")
        return True
    tracker = running_tracker(scene)
    options = [Option("seize", "The flagged gear is seized")] * flagged
    options += [Option("mark", f"Mark {tracker.name}")] if tracker else []
    options += [Option("back", "The crew is turned back")] * can_turn_back
    options.append(Option("pass", "The crew is let go", takes_note=True))
    chosen = await ask(THE_GM, "inspection", "What comes of it?", options)
    if chosen.id == "seize":
        _seize_stolen_gear(scene)
    elif tracker and chosen.id == "mark":
        mark(scene, tracker, "evidence", "the crew was identified at a stop.")
    else:
        how = "turned back" if chosen.id == "back" else "let go"
        tell(EVERYONE, lambda: f"The crew is {how}. {chosen.note}".strip())
    return chosen.id != "back"


def stolen(scene: Scene) -> Iterator[tuple[Combatant, Lasting, list[str]]]:
    """Each of the crew on whom something reads as stolen, the effect, and what it flags."""
    for holder in [each for each in scene.operators() if not each.left]:
        for effect, theirs in market.flagged(scene, holder):
            yield holder, effect, [goods.wares(scene)[id].name for id in theirs]
    for effect, machine in market.flagged_machines(scene):
        yield machine, effect, [machine.name]


def _find_stolen_gear(scene: Scene) -> bool:
    found = list(stolen(scene))
    for holder, effect, names in found:
        what = holder.name if holder.is_machine else f"On {holder.name}, {listed(names)}"
        source = lasting.source(scene.campaign, effect)
        tell(EVERYONE, lambda: f"{what} reads as stolen. From {source}.")
    return bool(found)


def _seize_stolen_gear(scene: Scene) -> None:
    for holder in [each for each in scene.operators() if not each.left]:
        for _, theirs in market.flagged(scene, holder):
            names = listed(goods.strip(scene, holder, theirs))
            tell(EVERYONE, lambda: f"Seized from {holder.name}: {names}.")
    for _, machine in list(market.flagged_machines(scene)):
        del scene.characters[machine.id]
        for rider in scene.riders(machine):
            rider.aboard, rider.at = "", machine.at and places.room_near(scene, rider, machine.at)
        tell(EVERYONE, lambda: f"Seized from the crew: {machine.name}.")


async def _pay_toll(scene: Scene, at: str) -> None:
    campaign, bribe = scene.campaign, scene.campaign.house.bribe
    district = campaign.district_of(at)
    options = [Option("favour", "A favour", takes_note=True), Option("delay", "A delay")]
    if campaign.resources >= bribe:
        options.insert(0, Option("bribe", "A bribe", counted(bribe, "resource")))
    paid = await ask(spokesman(scene), "toll", f"What does {district}'s checkpoint get?", options)
    if paid.id == "bribe":
        await market.charge(campaign, spokesman(scene), bribe, at)
    tell(EVERYONE, lambda: f"The crossing costs a {paid.id}. {paid.note}".strip())
    if paid.id == "delay" and (tracker := running_tracker(scene)):
        mark(scene, tracker, "time", f"the crew waited at {district}'s checkpoint.")


class Travel(ByGM):
    to: str

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        places = () if state.round else state.campaign.territories
        return [cls(who, id) for id in places if id != state.campaign.here]

    def subject(self) -> str:
        return f"campaign:territory:{self.to}"

    def label(self, state: Scene) -> str:
        return f"The crew goes to {state.campaign.territories[self.to].name}"

    def objections(self, state: Scene) -> Iterator[str]:
        return entry_objections(state.campaign, self.to)

    async def perform(self, state: Scene) -> None:
        await travel(state, self.to)


class Inspect(ByGM):
    """The crew is stopped, and whatever is on file comes out."""

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.campaign.lasting and not state.round else []

    def label(self, state: Scene) -> str:
        return "The crew is stopped and inspected"

    async def perform(self, state: Scene) -> None:
        tell(EVERYONE, lambda: "The crew is stopped and inspected.")
        await inspect(state, state.campaign.here)
