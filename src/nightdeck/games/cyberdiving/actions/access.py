"""Getting past gateways and firewalls."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.games.cyberdiving.actions.base import DiverAction, RolledAction, away_from
from nightdeck.games.cyberdiving.catalog import CREDENTIALS, ROOT_TIER
from nightdeck.games.cyberdiving.checks import D20Check
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Firewall
from nightdeck.games.cyberdiving.gear import Credential
from nightdeck.games.cyberdiving.rolls import dice, less_unknown, passes, say, skill_roll, throw
from nightdeck.games.cyberdiving.security import alarms, credentials, scans
from nightdeck.games.cyberdiving.security.gateways import has_backdoor
from nightdeck.games.cyberdiving.sheet import Skill
from nightdeck.games.cyberdiving.sight import sight_of
from nightdeck.games.cyberdiving.site.plan import Obstacle, link_subject
from nightdeck.games.cyberdiving.state import Dive


class Spoof(RolledAction):
    credential: str

    needs: ClassVar[str] = "spoof"

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id, id) for id, profile in CREDENTIALS.items() if profile.spoof_rolls]

    def subject(self) -> str:
        return f"{self.who}/spoof"

    def label(self, state: Dive) -> str:
        profile = CREDENTIALS[self.credential]
        return f"Spoof: {profile.name}{', rolled twice' * (profile.spoof_rolls > 1)}"

    def check(self, dive: Dive, diver: Diver) -> D20Check:
        check = credentials.spoof_roll(dive, diver, Credential(self.credential), self.label(dive))
        lockdown = dive.alarm.threat if dive.alarm.answered >= alarms.INTRUDER else 0
        if dive.house.alarms_shown:
            return check.plus(("Lockdown", -lockdown))
        return less_unknown(check, "Threat", lockdown, (0, 2, 4))

    async def succeed(self, dive: Dive, diver: Diver) -> None:
        profile = CREDENTIALS[self.credential]
        for _ in range(profile.spoof_rolls - 1):
            if not await passes(dive, diver, self.check(dive, diver), chosen=True):
                self.fail(dive, diver)
                return
        locked_down = dive.alarm.answered >= alarms.INTRUDER
        kept = [c for c in diver.credentials if not (c.spoofed and c.kind == self.credential)]
        diver.credentials = [*kept, Credential(self.credential, True, beats_lockdown=locked_down)]
        diver.session.shut_out_by = ""
        say(dive, diver, lambda: f"{diver.name} holds a spoofed {profile.name}.")

    def fail(self, dive: Dive, diver: Diver) -> None:
        alarms.raise_threat(dive, alarms.INTRUDER, diver)


class BuyDayPass(DiverAction):
    costs_action: ClassVar[bool] = False

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        at_terminal = not diver.at.feet and dive.site.places[diver.at.on].terminal
        has_one = any(c.kind == "day-pass" and not c.spoofed for c in diver.credentials)
        return [cls(diver.id)] if at_terminal and not has_one else []

    def label(self, state: Dive) -> str:
        return "Buy a Day Pass"

    async def do(self, dive: Dive, diver: Diver) -> None:
        hours = await throw(dive, diver, dice("Hours on the pass", CREDENTIALS["day-pass"].hours))
        diver.credentials.append(Credential("day-pass", lapses_at=dive.second + 3600 * hours))
        say(dive, diver, lambda: f"{diver.name} pays for a Day Pass.")


def against_firewall(
    dive: Dive, diver: Diver, firewall: Firewall, skill: Skill, title: str
) -> D20Check:
    believed = scans.believed_levels(dive, diver, [firewall.id])
    check = skill_roll(dive, diver, skill, title)
    return scans.less_level(check, firewall.scanning_level, believed)


class Backdoor(RolledAction):
    link: str
    through: Obstacle

    needs: ClassVar[str] = "backdoor"

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        links = [dive.site.links[id] for id in dive.crew(diver).links]
        aims = [cls(diver.id, link.id, "gateway") for link in links if link.seal]
        aims += (cls(diver.id, link.id, "firewall") for link in links if link.firewall)
        return [
            a for a in aims if not has_backdoor(dive, diver, dive.site.links[a.link], a.through)
        ]

    def subject(self) -> str:
        return link_subject(self.link)

    def label(self, state: Dive) -> str:
        gate = state.site.links[self.link].gate
        return f"Backdoor the {gate.name if gate and self.through == 'gateway' else 'firewall'}"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        link = dive.site.links[self.link]
        if self.through == "gateway" and link.seal == ROOT_TIER:
            yield "A Root Seal opens only to a true Root Token."
        yield from away_from(dive, diver, link)

    def check(self, dive: Dive, diver: Diver) -> D20Check:
        link, title = dive.site.links[self.link], self.label(dive)
        if self.through == "gateway":
            return skill_roll(dive, diver, "hacking", title, ("Tier", -link.seal))
        return against_firewall(dive, diver, dive.firewalls[link.firewall], "hacking", title)

    async def succeed(self, dive: Dive, diver: Diver) -> None:
        link = dive.site.links[self.link]
        dive.crew(diver).backdoors.append(link.backdoor(self.through))
        diver.session.placed_backdoor, diver.session.shut_out_by = True, ""
        where = dive.site.name_of(link)
        say(dive, diver, lambda: f"There is now a backdoor in the {self.through}: {where}.")

    def fail(self, dive: Dive, diver: Diver) -> None:
        alarms.raise_threat(dive, alarms.INTRUDER, diver)


class _OnFirewall(RolledAction):
    target: str

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        """Those that the diver is looking at, from either side."""
        in_sight = sight_of(dive, diver)
        links = (dive.site.links[id] for id in dive.crew(diver).links)
        return [
            cls(diver.id, link.firewall)
            for link in links
            if link.firewall and any(spot in in_sight for spot in link.threshold)
            if not dive.firewalls[link.firewall].ruined
        ]

    def subject(self) -> str:
        return self.target


class ReadFirewall(_OnFirewall):
    def label(self, state: Dive) -> str:
        return "Read the firewall's level"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        if self.target in dive.crew(diver).levels:
            yield "Its level is known."

    def check(self, dive: Dive, diver: Diver) -> D20Check:
        return against_firewall(
            dive, diver, dive.firewalls[self.target], "cyberdiving", self.label(dive)
        )

    async def succeed(self, dive: Dive, diver: Diver) -> None:
        level = dive.crew(diver).levels[self.target] = dive.firewalls[self.target].scanning_level
        say(dive, diver, lambda: f"It is a level {level} firewall.")


class HackLog(_OnFirewall):
    def label(self, state: Dive) -> str:
        return "Hack the firewall's log"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        return away_from(dive, diver, dive.site.links[dive.firewalls[self.target].link])

    def check(self, dive: Dive, diver: Diver) -> D20Check:
        return against_firewall(
            dive, diver, dive.firewalls[self.target], "hacking", self.label(dive)
        )

    async def succeed(self, dive: Dive, diver: Diver) -> None:
        log = dive.site.links[dive.firewalls[self.target].link].log
        say(
            dive, diver, lambda: "\n".join(["The log shows:", *log]) if log else "The log is empty."
        )
