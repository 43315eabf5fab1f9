"""Attacking with a weapon or a ranged program, and the turns spent getting ready to."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal, Self

from nightdeck.engine.checks import Check
from nightdeck.engine.sums import Term
from nightdeck.games.cyberdiving import blows, hitting, sheet
from nightdeck.games.cyberdiving.actions.base import DiverAction, figure, out_of_reach, visible
from nightdeck.games.cyberdiving.checks import D20Check
from nightdeck.games.cyberdiving.deck import keep_one_hp
from nightdeck.games.cyberdiving.detection import slips_past
from nightdeck.games.cyberdiving.divers import Diver, Program
from nightdeck.games.cyberdiving.figures import Bot, Figure, Ice
from nightdeck.games.cyberdiving.harm import is_standing
from nightdeck.games.cyberdiving.rolls import say
from nightdeck.games.cyberdiving.sight import is_hidden, report, spots, team_of
from nightdeck.games.cyberdiving.software import Enchantment, MeleeWeapon, RangedForm
from nightdeck.games.cyberdiving.state import Dive

Style = Literal["plain", "double", "sweep", "lethal", "snipe"]
HASTY = 2
_STYLES = {
    "double": ", twice",
    "sweep": ", sweeping",
    "lethal": ", to kill",
    "snipe": ", with Snipe",
}


def _foes(dive: Dive, diver: Diver) -> list[Figure]:
    seen = visible(dive, diver, Figure)
    return [f for f in seen if team_of(dive, f) != diver.team and sheet.most_hp(dive, f)]


def _styles(diver: Diver, program: Program) -> Iterator[Style]:
    yield "plain"
    if isinstance(weapon := program.profile, MeleeWeapon):
        extra: dict[Style, bool] = {
            "double": weapon.fast,
            "sweep": weapon.sweeps,
            "lethal": weapon.subdual,
        }
        yield from (style for style, has in extra.items() if has)
    if diver.session.snipe_ready:
        yield "snipe"


class Attack(DiverAction):
    target: str
    weapon: str
    style: Style

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        programs = (program for program in diver.programs.values() if program.usable)
        arms = [p for p in programs if isinstance(p.profile, MeleeWeapon | RangedForm)]
        return [
            cls(diver.id, foe.id, program.id, style)
            for foe in (_foes(dive, diver) if arms else ())
            for program in arms
            for style in _styles(diver, program)
        ]

    def subject(self) -> str:
        return self.target

    def label(self, state: Dive) -> str:
        weapon = state.divers[self.who].programs[self.weapon].name
        return f"Attack {figure(state, self.target).name}: {weapon}{_STYLES.get(self.style, '')}"

    def uses(self, dive: Dive, diver: Diver) -> list[Program]:
        program = diver.programs[self.weapon]
        charms = diver.running(Enchantment) if isinstance(program.profile, MeleeWeapon) else ()
        return [program, *(charm for charm, _, _ in charms)]

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        program, target = diver.programs[self.weapon], figure(dive, self.target)
        arm, turn, session = program.profile, diver.turn, diver.session
        if not diver.rank_running(program):
            yield f"{program.name} is not running."
        if session.pace == "sprint" and turn.feet and not session.on_lightcycle:
            yield "Nobody can attack in a second of sprinting."
        if turn.attacked and dive.reads("actions", "one-attack"):
            yield "This table allows one attack a second."
        if isinstance(target, Ice) and target.state == "dormant":
            yield "Dormant ICE takes no damage from attacks. A bomb can be planted on it."
        if isinstance(arm, MeleeWeapon):
            yield from out_of_reach(dive, diver, target, arm.reach)
            if arm.slow and session.swung_at is not None and dive.second - session.swung_at < 2:
                yield f"{program.name} can be swung only every other second."
            if self.style == "double" and "double" in turn.once:
                yield "It strikes twice only once a second."
        elif isinstance(arm, RangedForm):
            yield from out_of_reach(dive, diver, target, arm.range)
            if arm.needs_aim and not session.aimed:
                yield f"{program.name} needs a turn of aiming first."
        if self.style == "snipe":
            yield from self._against_sniping(dive, diver, program, target)

    def _against_sniping(
        self, dive: Dive, diver: Diver, arm: Program, target: Figure
    ) -> Iterator[str]:
        snipe = diver.stored("snipe")
        if snipe and snipe.rank < (arm.running or arm.rank):
            yield "A Snipe's Rank must be at least that of the attack."
        if not isinstance(target, Ice | Diver):
            yield "A Snipe is for ICE and avatars."
        elif isinstance(target, Ice) and diver.id in target.detected:
            yield f"{target.name} is aware of {diver.name}."

    def _check(self, dive: Dive, diver: Diver, target: Figure) -> D20Check | None:
        program = diver.programs[self.weapon]
        title = f"{program.name} at {target.name}"
        if not isinstance(weapon := program.profile, MeleeWeapon):
            return hitting.attack_check(
                dive, diver, target, title, sheet.skill(dive, diver, "ranged")
            )
        terms: list[Term] = [
            sheet.skill(dive, diver, "melee"),
            *sheet.benefits(diver, lambda it: it.melee),
        ]
        if self.style in ("double", "sweep"):
            terms.append((self.style.title(), -HASTY))
        return (
            None
            if weapon.never_misses
            else hitting.attack_check(dive, diver, target, title, *terms)
        )

    def preview(self, state: Dive, seat: str) -> Check[Any] | None:
        return self._check(state, state.divers[self.who], figure(state, self.target))

    async def do(self, dive: Dive, diver: Diver) -> None:
        program, target = diver.programs[self.weapon], figure(dive, self.target)
        arm, session = program.profile, diver.session
        sniped = self.style == "snipe" and await _snipe(dive, diver, target)
        diver.turn.attacked, session.aimed = True, False
        targets = [target]
        if isinstance(arm, MeleeWeapon):
            session.swung_at = dive.second
            if self.style == "sweep":
                targets += _swept(dive, diver, arm.reach, but=target)
            targets *= arm.strikes * (
                2 if self.style == "double" and diver.turn.first("double") else 1
            )
        for target in targets:
            if diver.exposed and is_standing(dive, target):
                await self._strike(dive, diver, program, target, doubled=sniped)

    async def _strike(
        self, dive: Dive, diver: Diver, program: Program, target: Figure, *, doubled: bool
    ) -> None:
        check = self._check(dive, diver, target)
        if check is None:
            report(dive, diver, f"{diver.name} strikes {target.name}.", target)
        if not await hitting.diver_hits(dive, diver, target, check):
            return
        if not isinstance(weapon := program.profile, MeleeWeapon):
            await blows.ranged_hit(dive, diver, target, program, doubled=doubled)
        elif not hitting.deflects(dive, target):
            subdual = weapon.subdual and self.style != "lethal"
            await blows.melee_hit(dive, diver, target, program, subdual=subdual, doubled=doubled)


def _swept(dive: Dive, diver: Diver, reach: int, but: Figure) -> list[Figure]:
    near = dive.around(diver.at, reach).feet
    foes = (foe for foe in _foes(dive, diver) if foe.at in near and foe is not but)
    return [
        foe for foe in foes if isinstance(foe, Diver | Bot) or (isinstance(foe, Ice) and foe.awake)
    ]


async def _snipe(dive: Dive, diver: Diver, target: Figure) -> bool:
    """The payload is spent whatever comes of it. It counts if the target stays unaware."""
    diver.session.snipe_ready = False
    if snipe := diver.stored("snipe"):
        snipe.spent = True
    if isinstance(target, Diver):
        unaware = is_hidden(dive, target.team, diver) and not await spots(dive, target, diver)
    else:
        unseeing = not (isinstance(target, Ice) and target.profile.perceives)
        unaware = unseeing or (isinstance(target, Ice) and await slips_past(dive, diver, target))
    say(
        dive,
        diver,
        "The Snipe is on its mark." if unaware else "The target stirs: the Snipe is wasted.",
    )
    return unaware


class _TakesTheTurn(DiverAction):
    def cost(self, state: Dive) -> str:
        return "the turn"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        if diver.turn.feet or diver.turn.acted:
            yield "That takes a whole second, and this one is begun."


class Aim(_TakesTheTurn):
    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        scoped = any(form.needs_aim for _, form, _ in diver.running(RangedForm))
        return [cls(diver.id)] if scoped and not diver.session.aimed else []

    def label(self, state: Dive) -> str:
        return "Aim"

    async def do(self, dive: Dive, diver: Diver) -> None:
        diver.session.aimed = diver.turn.over = True
        say(dive, diver, f"{diver.name} takes aim.")


class PrepareSnipe(_TakesTheTurn):
    """No other powered software runs in that second (ruling snipe)."""

    needs: ClassVar[str] = "snipe"

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [] if diver.session.snipe_ready else [cls(diver.id)]

    def label(self, state: Dive) -> str:
        return "Prepare the Snipe"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        yield from super().hindrances(dive, diver)
        if self.uses(dive, diver)[0].rank > sheet.power(dive, diver).value:
            yield "Preparing a Snipe takes Power equal to its Rank."
        if any(bot.owner == diver.id for bot in dive.bots.values()):
            yield "Nothing else can be powered meanwhile, so dismiss the bots first."

    async def do(self, dive: Dive, diver: Diver) -> None:
        for program in diver.programs.values():
            if sheet.is_sustained(program) and sheet.draw(dive, program, program.running):
                program.running = 0
        keep_one_hp(dive, diver)
        diver.session.snipe_ready = diver.turn.over = True
        say(dive, diver, f"{diver.name} powers down for a second, and readies a Snipe.")
