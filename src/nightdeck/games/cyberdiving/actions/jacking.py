"""Jacking in, and the ways of getting out again (ruling jack-out)."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self

from nightdeck.engine.actions import Action
from nightdeck.engine.checks import Check
from nightdeck.games.cyberdiving import deck, sheet
from nightdeck.games.cyberdiving.actions.base import DiverAction
from nightdeck.games.cyberdiving.actions.waypoints import at_waypoint
from nightdeck.games.cyberdiving.checks import D20Check, RollHigh
from nightdeck.games.cyberdiving.combat import locks
from nightdeck.games.cyberdiving.combat.ejection import yank_cable
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.ice import roster
from nightdeck.games.cyberdiving.movement import logout
from nightdeck.games.cyberdiving.movement.arrival import appear
from nightdeck.games.cyberdiving.rolls import dice, passes, say, throw
from nightdeck.games.cyberdiving.session import Orders, Session
from nightdeck.games.cyberdiving.sight import reveal
from nightdeck.games.cyberdiving.site.plan import Spot
from nightdeck.games.cyberdiving.state import Dive

REST_SECONDS = 600
ESCAPE_TN = 10


def locked_in(dive: Dive, diver: Diver) -> Iterator[str]:
    if dive.lock_on(diver):
        yield "A Lock bars every way out until it is destroyed."


class JackIn(Action[Dive]):
    can_retract: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Dive, who: str) -> Iterable[Self]:
        return [cls(who)] if who in state.divers and not state.divers[who].inside else []

    def label(self, state: Dive) -> str:
        return "Jack in"

    def objections(self, state: Dive) -> Iterator[str]:
        diver = state.divers[self.who]
        host = state.divers.get(diver.ai_of)
        if state.outcome:
            yield "This dive is over."
        if not diver.body.alive or diver.found:
            yield f"{diver.name} is {'taken' if diver.body.alive else 'dead'}."
        if diver.deck.state != "working":
            yield (
                "The deck is destroyed."
                if diver.deck.state == "destroyed"
                else "The deck needs repair."
            )
        if diver.deck.needs_reboot:
            yield "The deck needs a reboot, which takes until the next dive."
        if diver.is_dazed(state.second):
            yield f"{diver.name} is still dazed."
        if diver.subdual >= sheet.most_hp(state, diver) and not _is_rested(state, diver):
            yield "Subdual damage takes 10 minutes of rest to clear."
        if host and not host.inside:
            yield f"An AI goes in with {host.name}'s deck."
        yield from deck.all_faults(state, diver)

    async def perform(self, state: Dive) -> None:
        await jack_in(state, state.divers[self.who])


def _is_rested(dive: Dive, diver: Diver) -> bool:
    return diver.left_at is not None and dive.second - diver.left_at >= REST_SECONDS


async def jack_in(dive: Dive, diver: Diver) -> None:
    """The avatar is whole again, and the deck is loaded afresh."""
    if _is_rested(dive, diver):
        diver.subdual = 0
    diver.inside, diver.session, diver.damage, diver.how_left = True, Session(), 0, ""
    diver.deck.needs_reboot = False
    for program in diver.programs.values():
        program.spent = program.wiped = False
    deck.take_up_plan(dive, diver)
    start = Spot(diver.start)
    say(dive, diver, lambda: f"{diver.name} jacks in at {dive.site.where(start)}.")
    if "ice-eater" in diver.deck.mods:
        diver.session.ice_eater = await throw(dive, diver, dice("Ice Eater", "4d6"))
    if diver.hounded:
        _set_hound_on(dive, diver, start)
    for ice in dive.awake:
        if diver.id in ice.awaits:
            ice.detected.append(diver.id)
            reveal(dive, ice, diver.team)
    await appear(dive, diver, start)


def _set_hound_on(dive: Dive, diver: Diver, start: Spot) -> None:
    """In the same site it is the same hound, which has come round to wait for them."""
    hound = next((ice for ice in dive.awake if ice.profile.follows_logins), None)
    if hound is None:
        hound = roster.add_ice(dive, "epic-hellhound", start, "search")
        hound.spawned = True
    hound.at, hound.state, hound.detected, diver.hounded = start, "search", [diver.id], False


class LogOut(DiverAction):
    """Three idle seconds, which a hit starts again."""

    costs_action: ClassVar[bool] = False
    can_retract: ClassVar[bool] = False
    for_bots: ClassVar[bool] = False

    def label(self, state: Dive) -> str:
        return "Log out safely"

    def cost(self, state: Dive) -> str:
        return f"{logout.SECONDS - state.divers[self.who].session.meditated} idle seconds"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        yield from locked_in(dive, diver)
        if diver.has("netted"):
            yield "A netted diver cannot sit down to log out."
        if not (at_waypoint(dive, diver) or dive.site.layer_of(diver.at).number == 0):
            yield "A safe logout takes a waypoint, or layer 0."

    async def do(self, dive: Dive, diver: Diver) -> None:
        diver.session.orders = Orders("logout")
        say(dive, diver, lambda: f"{diver.name} sits down to log out.")


class JackOut(DiverAction):
    """Yank the cable. While unconscious it takes a WIL roll, once a second."""

    costs_action: ClassVar[bool] = False
    while_unconscious: ClassVar[bool] = True
    can_retract: ClassVar[bool] = False
    for_bots: ClassVar[bool] = False

    def label(self, state: Dive) -> str:
        return "Emergency jack-out"

    def cost(self, state: Dive) -> str:
        return "1d6 HP"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        return locked_in(dive, diver)

    def _check(self, dive: Dive, diver: Diver) -> D20Check | None:
        terms = sheet.bonus(dive, diver, "wil"), *sheet.on_every_roll(diver)
        check = RollHigh("escape", "Reach for the cable", terms, ESCAPE_TN)
        return check if diver.session.unconscious else None

    def preview(self, state: Dive, seat: str) -> Check[Any] | None:
        return self._check(state, state.divers[self.who])

    async def do(self, dive: Dive, diver: Diver) -> None:
        check = self._check(dive, diver)
        reaches_it = check is None or await passes(dive, diver, check, chosen=True)
        if reaches_it and not await locks.is_captured(dive, diver):
            await yank_cable(dive, diver)
        else:
            diver.turn.over = True
