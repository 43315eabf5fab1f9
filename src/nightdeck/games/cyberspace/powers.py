"""What each power does once it is cast. Its numbers are in `data/powers.toml`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from nightdeck.games.cyberspace import barriers, movement, sheet, slots
from nightdeck.games.cyberspace.alterations import alter
from nightdeck.games.cyberspace.catalog import Power
from nightdeck.games.cyberspace.checks import RAISE, Result
from nightdeck.games.cyberspace.combat import harm
from nightdeck.games.cyberspace.combat.attacks import RAISE_DIE, Blow, foes_at, land
from nightdeck.games.cyberspace.figures import Figure, Ice
from nightdeck.games.cyberspace.knowledge import Facts, outlook
from nightdeck.games.cyberspace.learning import look_around
from nightdeck.games.cyberspace.modifiers import resisting
from nightdeck.games.cyberspace.network.plan import Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import answer, make
from nightdeck.games.cyberspace.state import Run, Spell
from nightdeck.games.cyberspace.telling import Namer, say
from nightdeck.games.cyberspace.trials import Trial, opponent

CASTING = {"nanomancy": -1, "psionics": -2, "weird-science": -2}
MOST_SPELLS = 100


@dataclass(frozen=True)
class Casting:
    run: Run
    caster: Persona
    id: str
    target: Figure | Node
    trait: str = ""

    @property
    def power(self) -> Power:
        power = self.run.software(self.id)
        assert isinstance(power, Power)
        return power

    @property
    def rule(self) -> str:
        return self.power.like or self.id

    @property
    def greater(self) -> bool:
        return slots.is_greater(self.power, self.caster.programs[self.id])

    @property
    def points(self) -> int:
        return slots.points_of(self.power, self.caster.programs[self.id])

    @property
    def figure(self) -> Figure:
        assert isinstance(self.target, Figure)
        return self.target

    def amount(self, result: Result) -> int:
        return self.power.raised if result.raises else self.power.amount

    def outsiders(self) -> list[Figure]:
        """All in the node but the caster's Group and the ICE that it has turned."""
        run, caster = self.run, self.caster
        here = Facts(run).figures_at(caster.at)
        others = (each for each in here if not run.grouped(caster, each))
        return [each for each in others if not (isinstance(each, Ice) and each.master)]

    def say(self, text: Callable[[Namer], str], of: Figure | Node | None = None) -> None:
        say(self.run, text, of if isinstance(of, Figure) else self.caster)

    def leave_on(self, on: Figure | Node, amount: int) -> None:
        spell = Spell(power=self.id, rule=self.rule, caster=self.caster.id, on=on.id, amount=amount)
        spell.trait, spell.cards = self.trait, self.power.cards or None
        self.run.spells = [*self.run.spells[1 - MOST_SPELLS :], spell]
        self.say(lambda name: f"{self.power.name} takes hold of {name(on)}.", on)


def casting_trial(facts: Facts, casting: Casting) -> Trial:
    run, caster, target, rule = casting.run, casting.caster, casting.target, casting.rule
    arcane = caster.arcane or "nanomancy"
    terms = [("Casting in cyberspace", CASTING[arcane])]
    trial = Trial(sheet.OWN + arcane, f"Cast {casting.power.name}", terms, program=casting.id)
    if isinstance(target, Node):
        if rule in ("dispel", "puppet"):
            trial.node = facts.node(target.id)
            trial.foe = opponent(facts, trial.node)
            trial.alarm = "a failed Dispel" if rule == "dispel" else ""
    elif rule == "bolt":
        trial.target, trial.parry_of = sheet.parry(run, target).value, target
    elif rule in ("healing", "greater-healing"):
        terms.append(("The patient's wounds", -target.wounds * (target is not caster)))
    elif target.friendly != caster.friendly and rule in ("boost-lower", "puppet"):
        trial.foe = resisting(run, target, "spirit")
    return trial


async def _lasting(casting: Casting, result: Result) -> None:
    casting.leave_on(casting.target, casting.amount(result))
    casting.caster.hidden |= casting.rule in ("burrow", "shape-change")
    look_around(casting.run, casting.caster)
    if casting.rule in ("invisibility", "obscure"):
        for ice in casting.run.ice.values():
            ice.spotted = []


async def _boost_or_lower(casting: Casting, result: Result) -> None:
    friend = casting.figure.friendly == casting.caster.friendly
    casting.leave_on(casting.target, casting.amount(result) * (1 if friend else -1))


async def _damage(casting: Casting, target: Figure, *, raised: bool) -> None:
    power, caster = casting.power, casting.caster
    pool = [(power.name, power.sides or 6)] * max(1, power.dice + casting.greater)
    blow = Blow(pool + [RAISE_DIE] * raised, "powers", caster.programs[casting.id].element or "")
    await land(casting.run, caster, target, blow)


