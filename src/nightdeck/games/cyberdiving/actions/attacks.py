"""Attacking with a weapon or a ranged program, and the turns spent getting ready to."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal, Self

from nightdeck.engine.checks import Check
from nightdeck.engine.sums import Term
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.actions.base import DiverAction, figure, out_of_reach, visible
from nightdeck.games.cyberdiving.checks import D20Check
from nightdeck.games.cyberdiving.combat import hitting
from nightdeck.games.cyberdiving.combat.blows import melee_hit, ranged_hit
from nightdeck.games.cyberdiving.combat.harm import is_standing
from nightdeck.games.cyberdiving.deck import keep_one_hp
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Bot, Figure, Ice
from nightdeck.games.cyberdiving.gear import Program
from nightdeck.games.cyberdiving.rolls import say
from nightdeck.games.cyberdiving.security.detection import slips_past
from nightdeck.games.cyberdiving.sight import is_hidden, reveal, team_of
from nightdeck.games.cyberdiving.software import Enchantment, MeleeWeapon, RangedForm
from nightdeck.games.cyberdiving.spotting import spots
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
    if diver.session.snipe_ready and diver.stored("snipe"):
        yield "snipe"


def _payloads(diver: Diver, rank: int = 0) -> list[Program]:
    """The unspent Snipes that will do for an attack of some Rank, the least first."""
    snipes = (p for p in diver.programs.values() if p.kind == "snipe" and p.usable)
    return sorted((snipe for snipe in snipes if snipe.rank >= rank), key=lambda snipe: snipe.rank)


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
        if diver.pace == "sprint" and turn.feet and not session.on_lightcycle:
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
        if not _payloads(diver, arm.rank_used):
            yield "A Snipe's Rank must be at least that of the attack."
        if not isinstance(target, Ice | Diver):
            yield "A Snipe is for ICE and avatars."
        elif isinstance(target, Ice) and diver.id in target.detected:
            yield f"{target.name} is aware of {diver.name}."

    def _check(self, dive: Dive, diver: Diver, target: Figure) -> D20Check | None:
        program = diver.programs[self.weapon]
        title = f"{program.name} at {target.name}"
        terms: list[Term]
        if not isinstance(weapon := program.profile, MeleeWeapon):
            terms = [sheet.skill(dive, diver, "ranged")]
        elif weapon.never_misses:
            return None
        else:
            terms = [sheet.skill(dive, diver, "melee"), *sheet.benefits(diver, lambda it: it.melee)]
        if self.style in ("double", "sweep"):
            terms.append((self.style.title(), -HASTY))
        return hitting.attack_check(dive, diver, target, title, *terms)

    def preview(self, state: Dive, seat: str) -> Check[Any] | None:
        return self._check(state, state.divers[self.who], figure(state, self.target))

    async def do(self, dive: Dive, diver: Diver) -> None:
        program, target = diver.programs[self.weapon], figure(dive, self.target)
        sniped = self.style == "snipe" and await _snipe(dive, diver, program, target)
        diver.turn.attacked, diver.session.aimed = True, False
        if isinstance(program.profile, MeleeWeapon):
            await self._swing(dive, diver, program.profile, doubled=sniped)
        elif await self._hits(dive, diver, target):
            await ranged_hit(dive, diver, target, program, doubled=sniped)

    async def _hits(self, dive: Dive, diver: Diver, target: Figure) -> bool:
        return await hitting.diver_hits(dive, diver, target, self._check(dive, diver, target))

    async def _swing(self, dive: Dive, diver: Diver, weapon: MeleeWeapon, *, doubled: bool) -> None:
        program, subdual = diver.programs[self.weapon], weapon.subdual and self.style != "lethal"
        if weapon.slow:
            diver.session.swung_at = dive.second
        if self.style == "double":
            diver.turn.first("double")
        for target in self._strikes(dive, diver, weapon):
            if await self._hits(dive, diver, target) and not hitting.deflects(dive, target, diver):
                await melee_hit(dive, diver, target, program, subdual=subdual, doubled=doubled)

    def _strikes(self, dive: Dive, diver: Diver, weapon: MeleeWeapon) -> Iterator[Figure]:
        """The target of each strike in turn, unless an earlier one has felled or flung it."""
        first = figure(dive, self.target)
        others = _swept(dive, diver, weapon.reach, but=first) if self.style == "sweep" else []
        for target in first, *others:
            stood_at = target.at
            for _ in range(weapon.strikes * (2 if self.style == "double" else 1)):
                near = target.at == stood_at or dive.within(weapon.reach, diver.at, target.at)
                if near and diver.exposed and is_standing(dive, target):
                    yield target


def _swept(dive: Dive, diver: Diver, reach: int, but: Figure) -> list[Figure]:
    near = dive.around(diver.at, reach).feet
    foes = (foe for foe in _foes(dive, diver) if foe.at in near and foe is not but)
    return [f for f in foes if isinstance(f, Diver | Bot) or (isinstance(f, Ice) and f.awake)]


async def _snipe(dive: Dive, diver: Diver, arm: Program, target: Figure) -> bool:
    """The payload is spent whatever comes of it. It counts if the target stays unaware."""
    diver.session.snipe_ready = False
    (_payloads(diver, arm.rank_used) or _payloads(diver))[0].spent = True
    if await _stays_unaware(dive, diver, target):
        say(dive, diver, lambda: "The Snipe is on its mark.")
        return True
    reveal(dive, diver, team_of(dive, target))
    say(dive, diver, lambda: "The target stirs: the Snipe is wasted.")
    return False


async def _stays_unaware(dive: Dive, diver: Diver, target: Figure) -> bool:
    if isinstance(target, Diver):
        if target.session.unconscious:
            return True
        return is_hidden(dive, target.team, diver) and not await spots(dive, target, diver)
    if isinstance(target, Ice) and target.awake and target.profile.perceives:
        return await slips_past(dive, diver, target)
    return True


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
        say(dive, diver, lambda: f"{diver.name} takes aim.")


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
        if _payloads(diver)[0].rank > sheet.power(dive, diver).value:
            yield "Preparing a Snipe takes Power equal to its Rank."
        if any(bot.owner == diver.id for bot in dive.bots.values()):
            yield "Nothing else can be powered meanwhile, so dismiss the bots first."

    async def do(self, dive: Dive, diver: Diver) -> None:
        for program in diver.programs.values():
            if sheet.is_sustained(program) and sheet.draw(dive, program, program.running):
                program.running = 0
        keep_one_hp(dive, diver)
        # It has the whole deck, so that nothing can be switched back on in this second.
        diver.turn.spike += max(0, sheet.spare_power(dive, diver))
        diver.session.snipe_ready = diver.turn.over = True
        say(dive, diver, lambda: f"{diver.name} powers down for a second, and readies a Snipe.")
