"""What a Root Token commands."""

from collections.abc import Iterable
from typing import Self

from nightdeck.games.cyberdiving.actions.base import DiverAction, visible
from nightdeck.games.cyberdiving.catalog import FAMILIES, FamilyId
from nightdeck.games.cyberdiving.combat.harm import remove
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Ice
from nightdeck.games.cyberdiving.ice import responses, roster
from nightdeck.games.cyberdiving.rolls import say
from nightdeck.games.cyberdiving.security import credentials
from nightdeck.games.cyberdiving.sight import reveal
from nightdeck.games.cyberdiving.state import Dive


class _AsRoot(DiverAction):
    @classmethod
    def options(cls, state: Dive, who: str) -> Iterable[Self]:
        diver = state.divers.get(who)
        return super().options(state, who) if diver and credentials.has_root(diver) else ()


class AllClear(_AsRoot):
    def label(self, state: Dive) -> str:
        return "Root: sound the all clear"

    async def do(self, dive: Dive, diver: Diver) -> None:
        responses.stand_down(dive)
        for each in dive.inside():
            each.session.flagged = each.session.traced = False
            each.session.known_flagged &= each.team != diver.team
        say(dive, diver, lambda: f"{diver.name} sounds the all clear.")


class RemoveIce(_AsRoot):
    target: str

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id, ice.id) for ice in visible(dive, diver, Ice)]

    def subject(self) -> str:
        return self.target

    def label(self, state: Dive) -> str:
        return f"Root: remove {state.ice[self.target].name}"

    async def do(self, dive: Dive, diver: Diver) -> None:
        say(dive, diver, lambda: f"{diver.name} deletes {dive.ice[self.target].name}.")
        remove(dive, dive.ice[self.target])


class AddIce(_AsRoot):
    kind: FamilyId = "watchdog"

    def label(self, state: Dive) -> str:
        return "Root: post ICE here"

    async def do(self, dive: Dive, diver: Diver) -> None:
        reapers = any(ice.profile.family == "reaper" for ice in roster.standing(dive))
        # Refusing it beforehand would tell them how much ICE there is.
        if not roster.has_room(dive) or (self.kind == "reaper" and reapers):
            say(
                dive, diver, lambda: f"The site has no room for another {FAMILIES[self.kind].name}."
            )
            return
        ice = roster.add_ice(dive, self.kind, diver.at, "guard")
        ice.spawned, ice.checked = True, [diver.id]
        reveal(dive, ice, diver.team)
        say(dive, diver, lambda: f"{diver.name} posts {ice.name}.")
