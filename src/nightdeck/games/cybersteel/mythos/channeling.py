"""Mythos Talents: their tags, what a Nexus adds, and Overload."""

from collections.abc import Iterator

from msgspec.structs import replace

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.sums import Term
from nightdeck.games.cybersteel.catalog import Talent
from nightdeck.games.cybersteel.combat.use import Use
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import MOST_AMOUNT, Outcome
from nightdeck.games.cybersteel.mythos import containment, exposure
from nightdeck.games.cybersteel.mythos.catalog import SCHOOLS, Boon, School
from nightdeck.games.cybersteel.mythos.exposure import intensity_at
from nightdeck.games.cybersteel.mythos.state import SURGING, Channeling
from nightdeck.games.cybersteel.state import Scene

OVERLOADED = "Overloaded "
ARMS = 2
_SUMMED = ("push", "pull", "slide", "shift", "teleport", "heal", "repair", "temporary")


def tag_objections(use: Use, channeling: Channeling) -> Iterator[str]:
    actor, name = use.actor, use.talent.name
    if channeling.vocal and actor.has("silenced"):
        yield f"{name} is Vocal, and {actor.name} is Silenced."
    lost_arms = {source for source, rule in actor.rules() if "grab" in rule.forbids}
    if channeling.gesture and len(lost_arms) >= ARMS:
        yield f"{name} needs a Gesture, and {actor.name} can use neither arm."
    if channeling.posture and any(map(actor.has, ("prone", "grabbed", "restrained"))):
        yield f"{name} needs a Posture, which cannot be held while Prone, Grabbed or Restrained."
    if (focus := channeling.focus) and focus not in actor.attunement.gear:
        yield f"{name} needs its Focus: {exposure.gear(use.scene, focus).name}."


def _nexus_boon(scene: Scene, actor: Combatant, channeling: Channeling) -> Boon | None:
    """Its own entry for this Intensity, or else its School's."""
    if not (felt := intensity_at(scene, actor)):
        return None
    sources: list[Channeling | School] = [channeling]
    sources += [SCHOOLS[channeling.school]] if channeling.school else []
    boons = ((each.nexus_1, each.nexus_2, each.nexus_3)[felt - 1] for each in sources)
    return next((boon for boon in boons if boon is not None), None)


def channeling_edges(scene: Scene, actor: Combatant, id: str) -> Iterator[Term]:
    talent = scene.talent(id)
    channeling, felt = talent.channeling, intensity_at(scene, actor)
    assert channeling
    for gear in exposure.working_gear(scene, actor).values():
        if gear.channeling_edge and (not gear.listed or {id, channeling.method} & {*gear.listed}):
            yield gear.name, 1
    if channeling.sensing and felt and (felt < SURGING or scene.switched("intensity-rows")):
        yield f"Intensity {felt}", 1
    if (boon := _nexus_boon(scene, actor, channeling)) and boon.edge:
        yield f"Nexus {felt}", boon.edge
    if channeling.gesture and actor.has("restrained"):
        yield "Gesture while Restrained", -1
    tags = {*["vocal"] * channeling.vocal, *["gesture"] * channeling.gesture} - {*talent.tags}
    for source, rule in actor.rules():
        if rule.edge and not rule.incoming and tags & {*rule.on}:
            yield source, rule.edge


def _added(line: Outcome, more: Outcome) -> Outcome:
    """Damage is added only to a Talent that deals some."""
    return replace(
        line,
        **{name: getattr(line, name) + getattr(more, name) for name in _SUMMED},
        damage=line.damage and line.damage + more.damage,
        conditions=line.conditions | more.conditions,
        edge=max(-2, min(2, line.edge + more.edge)),
        ends=line.ends + more.ends,
        note=f"{line.note} {more.note}".strip(),
    )


def _enhanced(talent: Talent, boon: Boon) -> Talent:
    lines = {f"tier_{tier}": _added(talent.line(tier), boon.adds) for tier in (1, 2, 3)}
    return replace(talent, size=talent.size + boon.size, **lines)


def _uses(scene: Scene, actor: Combatant) -> int:
    return 2 if intensity_at(scene, actor) == SURGING else 1


async def declare(use: Use, channeling: Channeling) -> None:
    scene, actor = use.scene, use.actor
    if boon := _nexus_boon(scene, actor, channeling):
        use.talent = _enhanced(use.talent, boon)
    if channeling.overload is None:
        return
    used = exposure.record(scene, actor).overloads + _uses(scene, actor)
    safe = used <= actor.attunement.tolerance
    cost = f"Overload Used {used}/{actor.attunement.tolerance}{'' if safe else ', and a Burn'}"
    options = [
        Option("overload" if safe else "burn", f"Overload: {channeling.overload}", cost),
        Option("normal", "Use it as it is"),
    ]
    if (await ask(actor, "overload", f"Overload {use.talent.name}?", options)).id != "normal":
        use.talent, use.prefix = _enhanced(use.talent, channeling.overload), use.prefix + OVERLOADED
        use.edges.append(("Overload", channeling.overload.edge))


async def aftermath(use: Use, channeling: Channeling) -> None:
    scene, actor = use.scene, use.actor
    if use.prefix.endswith(OVERLOADED):
        track, tolerance = exposure.subject(scene, actor), actor.attunement.tolerance
        track.overloads = min(MOST_AMOUNT, track.overloads + _uses(scene, actor))
        tell(actor.insiders, lambda: f"{actor.name}: Overload Used {track.overloads}/{tolerance}.")
        for _ in range(channeling.burns * (track.overloads > tolerance)):
            await exposure.roll_burn(scene, actor)
    if channeling.exposure:
        await exposure.expose(scene, actor, channeling.exposure, use.talent.name)
    if channeling.contains and (zone := exposure.zone_of(scene, actor)) and not zone.contained:
        await containment.contain(
            scene, zone, actor, success=use.tier > 1 or not use.talent.attribute
        )
    ally = scene.pool_of(use.target)
    if channeling.blessing and scene.round and not (ally.this_round.acted or ally.secret):
        scene.fight.next = ally.id
        tell(ally.witnesses, lambda: f"Interlock: {ally.name} acts next.")
