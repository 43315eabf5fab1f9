"""The combat table of spends, for any check in a fight."""

from collections.abc import Iterator, Sequence
from functools import partial

from nightdeck.engine.events import tell
from nightdeck.engine.state import THE_GM, Piece
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.afflictions import knock_prone
from nightdeck.games.beanstalk.effects import Effect, Modifier, Status
from nightdeck.games.beanstalk.spends import (
    DESPAIR,
    TRIUMPH,
    Price,
    Spend,
    Symbols,
    advantage,
    general_spends,
    on_next_check,
    pick_character,
    threat,
)
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.timers import end_of_next_turn

_OUTSIDE_A_FIGHT = {
    *("recover", "boost-next", "notice", "hinder", "boost", "harry", "inspire"),
    *("strain", "embolden", "setback", "rattle"),
}


def combat_spends(symbols: Symbols, target: Character | None) -> Iterator[Spend]:
    scene, roller = symbols.scene, symbols.roller
    yield from general_spends(scene, roller)
    if symbols.has_any(good=True):
        yield from _for_the_roller(scene, roller, target)
    if symbols.has_any(good=False):
        yield from _against_the_roller(scene, roller, target)


def spends_outside_a_fight(symbols: Symbols, target: Character | None) -> Iterator[Spend]:
    return (spend for spend in combat_spends(symbols, target) if spend.id in _OUTSIDE_A_FIGHT)


def usual_spends(symbols: Symbols) -> Iterator[Spend]:
    """For a check with no table of its own."""
    return (combat_spends if symbols.scene.fighting else spends_outside_a_fight)(symbols, None)


async def spend_as_usual(symbols: Symbols) -> None:
    await symbols.spend(partial(usual_spends, symbols))


def _dice_for(
    id: str, label: str, price: Price, chooser: Piece, among: Sequence[Character], dice: Modifier
) -> Iterator[Spend]:
    """A spend that changes the next check of one character."""

    async def apply() -> None:
        character = await pick_character(chooser, f"{label}: whose?", among)
        on_next_check(character, str(price).partition(" ")[2], dice)
        tell(character.witnesses, lambda: f"{character.name}'s next check: {dice}.")

    if among:
        yield Spend(id, label, price, apply)


def _through_next_turn(roller: Character, source: str, status: Status | None, defense: int) -> None:
    roller.effects.append(Effect(source, status, defense=defense, timer=end_of_next_turn(roller)))


def _for_the_roller(scene: Scene, roller: Character, target: Character | None) -> Iterator[Spend]:
    allies, targets = scene.allies(roller), [target] if target and target.able else []
    if len(allies) > 1 and not roller.secret:
        pass_on = partial(scene.passed_boosts.append, roller.id)
        yield Spend("boost-next", "Boost the next ally to roll", advantage(1), pass_on)
    yield Spend("notice", "Notice a useful detail", advantage(1))

    boost, setback = Modifier(boost=1), Modifier(setback=1)
    label = "Setback on the target's next check"
    yield from _dice_for("hinder", label, advantage(2), roller, targets, setback)
    label = "Boost your own or an ally's next check"
    yield from _dice_for("boost", label, advantage(2), roller, allies, boost)

    ignore = partial(
        _through_next_turn, roller, "Ignoring the surroundings", "ignoring-environment", 0
    )
    yield Spend("ignore", "Ignore the surroundings through next turn", advantage(3), ignore, True)
    defend = partial(_through_next_turn, roller, "Good position", None, 1)
    yield Spend("defense", "+1 defense through next turn", advantage(3), defend, once=True)

    label = "Upgrade the difficulty of the target's next check"
    yield from _dice_for("harry", label, TRIUMPH, roller, targets, Modifier(upgrade_difficulty=1))
    label = "Upgrade your own or an ally's next check"
    yield from _dice_for("inspire", label, TRIUMPH, roller, allies, Modifier(upgrade_ability=1))
    yield Spend("vital", "Do something that turns the fight", TRIUMPH)


def _against_the_roller(
    scene: Scene, roller: Character, target: Character | None
) -> Iterator[Spend]:
    def lose_position() -> None:
        roller.lose("in-cover")
        roller.lose("guarded")
        roller.lose_aim()

    async def foe_moves() -> None:
        foe = await pick_character(THE_GM, "Who gains the maneuver?", scene.foes(roller))
        foe.effects.append(Effect("Free maneuver", "extra-maneuver", timer=end_of_next_turn(foe)))
        tell(foe.witnesses, lambda: f"{foe.name} may perform a maneuver out of turn.")

    allies, targets = scene.allies(roller), [target] if target and target.able else []
    if roller.has("in-cover") or roller.has("guarded"):
        yield Spend("exposed", f"{roller.name} loses cover and stance", threat(1), lose_position)
    if scene.foes(roller):
        yield Spend("foe-moves", "A foe gains a free maneuver", threat(2), foe_moves)
    label = "Boost the target's next check"
    yield from _dice_for("embolden", label, threat(2), THE_GM, targets, Modifier(boost=1))
    label = "Setback on the roller's or an ally's next check"
    yield from _dice_for("setback", label, threat(2), THE_GM, allies, Modifier(setback=1))
    if not roller.has("prone"):
        yield Spend("fall", f"{roller.name} falls prone", threat(3), partial(knock_prone, roller))
    yield Spend("edge", "The other side gains an edge", threat(3))
    label = "Upgrade the difficulty of the roller's or an ally's next check"
    yield from _dice_for("rattle", label, DESPAIR, THE_GM, allies, Modifier(upgrade_difficulty=1))
