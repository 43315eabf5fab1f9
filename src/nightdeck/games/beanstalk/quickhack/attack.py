"""The Quickhack action, with its damage and without."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, GM_ONLY, Audience, tell
from nightdeck.engine.state import GM
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.attacks import targets_for
from nightdeck.games.beanstalk.combat.ranges import BANDS, distance
from nightdeck.games.beanstalk.effects import Effect
from nightdeck.games.beanstalk.network.knowledge import commit
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.quickhack.awareness import has_identified
from nightdeck.games.beanstalk.quickhack.decks import as_weapon, deck_objections, ratings
from nightdeck.games.beanstalk.quickhack.hack import Hack
from nightdeck.games.beanstalk.social.composure import come_to_blows
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.use import TalentUse


def _must_probe(hacker: Character, target: Character) -> bool:
    """Whether the target's gear is a secret from the hacker's seat."""
    return hacker.seat != GM and target.insiders != EVERYONE


class Quickhack(TalentUse):
    deck: str
    target: str

    rule: ClassVar[str] = "quickhack"
    for_bots: ClassVar[bool] = True
    quiet: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        hacker = state.characters[who]
        for id, deck in hacker.decks.items():
            helps = cls.quiet and "pain-override" in ratings(hacker, deck)
            targets = (c for c in targets_for(state, hacker) if helps or c.side != hacker.side)
            yield from (cls(who, id, target.id) for target in targets)

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        deck, target = self.actor(state).decks[self.deck], state.characters[self.target]
        return f"Quickhack {target.name}{' quietly, for no damage' * self.quiet}: {deck.name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        deck, target = actor.decks[self.deck], scene.characters[self.target]
        yield from deck_objections(actor, deck)
        if scene.any_order and not self.quiet:
            yield "These are rounds of talk. A hack that does damage needs initiative first."
        if target.has("hidden"):
            yield f"{target.name} is hidden, and a Quickhack needs line of sight. Spot them first."
        band, reach = distance(scene, actor, target), deck.profile.range
        if band > BANDS.index(reach):
            yield f"{target.name} is at {BANDS[band]} range, and the deck reaches {reach} range."
        can_tell = not _must_probe(actor, target) or target.under("no-neuroport")
        if can_tell and not target.carried("neuroport"):
            yield f"A Quickhack needs a working Neuroport, and {target.name} has none."

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        return self._hack(state).check() if seat == GM else None

    def witnesses(self, scene: Scene) -> Audience:
        """An adversary's is seen only if it does damage to somebody who has found them out."""
        hacker, target = self.actor(scene), scene.characters[self.target]
        if hacker.side == "party" or (not self.quiet and has_identified(target, hacker)):
            return hacker.witnesses
        return GM_ONLY

    def announcement(self, scene: Scene) -> str:
        hacker, target = self.actor(scene), scene.characters[self.target]
        return f"{hacker.name} {'quietly ' * self.quiet}quickhacks {target.name}."

    async def perform(self, state: Scene) -> None:
        hacker, target = self.actor(state), state.characters[self.target]
        if _must_probe(hacker, target):
            await commit(hacker, target)
            # Once the lack is known, only the GM's leave brings the action this far.
            if not (target.carried("neuroport") or target.under("no-neuroport")):
                target.effects.append(Effect("No Neuroport found", rule="no-neuroport"))
                tell(EVERYONE, lambda: f"{target.name} has no Neuroport. The action is not spent.")
                return
        hacker.unseen = self.witnesses(state) != EVERYONE
        await super().perform(state)
        hacker.unseen = False

    async def resolve(self, scene: Scene, actor: Character) -> None:
        hack = self._hack(scene)
        if not self.quiet:
            come_to_blows(scene)
        await hack.roll(hack.check())

    def _hack(self, scene: Scene) -> Hack:
        hacker, audience = self.actor(scene), self.witnesses(scene)
        deck = hacker.decks[self.deck]
        return Hack(
            scene,
            hacker,
            as_weapon(self.deck, deck),
            scene.characters[self.target],
            audience=audience,
            unseen=audience != EVERYONE,
            deck=deck,
            quiet=self.quiet,
        )


class QuietQuickhack(Quickhack):
    quiet: ClassVar[bool] = True
    needs_encounter: ClassVar[bool] = False
