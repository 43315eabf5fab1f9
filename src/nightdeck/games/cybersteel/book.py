"""What can be used with no table, and the kinds of entry that a GM can add to the catalogue."""

from collections.abc import Mapping

from nightdeck.engine.catalog import Catalog, Entry, OwnEntries
from nightdeck.engine.game import Book
from nightdeck.games.cybersteel import catalog
from nightdeck.games.cybersteel.bare_checks import PlainPower, PlainSave, PlainSkill
from nightdeck.games.cybersteel.board.catalog import MOVEMENT, TERRAIN
from nightdeck.games.cybersteel.campaign import catalog as campaign
from nightdeck.games.cybersteel.catalog import Talent, Weapon
from nightdeck.games.cybersteel.effects import COMMANDS, CONDITIONS
from nightdeck.games.cybersteel.ghosting import catalog as ghosting
from nightdeck.games.cybersteel.mythos import catalog as mythos
from nightdeck.games.cybersteel.sale import Sale
from nightdeck.games.cybersteel.social import catalog as social
from nightdeck.games.cybersteel.stat_blocks import ADVERSARIES, MACHINES, OPERATORS, StatBlock
from nightdeck.games.cybersteel.steeljacking import catalog as steeljacking

CATALOG: Catalog = {
    "archetype": catalog.ARCHETYPES,
    "skill": catalog.SKILLS,
    "condition": CONDITIONS,
    "command": COMMANDS,
    "injury": catalog.INJURIES,
    "component": catalog.COMPONENTS,
    "damage-type": catalog.DAMAGE_TYPES,
    "ammunition": catalog.AMMUNITION,
    "weapon-class": catalog.WEAPON_CLASSES,
    "size": catalog.SIZES,
    "movement": MOVEMENT,
    "terrain": TERRAIN,
    "talent": catalog.TALENTS,
    "weapon": catalog.WEAPONS,
    "item": catalog.ITEMS,
    "operator": OPERATORS,
    "adversary": ADVERSARIES,
    "machine": MACHINES,
    **campaign.KINDS,
    **social.KINDS,
    **ghosting.KINDS,
    **steeljacking.KINDS,
    **mythos.KINDS,
}


BOOK = Book(
    id="cybersteel",
    title="Cybersteel",
    plain_check={"power": PlainPower, "skill": PlainSkill, "save": PlainSave},
    catalog=CATALOG,
    rulings=catalog.RULINGS,
)
"""It imports none of the rules of play, so that a command that needs only this starts at once."""


class Own(OwnEntries):
    skill: dict[str, Entry] = {}
    item: dict[str, catalog.Item] = {}
    mythos_gear: dict[str, mythos.Gear] = {}
    talent: dict[str, Talent] = {}
    weapon: dict[str, Weapon] = {}
    operator: dict[str, StatBlock] = {}
    adversary: dict[str, StatBlock] = {}
    machine: dict[str, StatBlock] = {}

    def models(self, kind: str, book: Catalog) -> Mapping[str, Entry]:
        """An item that is like one of the book's does its job, so there is a blank one too."""
        blank = {"plain": catalog.Item(name="A plain item", automation="reminder", sale=Sale())}
        return {**blank, **book[kind]} if kind == "item" else super().models(kind, book)
