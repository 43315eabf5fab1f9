"""The talents that address a whole side: rallying allies, commanding them, and berating foes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import ClassVar, Self

from msgspec.structs import replace

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Ask, Option, ask_together
from nightdeck.games.beanstalk.catalog import Talent
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.afflictions import for_rounds, renew
from nightdeck.games.beanstalk.combat.harm import can_choose_strain, heal_strain, strain
from nightdeck.games.beanstalk.combat.ranges import SHORT
from nightdeck.games.beanstalk.effects import Effect, Modifier, Status
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.social.exchange import (
    heeds,
    needle,
    speak,
    spend_after,
    within_earshot,
)
from nightdeck.games.beanstalk.social.talk import SocialTalent
from nightdeck.games.beanstalk.spends import (
    TRIUMPH,
    Spend,
    Symbols,
    advantage,
    on_next_check,
    pick_character,
    pick_up_to,
)
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import characteristic, ranks
from nightdeck.games.beanstalk.talents.checks import named_check
from nightdeck.games.beanstalk.timers import end_of_next_turn

ORDER_STRAIN = 1
_WHOM = "Whom does it reach?"


class _Speech(SocialTalent):
    def hearers(self, scene: Scene, actor: Character) -> list[Character]:
        raise NotImplementedError

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return named_check(state, self.actor(state), self.rule)


class _Rhetoric(_Speech):
    """Its Supreme talent makes it a maneuver, at that talent's price."""

    quickly: bool

    supreme: ClassVar[str]

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        return [cls(holder.id, False)] + [cls(holder.id, True)] * bool(holder.rank(cls.supreme))

    def entry(self, scene: Scene) -> Talent:
        talent = super().entry(scene)
        if not self.quickly:
            return talent
        supreme = self.actor(scene).talent(self.supreme)
        price = talent.strain + supreme.strain
        return replace(talent, name=supreme.name, activation="maneuver", strain=price)


def _one_more_each(
    reached: list[Character], label: str, apply: Callable[[Character], None]
) -> Iterator[Spend]:
    for each in reached:
        yield Spend(f"more-{each.id}", f"{each.name} {label}", advantage(1), partial(apply, each))


def _for_rounds(bearer: Character, source: str, dice: Modifier, rounds: int) -> None:
    if rounds:
        renew(bearer, Effect(source, dice=dice, timer=for_rounds(bearer, rounds)))


class InspiringRhetoric(_Rhetoric):
    rule: ClassVar[str] = "inspiring-rhetoric"
    supreme: ClassVar[str] = "inspiring-rhetoric-supreme"

    def hearers(self, scene: Scene, actor: Character) -> list[Character]:
        """An ally who has fallen to strain can be talked back to their feet."""
        allies = (c for c in scene.present() if c.side == actor.side and c is not actor)
        awake = (c for c in allies if c.able or (c.out_from_strain and not c.dead))
        return [c for c in awake if within_earshot(scene, actor, c, SHORT)]

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        if not self.hearers(scene, actor):
            yield "It needs an ally within short range."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        def hearten(ally: Character) -> None:
            if ally.strain:
                heal_strain(scene, ally, 1, actor.talent(self.rule).name)

        def more() -> Iterator[Spend]:
            return _one_more_each([c for c in inspired if c.strain], "recovers 1 more", hearten)

        symbols = await speak(scene, actor, self.preview(scene, actor.seat))
        improved = actor.rank("inspiring-rhetoric-improved")
        in_need = [ally for ally in self.hearers(scene, actor) if improved or ally.strain]
        inspired = await pick_up_to(actor, symbols.result.successes, _WHOM, in_need)
        for ally in inspired:
            hearten(ally)
            if improved:
                _embolden(scene, actor, ally)
        await spend_after(symbols, None, first=more)


def _embolden(scene: Scene, leader: Character, ally: Character) -> None:
    name, boost = leader.talent("inspiring-rhetoric-improved").name, Modifier(boost=1)
    if scene.published("inspiring-rhetoric-improved"):
        _for_rounds(ally, name, boost, ranks(scene, leader, "leadership"))
    elif all(effect.source != name for effect in ally.effects):
        on_next_check(ally, name, boost)