async def _bolt(casting: Casting, result: Result) -> None:
    await _damage(casting, casting.figure, raised=result.raises > 0)


async def _blast(casting: Casting, result: Result) -> None:
    for target in casting.outsiders():
        if (over := result.total - sheet.parry(casting.run, target).value) >= 0:
            await _damage(casting, target, raised=over >= RAISE)
        else:
            casting.say(lambda name: f"It misses {name(target)}.", target)


async def _burst(casting: Casting, result: Result) -> None:
    run, first = casting.run, casting.figure
    others = [foe for foe in foes_at(run, casting.caster) if foe is not first]
    for target in [first, *others[: result.raises]]:
        trial = Trial("agility", "Avoid the Burst", (), "reflex", target=result.total)
        if (await make(run, target, trial)).success:
            casting.say(lambda name: f"{name(target)} avoids it.", target)
        else:
            await _damage(casting, target, raised=False)


async def _entangle(casting: Casting, result: Result) -> None:
    run = casting.run
    for target in casting.outsiders() if casting.greater else [casting.figure]:
        if await answer(run, resisting(run, target, "agility")) >= result.total:
            casting.say(lambda name: f"{name(target)} slips clear.", target)
        else:
            casting.leave_on(target, casting.amount(result))


async def _fear(casting: Casting, result: Result) -> None:
    for target in casting.outsiders():
        if target.friendly != casting.caster.friendly:
            await harm.frighten(casting.run, target, casting.amount(result))


async def _stun(casting: Casting, result: Result) -> None:
    for target in casting.outsiders():
        if not await harm.resists(casting.run, target, "vigor", "Stun", casting.amount(result)):
            harm.shake(casting.run, target)


async def _heal(casting: Casting, result: Result) -> None:
    patient = casting.figure
    harm.heal(casting.run, patient, casting.amount(result))
    if casting.rule == "greater-healing":
        patient.infected, patient.paralysed = False, 0


async def _dispel(casting: Casting, result: Result) -> None:
    for data in Facts(casting.run).data_in(casting.target.id):
        alter(data, "lock", None)
    casting.say(lambda name: f"No Security Lock is left in {name(casting.target)}.")


async def _rewire(casting: Casting, result: Result) -> None:
    node = casting.run.node_of(casting.caster)
    alter(node, "hardwired", False)
    for link in casting.run.network.links_at[node.id]:
        alter(link, "adjustable", True)
    casting.say(lambda name: f"Nothing about {name(node)} is hardwired now.")


async def _puppet(casting: Casting, result: Result) -> None:
    target = casting.target
    if isinstance(target, Ice):
        if casting.run.design_of(target).grade != "ordinary":
            casting.say(lambda name: f"{name(target)} is no ordinary ICE, and cannot be turned.")
            return
        target.master, target.quarry, target.held = casting.caster.id, "", ""
    casting.leave_on(target, 0)


async def _zombie(casting: Casting, result: Result) -> None:
    ice = casting.figure
    assert isinstance(ice, Ice)
    ice.wounds, ice.shaken, ice.master, ice.quarry = 0, False, casting.caster.id, ""
    casting.leave_on(ice, 0)


async def _teleport(casting: Casting, result: Result) -> None:
    run, caster, node = casting.run, casting.caster, casting.target
    assert isinstance(node, Node)
    routes = barriers.teleport_routes(Facts(run), caster)
    # Where every way is barred, the GM may have allowed it: then the way is the shortest.
    path = run.network.path(caster.at, node.id, routes if node.id in routes else None)
    seemed_open = node.id in barriers.teleport_routes(outlook(run, caster), caster)
    if (seemed_open and node.id not in routes) or movement.wall_against(run, caster, node.id):
        casting.say(lambda name: f"A Barrier on the way keeps {name(caster)} from {name(node)}.")
    elif not 0 < len(path) <= casting.amount(result):
        casting.say(lambda name: f"{name(node)} is too far for this casting.")
    elif await movement.leaves(run, caster):
        await movement.arrive(run, [caster], node)
        caster.session.came_from = path[-1][0].other_end(node.id)


_EFFECTS: dict[str, Callable[[Casting, Result], Awaitable[None]]] = {
    "blast": _blast,
    "bolt": _bolt,
    "boost-lower": _boost_or_lower,
    "burst": _burst,
    "dispel": _dispel,
    "elemental-manipulation": _rewire,
    "entangle": _entangle,
    "fear": _fear,
    "greater-healing": _heal,
    "healing": _heal,
    "puppet": _puppet,
    "stun": _stun,
    "teleport": _teleport,
    "zombie": _zombie,
}


async def take_effect(casting: Casting, result: Result) -> None:
    """Any other power stays on its target, for the rules that it bears on to find."""
    await _EFFECTS.get(casting.rule, _lasting)(casting, result)
