"""A bot that follows the route to the job, fights what hunts it, and gets out.

It reads only its seat's view and its offers, so it knows no more than a player would.
"""

from collections.abc import Iterable, Iterator

from nightdeck.engine.prompts import Offer
from nightdeck.engine.state import GM
from nightdeck.engine.tactics import Bot, Outlook
from nightdeck.games.cyberdiving.catalog import CREDENTIALS, ROOT_TIER
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.views.console import Console
from nightdeck.games.cyberdiving.views.dive import View

Wish = tuple[str, dict[str, str]]
"""An action, with some of its targets."""

BADLY_HURT = 0.25
SHORT_WALK = 120


class RouteFollower(Bot):
    def act(self, seat: Outlook[Dive], who: str) -> Offer[Dive] | None:
        wishes: Iterable[Wish] = [("run_clock", {})] if who == GM else _wishes(seat.view, who)
        return next(filter(None, (seat.first(who, name, **aim) for name, aim in wishes)), None)


def _wishes(view: View, who: str) -> Iterator[Wish]:
    """What it would like to do, best first. The first that the rules allow is taken."""
    me = view.consoles.get(who)
    if me and me.player and not (me.inside or me.has_dived):
        yield "jack_in", {}
    if view.acting != who:
        return
    if me:
        yield from _dive(view, who, me)
    yield from (("keep_watch", {}), ("play_itself", {}), ("end_turn", {}))


def _dive(view: View, who: str, me: Console) -> Iterator[Wish]:
    cards = [card for card in view.cards.values() if not card.out]
    hunters = [
        c.id for c in cards if who in c.hunts or (c.kind, c.side) == ("divers", "opposition")
    ]
    hp = view.cards[who].meters[0]
    done = all(view.checklist.values())
    has_loot = done and bool(view.checklist)
    flees = view.must_get_out and hunters and (has_loot or hp.value < BADLY_HURT * hp.most)
    if me.unconscious or flees:
        yield "jack_out", {}
    wanted = [card for card in cards if card.id in view.wanted and card.status != "copied"]
    marks = [card.id for card in wanted if card.status not in ("open", "encrypted")]
    obstacles = [card.id for card in cards if card.kind == "locks" or card.blocks]
    for card in wanted:
        yield from (("copy", {"target": card.id}), ("decrypt", {"target": card.id}))
    for target in (*hunters, *obstacles, *marks):
        yield "attack", {"target": target, "style": "plain"}
    if me.pace != (pace := "sprint" if me.in_tar else "walk"):
        yield "set_pace", {"pace": pace}
    if hunters and not view.checklist:
        yield from (("approach", {"target": id}) for id in hunters)
    elif done and view.must_get_out:
        yield from _leave(view, me)
    elif wanted:
        yield from (("approach", {"target": card.id}) for card in wanted)
    if not done and not any(card.where == view.cards[who].where for card in wanted):
        yield from _explore(view, me)


def _leave(view: View, me: Console) -> Iterator[Wish]:
    yield "log_out", {}
    exits = [id for id, p in view.places.items() if p.layer == 0 or "waypoint" in p.features]
    nearest = _nearest(me, exits)
    if nearest and me.routes[nearest].feet <= SHORT_WALK and not me.shut_out_by:
        yield "go", {"to": nearest}
    yield "jack_out", {}


def _nearest(me: Console, places: list[str]) -> str | None:
    within_reach = [id for id in places if id in me.routes and me.routes[id].tier < ROOT_TIER]
    return min(within_reach, key=lambda id: (me.routes[id].tier, me.routes[id].feet), default=None)


def _explore(view: View, me: Console) -> Iterator[Wish]:
    """Make for where the job points, or else for the nearest place not yet looked into."""
    unsearched = {id: p for id, p in view.places.items() if "searched" not in p.features}
    leads = [id for id, place in unsearched.items() if "the job" in place.features]
    on_its_layer = [
        id
        for id, p in unsearched.items()
        if not p.seen and p.layer in {view.places[lead].layer for lead in leads}
    ]
    unseen = [id for id, place in unsearched.items() if not place.seen and leads]
    goal = (
        _nearest(me, leads)
        or _nearest(me, on_its_layer)
        or _nearest(me, unseen)
        or _nearest(me, list(unsearched))
    )
    if goal is None:
        yield from _leave(view, me)
        return
    if goal == me.place:
        yield "search", {}
        return
    if me.shut_out_by:
        yield "backdoor", {"link": me.shut_out_by, "through": "gateway"}
    if (tier := me.routes[goal].tier) > me.tier or me.shut_out_by:
        if tier == 1:
            yield "buy_day_pass", {}
        yield from (
            ("spoof", {"credential": id}) for id, c in CREDENTIALS.items() if c.tier == tier
        )
        if not me.actions:
            return
    yield "go", {"to": goal}
