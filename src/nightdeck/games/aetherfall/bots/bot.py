"""A bot's move: what it would like to do, best first. The first that the rules allow is taken."""

from collections.abc import Iterator
from dataclasses import dataclass

from nightdeck.engine.prompts import Offer
from nightdeck.engine.state import GM
from nightdeck.engine.tactics import Bot, Outlook, Question, Wish
from nightdeck.games.aetherfall.actions.attacks import UNARMED
from nightdeck.games.aetherfall.actions.running import SHORTCUT_SKILLS, TACKLE_SPEED
from nightdeck.games.aetherfall.state import Scene
from nightdeck.games.aetherfall.track.places import CLOSE
from nightdeck.games.aetherfall.views.scene import View
from nightdeck.games.aetherfall.views.track import Lane, TrackView

_GM_ANSWERS = {"complication": "roll", "final-check": "final-check", "shift": "shift"}


@dataclass(frozen=True)
class Adventurer(Bot):
    shortcut_from: int
    """The least target at which it tries a shortcut."""
    least_reliability: int
    """Below this, it leaves a gun in its holster."""
    strongest_tier: str
    flees_from: float
    """The share of its wounds at which it runs from a fight."""
    sets_up: bool
    """It takes the time to set up its devices, on reaching the goal's zone."""

    def act(self, seat: Outlook[Scene], who: str) -> Offer[Scene] | None:
        return seat.granted(who, self._wishes(seat.view, who))

    def answer(self, seat: Outlook[Scene], question: Question) -> str | None:
        ids = [option.id for option in question.options]
        if question.name == "tier":
            return self.strongest_tier if self.strongest_tier in ids else None
        if question.name in ("terrain", "zone", "opportunity"):
            return seat.random.choice(ids)
        return _GM_ANSWERS.get(question.name)

    def _wishes(self, view: View, who: str) -> Iterator[Wish]:
        if who == GM:
            yield from _run_the_scene(view)
        elif not (track := view.track):
            if self.sets_up and view.destination == view.cards[who].zone:
                yield "set_up", {}
            yield from _explore(view, who)
        elif track.quarry:
            yield from self._chase(view, track, who)
        else:
            yield from self._fight(view, track, who)

    def _chase(self, view: View, track: TrackView, who: str) -> Iterator[Wish]:
        me = track.lanes[who]
        for id in _foes(track, who):
            foe = track.lanes[id]
            if foe.band == me.band and _is_slow(foe, me, track.count):
                yield "tackle", {"target": id}
        if not me.riding:
            target, skill = max((view.sheets[who].target(id), id) for id in SHORTCUT_SKILLS)
            needed = me.side == track.quarry or track.gap > CLOSE
            if needed and target >= self.shortcut_from:
                yield "shortcut", {"skill": skill}
        yield "sprint", {}

    def _fight(self, view: View, track: TrackView, who: str) -> Iterator[Wish]:
        sheet, target = view.sheets[who], _foes(track, who)[0]
        wounds, foe = view.cards[who].meters[0], track.lanes[target]
        # Equal runners would never part, so whoever declares second gives way.
        if wounds.value >= self.flees_from * wounds.most and (foe.retreating or not foe.moving):
            yield "sprint", {"way": "farther"}
        yield "cast_at", {"target": target}
        yield from (
            ("activate", {"device": id}) for id, it in sheet.devices.items() if it.sustained
        )
        trusted = [
            id
            for id, weapon in sheet.weapons.items()
            if id != UNARMED
            and (weapon.reliability is None or weapon.reliability >= self.least_reliability)
        ]
        yield from (("attack", {"target": target, "weapon": id}) for id in trusted)
        yield from (("clear_jam", {"thing": id}) for id in trusted)
        yield "attack", {"target": target, "weapon": UNARMED}
        yield ("improvise", {}) if foe.retreating else ("sprint", {"way": "closer"})


def _is_slow(quarry: Lane, me: Lane, count: int) -> bool:
    """Whether a tackle would land before they are gone. One with nothing on show will run."""
    if not quarry.doing:
        return quarry.penalty > me.penalty
    return not quarry.moving or quarry.due > count + TACKLE_SPEED + me.penalty


def _foes(track: TrackView, who: str) -> list[str]:
    """The nearest first."""
    me = track.lanes[who]
    foes = (id for id, lane in track.lanes.items() if lane.side != me.side)
    return sorted(foes, key=lambda id: abs(track.lanes[id].band - me.band))


def _run_the_scene(view: View) -> Iterator[Wish]:
    yield "run_the_count", {}
    if not view.outcome:
        hostile = (id for id, card in view.cards.items() if card.disposition == "hostile")
        yield from (("start_fight", {"npc": id}) for id in (*hostile, *view.to_beat))
    if view.minutes_allowed:
        yield "pass_time", {}


def _explore(view: View, who: str) -> Iterator[Wish]:
    """To the destination if the way is known, and otherwise to the nearest new ground."""
    if not view.has_goal:
        return
    if view.destination and not view.zones[view.destination].entered:
        yield from _head_for(view, [view.destination])
    new = [id for id, zone in view.zones.items() if not zone.entered]
    yield from _head_for(view, new + [id for id, zone in view.zones.items() if zone.leads_on])
    if view.destination not in ("", view.cards[who].zone):
        yield from _head_for(view, [view.destination])


def _head_for(view: View, ends: list[str]) -> Iterator[Wish]:
    """Zones are listed outward from the ends, so the first that borders is on the way."""
    route = list(ends)
    for zone in route:
        route += [id for id in view.zones[zone].borders if id not in route]
    yield from (("lead", {"zone": zone}) for zone in route)


AGGRESSIVE = Adventurer(
    shortcut_from=50, least_reliability=0, strongest_tier="spectacular", flees_from=1, sets_up=False
)
CAUTIOUS = Adventurer(
    shortcut_from=70, least_reliability=75, strongest_tier="standard", flees_from=0.5, sets_up=True
)
