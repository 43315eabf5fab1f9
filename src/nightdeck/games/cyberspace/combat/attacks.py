"""Every attack is melee: a skill against Parry, and then damage."""

from dataclasses import dataclass, field

from nightdeck.engine.sums import Term
from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.attempts import Damage
from nightdeck.games.cyberspace.checks import stepped
from nightdeck.games.cyberspace.combat import body, harm
from nightdeck.games.cyberspace.combat.ejection import dump
from nightdeck.games.cyberspace.figures import Figure, Ice
from nightdeck.games.cyberspace.knowledge import outlook
from nightdeck.games.cyberspace.learning import sight
from nightdeck.games.cyberspace.modifiers import freshness
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import one_die, throw
from nightdeck.games.cyberspace.security.fallout import attempt
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial

RAISE_DIE = "Raise", 6
WEAKNESS = 4
SMASH = Trial("fighting", "Attack the Barrier", target=2)


@dataclass
class Blow:
    pool: list[tuple[str, int]]
    form: str
    """Melee or powers."""
    element: str = ""
    bonuses: list[Term] = field(default_factory=list)

    def check(self, run: Run, attacker: Figure, *, aces: bool = True) -> Damage:
        bonuses = *self.bonuses, sheet.joker(run, attacker)
        return Damage("damage", "Damage", tuple(self.pool), bonuses, aces)


def foes_at(run: Run, figure: Figure) -> list[Figure]:
    """Those of the other side in its node, as far as its own side sees them."""
    others = outlook(run, figure).figures_at(figure.at)
    return [other for other in others if other.friendly != figure.friendly]


def attack_trial(run: Run, attacker: Figure, target: Figure, skill: str = "fighting") -> Trial:
    title = f"Attack {outlook(run, attacker).name(target)}"
    return Trial(skill, title, target=sheet.parry(run, target).value, parry_of=target)


async def attack(run: Run, attacker: Figure, target: Figure, skill: str = "fighting") -> None:
    attacker.hidden = False
    if isinstance(attacker, Ice) and any(p.at == target.at for p in run.party()):
        sight(run, attacker).noticed = True
    result = await attempt(run, attacker, attack_trial(run, attacker, target, skill))
    if not attacker.player:
        how = "misses" if not result.success else "hits with a raise" if result.raises else "hits"
        say(run, lambda name: f"{name(attacker)} attacks {name(target)}, and {how}.", attacker)
    if result.success:
        blow = melee(run, attacker, target)
        blow.pool += [RAISE_DIE] if result.raises else []
        harmed = await land(run, attacker, target, blow)
        if isinstance(attacker, Ice):
            await _afflict(run, attacker, target, harmed)


def melee(run: Run, attacker: Figure, target: Figure | None = None) -> Blow:
    """Against something that is immune, the die that carries an element is left out."""
    blow = Blow([("Strength", sheet.attribute(run, attacker, "strength"))], "melee")
    blow.bonuses.append(("Smite", run.boon("smite", attacker.id)))
    if isinstance(attacker, Ice):
        design = run.design_of(attacker)
        if design.has("smite"):
            blow.pool.append(("Smite", stepped(sheet.design_die(run, design), -1)))
        if design.has("elemental") and not _is_immune(run, target, design.element):
            blow.pool.append((design.element.title(), 6))
            blow.element = design.element
    elif isinstance(attacker, Persona) and (weapon := sheet.weapon(run, attacker)):
        program = attacker.programs[weapon[0]]
        element = program.element or ""
        if not _is_immune(run, target, element):
            blow.pool.append(("Weapon program", weapon[1]))
            blow.bonuses.append(freshness(attacker, program))
            blow.element = element
    return blow


def _is_immune(run: Run, target: Figure | None, element: str) -> bool:
    design = run.design_of(target) if isinstance(target, Ice) else None
    return bool(design and design.has("immunity") and design.element == element)


async def land(run: Run, attacker: Figure, target: Figure, blow: Blow) -> bool:
    if _is_immune(run, target, blow.element):
        say(run, lambda name: f"{name(target)} is immune to {blow.element}.", target)
        return False
    if isinstance(target, Ice) and (design := run.design_of(target)).has("weakness"):
        blow.bonuses.append(("Weakness", WEAKNESS * (design.weak_to in (blow.form, blow.element))))
    damage = await throw(run, attacker, blow.check(run, attacker), chosen=True)
    return await harm.hurt(run, target, damage, attacker)


async def breaks(run: Run, attacker: Figure, toughness: int) -> bool:
    """An object takes no raise die, and its damage does not ace."""
    if not (await attempt(run, attacker, SMASH)).success:
        return False
    check = melee(run, attacker).check(run, attacker, aces=False)
    broken = await throw(run, attacker, check, chosen=True) >= toughness
    how = "breaks" if broken else "cannot break"
    say(run, lambda name: f"{name(attacker)} {how} the Barrier.", attacker)
    return broken


async def _afflict(run: Run, ice: Ice, target: Figure, harmed: bool) -> None:
    """What a hit carries besides damage. Stun needs only the hit."""
    design = run.design_of(ice)

    async def takes_hold(power: str) -> bool:
        if not (design.has(power) and target.at) or target.down:
            return False
        return not await harm.resists(run, target, "vigor", power.title())

    if await takes_hold("stun"):
        harm.shake(run, target)
        target.stunned_until = run.round + await one_die(run, ice, "Rounds of Stun", 6)
    if not harmed:
        return
    if not target.infected and await takes_hold("infection"):
        target.infected = True
        say(run, lambda name: f"{name(target)} is infected, and every die is lowered.", target)
    if await takes_hold("paralysis"):
        target.paralysed, target.held = await one_die(run, ice, "Cards of Paralysis", 6) + 1, ""
        say(run, lambda name: f"{name(target)} is paralysed for {target.paralysed} cards.", target)
        if isinstance(target, Persona):
            target.session.body_held |= "paralysis" in design.advanced
    if await takes_hold("poison"):
        say(run, lambda name: f"{name(target)} is poisoned.", target)
        if isinstance(target, Persona) and "poison" in design.advanced:
            body.wound(target, 1)
        await harm.wound(run, target, 1, ice)
        if isinstance(target, Persona) and target.at and target.body.down:
            await dump(run, target, "they are incapacitated")
