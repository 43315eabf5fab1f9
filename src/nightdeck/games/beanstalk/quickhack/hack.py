"""One Quickhack: an attack whose damage is optional, and whose source may stay unknown."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, offer
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import opposition, skill_check
from nightdeck.games.beanstalk.combat.afflictions import sunder_spend
from nightdeck.games.beanstalk.combat.attack_check import stakes
from nightdeck.games.beanstalk.combat.harm import heal_strain
from nightdeck.games.beanstalk.combat.salvo import ACTIVATION
from nightdeck.games.beanstalk.combat.strike import Strike
from nightdeck.games.beanstalk.combat.weapons import weapon_modifiers
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.gear import carrying
from nightdeck.games.beanstalk.gear.state import Deck
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.quickhack import awareness, decks, payloads
from nightdeck.games.beanstalk.quickhack.decks import PAYLOADS
from nightdeck.games.beanstalk.quickhack.payloads import Deliver
from nightdeck.games.beanstalk.spends import DESPAIR, Spend, Symbols, advantage, threat
from nightdeck.games.beanstalk.talents.use import can_use, pay_for
from nightdeck.games.beanstalk.wear import DESTROYED

SUNDER = advantage(1)
NOTICED = threat(2)
"""The book gives no price, so this one is Nightdeck's own."""


@dataclass
class Hack(Strike):
    deck: Deck = field(kw_only=True)
    quiet: bool = field(kw_only=True)
    """The hacker forgoes its damage."""

    breaks_free_with: ClassVar[str] = "discipline"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.ratings = decks.ratings(self.attacker, self.deck)
        self.alerted = not self.quiet or bool(self.target.rank("defensive-sysops"))
        self._adding = {
            quality: id
            for id, rating in self.ratings.items()
            if (quality := PAYLOADS[id].quality) and rating > self.weapon.rating(quality)
        }
        """The talent behind each quality that the deck does not have by itself."""

    def check(self, *tagged: str) -> SkillCheck:
        scene, hacker, target = self.scene, self.attacker, self.target
        check = skill_check(
            scene,
            hacker,
            "hacking",
            opposition(scene, target, "sysops"),
            ("Firewall", Modifier(setback=carrying.rating(target, "firewall"))),
            ("Stealth", Modifier(boost=int(self.quiet and self.deck.rating("stealth") > 0))),
            *weapon_modifiers(scene, hacker, self.weapon),
            name="quickhack",
            title=f"Quickhack on {target.name}",
            target=target,
            tagged=("quickhack",),
        )
        if self.quiet or scene.switched("quickhack-defenses"):
            return check
        return check.staking(*stakes(scene, self.weapon, target, self.damage))

    def rating(self, quality: str) -> int:
        added = self.result.passed and quality in self._adding
        return self.ratings[self._adding[quality]] if added else super().rating(quality)

    def soak(self, target: Character) -> int:
        return 0 if self.scene.switched("quickhack-defenses") else super().soak(target)

    @property
    def can_blast(self) -> bool:
        return not self.quiet and super().can_blast

    def blast_damage(self) -> Sum:
        if "blast" not in self._adding:
            return super().blast_damage()
        return self.damage(self.result, ("from the deck's Contagion", self.rating("blast") - 1))

    async def land(self) -> None:
        if not self.quiet:
            await super().land()
        for id in self.ratings:
            free = next((s for s in self._payloads() if s.id == id and not s.price.plain), None)
            question = f"The {self.deck.name} pays for this."
            if free and await offer(self.attacker, question, Option(id, free.label, "free")):
                await self._take_free(free)

    async def _take_free(self, spend: Spend) -> None:
        self.symbols.bought.append(spend.id)
        tell(self.audience, lambda: spend.label)
        if rest := spend.apply():
            await rest

    async def play_out(self, check: SkillCheck, result: Result) -> None:
        await super().play_out(check, result)
        hacker, bought = self.attacker, self.symbols.bought
        victims = {
            hit.target.id: hit.target for hit in self.landed if hit.target is not self.target
        }
        if self.alerted or "burn" in bought:
            victims[self.target.id] = self.target
        for victim in victims.values():
            if victim is not hacker and victim.alive:
                awareness.notice(victim, hacker, covered="cover" in bought)

    def menu(self) -> Iterator[Spend]:
        yield from self.criticals()
        yield from (spend for spend in self._payloads() if spend.price.plain)
        yield from (spend for spend in self.qualities() if spend.id not in self._adding)
        yield from self._further_sunder()
        yield from self._discovery()
        yield from self.mishaps()
        yield from self.table_spends(self.symbols)

    def _payloads(self) -> Iterator[Spend]:
        if not self.result.passed:
            return
        for spend in self.qualities():
            if spend.id in self._adding:
                id = self._adding[spend.id]
                yield from self._payload(id, spend.label, spend.apply, spend.price.plain)
        for id, does, deliver in payloads.on_offer(self) if self.target.able else ():
            yield from self._payload(id, does, deliver, SUNDER.plain * (id == "break-cyberware"))

    def _payload(self, id: str, does: str, deliver: Deliver, to_fire: int) -> Iterator[Spend]:
        """`to_fire` is what its quality would cost on a weapon."""
        scene, hacker, talent = self.scene, self.attacker, self.attacker.talent(id)

        async def apply() -> None:
            pay_for(scene, hacker, talent)
            self.alerted |= PAYLOADS[id].obvious
            if rest := deliver():
                await rest

        cost = ACTIVATION.plain + to_fire * scene.switched("quickhack-cost")
        cost -= self.deck.profile.free_advantage.get(id, 0)
        if can_use(scene, hacker, talent):
            yield Spend(id, f"{talent.name}: {does}", advantage(max(0, cost)), apply, once=True)

    def _further_sunder(self) -> Iterator[Spend]:
        if "break-cyberware" in self.symbols.bought:
            for implant in payloads.cyberware(self.target):
                yield sunder_spend(self.target, implant)

    def _discovery(self) -> Iterator[Spend]:
        hacker, target = self.attacker, self.target
        if awareness.has_identified(target, hacker) or not target.able:
            return
        yield Spend("cover", "Cover Tracks: hide the source", advantage(2), once=True)
        if not self.alerted:
            alert = partial(setattr, self, "alerted", True)
            yield Spend("noticed", f"{target.name} notices the hack", NOTICED, alert)
        found = partial(awareness.identify, target, hacker)
        yield Spend("identified", f"{target.name} sees who is behind it", DESPAIR, found)

    def mishaps(self) -> Iterator[Spend]:
        if (deck := self.deck).wear < DESTROYED:
            wear = partial(setattr, deck, "wear", deck.wear + 1)
            yield Spend("damage-weapon", f"The {deck.name} is damaged one step", DESPAIR, wear)

    def table_spends(self, symbols: Symbols) -> Iterator[Spend]:
        """Only RAM Recovery buys back strain, and most spends would show who rolled."""
        scene, hacker = self.scene, self.attacker
        if hacker.strain and (cost := decks.ram_recovery(self.deck)):
            recover = partial(heal_strain, scene, hacker, 1, "RAM Recovery")
            yield Spend("recover", "RAM Recovery: recover 1 strain", advantage(cost), recover)
        for spend in super().table_spends(symbols):
            if spend.id == "maneuver" or not (self.unseen or spend.id == "recover"):
                yield spend