class ScathingTirade(_Rhetoric):
    rule: ClassVar[str] = "scathing-tirade"
    supreme: ClassVar[str] = "scathing-tirade-supreme"

    def hearers(self, scene: Scene, actor: Character) -> list[Character]:
        return [c for c in scene.foes(actor) if within_earshot(scene, actor, c, SHORT)]

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        if not self.hearers(scene, actor):
            yield "It needs a foe within short range."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        name, stung = actor.talent(self.rule).name, list[Character]()

        def sting(foe: Character) -> None:
            strain(scene, foe, 1, name, by=actor.name)

        def more() -> Iterator[Spend]:
            return _one_more_each([c for c in stung if c.able], "suffers 1 more", sting)

        foes = self.hearers(scene, actor)
        symbols = await speak(scene, actor, self.preview(scene, actor.seat))
        for foe in await pick_up_to(actor, symbols.result.successes, _WHOM, foes):
            if await heeds(symbols, foe):
                stung.append(foe)
                await needle(symbols, foe, 1, name)
                if actor.rank("scathing-tirade-improved"):
                    _fluster(scene, actor, foe)
        await spend_after(symbols, None, first=more)


def _fluster(scene: Scene, speaker: Character, foe: Character) -> None:
    name = speaker.talent("scathing-tirade-improved").name
    if scene.published("scathing-tirade-improved"):
        _for_rounds(foe, name, Modifier(setback=1), ranks(scene, speaker, "coercion"))
    elif all(effect.source != name for effect in foe.effects):
        foe.effects.append(Effect(name, "disoriented"))
    tell(foe.witnesses, lambda: f"{foe.name} is thrown off balance.")


class FieldCommander(_Speech):
    rule: ClassVar[str] = "field-commander"
    needs_encounter: ClassVar[bool] = True

    def hearers(self, scene: Scene, actor: Character) -> list[Character]:
        return [c for c in scene.allies(actor) if c is not actor and can_choose_strain(c)]

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        if not self.hearers(scene, actor):
            yield "It needs an ally who can choose to suffer strain."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        symbols = await speak(scene, actor, self.preview(scene, actor.seat))
        allies = self.hearers(scene, actor)
        ordered = await pick_up_to(actor, _allies_commanded(symbols), _WHOM, allies)
        chosen = await _picked_to_act(symbols, ordered) if ordered else None
        questions = [_order(actor, ally, may_act=ally is chosen) for ally in ordered]
        for ally, answer in zip(ordered, await ask_together(questions), strict=True):
            if answer.id != "decline":
                _obey(scene, ally, answer.id == "action", self.entry(scene).name)
        await spend_after(symbols, None)


def _allies_commanded(symbols: Symbols) -> int:
    scene, leader = symbols.scene, symbols.roller
    presence = characteristic(leader, "presence") * symbols.result.passed
    if leader.rank("field-commander-improved") and scene.published("field-commander-improved"):
        return 2 * presence
    return presence if scene.published("field-commander") else symbols.result.successes


async def _picked_to_act(symbols: Symbols, ordered: list[Character]) -> Character | None:
    leader = symbols.roller
    if not leader.rank("field-commander-improved"):
        return None
    if symbols.scene.published("field-commander-improved"):
        if not symbols.charge(TRIUMPH):
            return None
        await symbols.buy(Spend("command", "One ally may take an action", TRIUMPH))
    return await pick_character(leader, "Who may take an action instead?", ordered)


def _order(leader: Character, ally: Character, *, may_act: bool) -> Ask:
    deeds = {"action": "Take an action"} if may_act else {}
    deeds["maneuver"] = "Take a maneuver"
    options = [Option(id, label, f"{ORDER_STRAIN} strain") for id, label in deeds.items()]
    question = f"{leader.name} gives an order. Follow it, out of turn?"
    return Ask(ally, "order", question, [*options, Option("decline", "No")])


def _obey(scene: Scene, ally: Character, acts: bool, talent: str) -> None:
    status: Status = "extra-action" if acts else "extra-maneuver"
    deed = "an action" if acts else "a maneuver"
    ally.effects.append(Effect(f"Ordered: {deed}", status, timer=end_of_next_turn(ally)))
    tell(ally.witnesses, lambda: f"{ally.name} may take {deed} out of turn.")
    strain(scene, ally, ORDER_STRAIN, talent)
