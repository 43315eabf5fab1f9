"""A character as a card, with no more on it than the seat may know."""

from collections.abc import Iterator

from nightdeck.engine.cards import Meter, Tag
from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.aetherfall import magic, sheet
from nightdeck.games.aetherfall.catalog import ATTITUDES, SKILLS
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.state import COUNTS_A_MINUTE, Scene
from nightdeck.games.aetherfall.views.sheets import known_target, reliability
from nightdeck.names import counted


class Card(Lazy):
    id: str
    name: str
    concept: str
    player: bool
    zone: str
    """Nothing, while they are in one that the seat does not know."""
    disposition: str
    secret: bool

    def __init__(
        self, scene: Scene, character: Character, seat: str, known_zones: set[str]
    ) -> None:
        self._scene, self._character, self._seat = scene, character, seat
        self._shows_numbers = character.player or seat == GM
        self.id, self.name, self.concept = character.id, character.name, character.concept
        self.player, self.secret = character.player, character.secret
        self.zone = character.zone if character.zone in known_zones else ""
        self.disposition = "" if character.player else character.disposition

    @part
    def down(self) -> bool:
        return sheet.is_down(self._character)

    @part
    def tags(self) -> list[Tag]:
        private = _private_tags(self._scene, self._character) if self._shows_numbers else ()
        return [*_tags(self._scene, self._character), *private]

    @part
    def meters(self) -> list[Meter]:
        me, harms = self._character, sheet.HARMS if self._shows_numbers else ()
        return [Meter(harm.title(), getattr(me, harm), sheet.capacity(me, harm)) for harm in harms]

    @part
    def readings(self) -> dict[str, int]:
        """Each gun's Reliability and a caster's target, as the zone now has them."""
        if not self._shows_numbers:
            return {}
        return dict(_readings(self._scene, self._character, self._seat))


def _tags(scene: Scene, character: Character) -> Iterator[Tag]:
    if sheet.is_down(character):
        yield Tag("Down", "Out of action.", serious=True)
    if not character.player:
        attitude = ATTITUDES[character.disposition]
        yield Tag(attitude.name, f"{attitude.modifier:+}% to social checks.")
    for skill, by in character.swayed.items():
        yield Tag(SKILLS[skill].leaves or "Swayed", f"By {by}. {SKILLS[skill].summary}")
    for name, left in character.effects.items():
        yield Tag(name, _time_left(left))
    if (vehicle := scene.vehicle(character.vehicle)).piloted:
        yield Tag(vehicle.name, vehicle.summary)


def _time_left(counts: int | None) -> str:
    if counts is None:
        return "Until the GM ends it."
    minutes = counts // COUNTS_A_MINUTE
    return f"{counted(minutes, 'minute') if minutes > 1 else counted(counts, 'count')} left."


def _private_tags(scene: Scene, character: Character) -> Iterator[Tag]:
    for harm, penalty in sheet.injuries(character):
        if penalty:
            yield Tag(f"{harm} {penalty}%", "On every check.", serious=True)
    for weapon, fault in character.faults.items():
        yield Tag(f"{scene.weapon(weapon).name} {fault}", serious=True)
    for device in character.devices.values():
        if device.ran is not None:
            yield Tag(f"{device.name} on", device.function)
    for effect in character.wild_effects:
        yield Tag(magic.wild_effect_name(character, effect), "A wild effect.")


def _readings(scene: Scene, character: Character, seat: str) -> Iterator[tuple[str, int]]:
    if character.spells:
        yield "Casting", known_target(magic.casting_check(scene, character), seat)
    for weapon in map(scene.weapon, character.weapons):
        if (now := reliability(scene, scene.zones[character.zone], weapon, seat)) is not None:
            yield weapon.name, now
