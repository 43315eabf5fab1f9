"""Whether a target is legal, and the Power Roll against it."""

from collections.abc import Iterator

from nightdeck.engine.sums import Term
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.board import hexes, places
from nightdeck.games.cybersteel.board.sight import Sight
from nightdeck.games.cybersteel.catalog import WEAPON_CLASSES, Weapon
from nightdeck.games.cybersteel.checks import power_check
from nightdeck.games.cybersteel.combat.use import Use, ammo_left
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.rolls.power_roll import PowerRoll
from nightdeck.names import counted

ARMOR_TABLE: dict[int, tuple[int | None, ...]] = {
    1: (0, -1, None, None),
    2: (0, 0, -1, -2),
    3: (1, 0, 0, -1),
    4: (2, 1, 1, 0),
}
"""For each Weapon Tier, the Edges against each Armor Tier. None is No Effect."""
COVER_NAMES = ("", "Cover", "Fortified")
"""By the Banes that each gives."""
_EMP_TARGETS = ("machine", "cyberware")


def weapon_tier(use: Use, target: Combatant) -> int:
    weapon, ammunition = use.weapon, use.ammunition
    tier = (weapon and weapon.weapon_tier) or stats.weapon_tier(use.scene, use.actor)
    favoured = [*ammunition.against, *_EMP_TARGETS * (use.talent.damage_type == "emp")]
    kinds = [*target.traits, *["machine"] * target.is_machine]
    return min(len(ARMOR_TABLE), tier + ammunition.tiers + any(k in kinds for k in favoured))


def against_armor(use: Use, target: Combatant) -> int | None:
    return ARMOR_TABLE[weapon_tier(use, target)][stats.armor_tier(use.scene, target) - 1]


def band(weapon: Weapon, distance: int) -> str:
    assert weapon.weapon_class
    bands = WEAPON_CLASSES[weapon.weapon_class]
    if distance <= bands.ideal:
        return "Close" if distance <= bands.close else "Ideal"
    return "beyond Ideal" if distance <= bands.maximum else "beyond Maximum"


def use_objections(use: Use) -> Iterator[str]:
    yield from readiness_objections(use)
    yield from _point_objections(use) if use.point else target_objections(use)
    for procedure in procedures():
        yield from procedure.use_objections(use)


def readiness_objections(use: Use) -> Iterator[str]:
    """Those that hold however far off its target is."""
    actor, talent = use.actor, use.talent
    if actor.turned and use.hostile and use.target.side != actor.side:
        yield f"{actor.name} is Compelled to attack its own side."
    if actor.mounts_hit and actor.mount_disabled(use.weapon_id or use.id):
        yield f"{(use.weapon or talent).name} is disabled until a Field Repair."
    if actor.injuries and actor.mount_severed(use.weapon_id or use.id):
        yield f"{(use.weapon or talent).name} went with the severed limb, until that is replaced."
    if use.id in actor.used:
        span = actor.used[use.id]
        until = f"{span} ends" if use.scene.round or span != "fight" else "next fight or scene"
        yield f"{talent.name} is used up until the {until}."
    if talent.fires and not use.weapon:
        yield f"{talent.name} needs a gun."
    if use.ammo and use.ammo > ammo_left(use.scene, actor, use.weapon_id):
        yield f"{use.scene.weapon(use.weapon_id).name} needs reloading, as a Maneuver."


def _point_objections(use: Use) -> Iterator[str]:
    assert use.point
    body, name = places.occupied(use.scene, use.actor), hexes.name_of(use.point)
    if body and use.talent.shape in ("burst", "wall", "zone"):
        if hexes.gap([use.point], body) > use.reach:
            yield f"{name} is out of range. {use.talent.name} reaches {use.reach} hexes."
        elif all(places.ground(use.scene).sight(hex, use.point).blocked for hex in body):
            yield f"There is no line of effect to {name}."


def target_objections(use: Use) -> Iterator[str]:
    scene, actor, target = use.scene, use.actor, use.target
    if target is actor:
        return
    if places.hidden_from(actor, target):
        yield f"{target.name} is Hidden. Detect them first, or use an area."
        return
    distance = places.distance(scene, actor, target)
    if distance > use.reach:
        reach = "must be adjacent" if use.reach == 1 else f"the limit is {use.reach}"
        yield f"{target.name} is {counted(distance, 'hex', 'hexes')} away, and {reach}."
        return
    sight = places.sight(scene, actor, target)
    if sight.blocked or sight.unseen:
        hull = places.enclosed(scene, target) or places.enclosed(scene, actor)
        line = "sight" if sight.unseen else "effect"
        yield f"There is no line of {line} to {target.name}{' through the hull' * hull}."
    weapon = use.weapon
    if use.burst and weapon and band(weapon, distance).startswith("beyond"):
        yield f"A Burst needs a target within Ideal Range, and {target.name} is beyond it."


def proposed_sight(use: Use) -> Sight:
    sight = places.sight(use.scene, use.actor, use.target)
    return sight if use.cover is None else sight._replace(cover=use.cover)


def attack_check(use: Use, *, per_target: bool = False) -> PowerRoll | None:
    """An area's one roll leaves out whatever depends on a target (ruling area-tier)."""
    scene, actor, talent = use.scene, use.actor, use.talent
    if not talent.attribute:
        return None
    aimed = use.hostile and (per_target or not talent.shape)
    edges, tags, ammunition = list(use.edges), use.tags, use.ammunition
    if aimed:
        distance = places.distance(scene, actor, use.target)
        close = WEAPON_CLASSES[(use.weapon and use.weapon.weapon_class) or "pistol"].close
        tags += ("adjacent" if distance <= 1 else "distant", *["beyond-close"] * (distance > close))
        edges += _target_edges(use, distance)
    return power_check(
        scene,
        actor,
        talent.attribute,
        use.title,
        (ammunition.name, ammunition.bonus),
        tags=tags,
        target=use.target if aimed else None,
        edges=edges,
    )


def _target_edges(use: Use, distance: int) -> Iterator[Term]:
    actor, target = use.actor, use.target
    wearer = use.rider or target
    if armor := against_armor(use, wearer):
        tiers = weapon_tier(use, wearer), stats.armor_tier(use.scene, wearer)
        yield "Weapon Tier {} against Armor Tier {}".format(*tiers), armor
    if target.vulnerable:
        yield "Target: Vulnerable", 1
    if use.scene.is_surprised(target):
        yield "Target: Surprised", 1
    sight = proposed_sight(use)
    if sight.cover and not use.ammunition.ignores_cover:
        yield COVER_NAMES[sight.cover], -sight.cover
    if sight.concealed and not target.has("concealed"):
        yield "Target: Concealed", -1
    if use.ranged:
        yield from _range_edges(use, distance)
        if actor.aim and actor.aim.target == target.id:
            yield "Aim", 1
    if use.burst:
        yield "Burst", 1
    if use.called and not (target.has("exposed") and use.scene.switched("called-shot")):
        yield "Called Shot", -1


def _range_edges(use: Use, distance: int) -> Iterator[Term]:
    weapon = use.weapon
    if weapon and weapon.weapon_class:
        bands = WEAPON_CLASSES[weapon.weapon_class]
        if distance > bands.ideal:
            yield "Beyond Ideal Range", -1
        elif distance <= 1 and bands.long and not weapon.compact:
            yield "Long weapon, adjacent", -1
    if distance > 1 and places.threats(use.scene, use.actor):
        yield "Firing while Engaged", -1
