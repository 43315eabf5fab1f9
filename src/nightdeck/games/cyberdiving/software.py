"""The book's tables of software, read from `data/`."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.catalog import Entry
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import FIXED, Record
from nightdeck.games.cyberdiving.catalog import (
    TOUCH,
    Amount,
    Bonus,
    ConditionId,
    Dice,
    Feet,
    Level,
    Price,
    table,
)

Rank = Annotated[int, Meta(ge=0, le=6)]


class Software(Entry, kw_only=True, tag_field="type", tag=str.lower):
    rank: Annotated[Rank, Meta(title="Its only Rank, if it has just one")] = 0
    top_rank: Level = 1
    sig: Bonus = 0
    sig_per_rank: Bonus = 0
    power: Amount = 0
    power_per_rank: Amount = 0
    price: Price = 0
    price_per_rank: Price = 0
    prices: Annotated[list[Price], FIXED] = []
    availability: Literal["common", "uncommon", "rare", "elite", "black-market"] = "common"
    contraband: Annotated[bool, Meta(title="A flag gives Threat 3")] = False

    @property
    def ranks(self) -> range:
        return range(self.rank, self.rank + 1) if self.rank else range(1, self.top_rank + 1)

    def sig_at(self, rank: int) -> int:
        return self.sig + self.sig_per_rank * rank

    def price_at(self, rank: int) -> int:
        listed = self.prices[:rank][-1] if self.prices else 0
        return listed + self.price + self.price_per_rank * rank


class Infliction(Record):
    condition: ConditionId
    seconds: Amount | None = None
    """With none, it lasts until it is used up."""
    amount: Amount = 0


class MeleeWeapon(Software, kw_only=True):
    grip: Literal["HTH", "1H", "2H"]
    damage: Dice
    reach: Feet = TOUCH
    strikes: Level = 1
    fast: Annotated[bool, Meta(title="Can strike twice in one action")] = False
    slow: Annotated[bool, Meta(title="Strikes every other second")] = False
    sweeps: Annotated[bool, Meta(title="Can strike several foes at once")] = False
    never_misses: bool = False
    subdual: bool = False
    cuts: Annotated[Amount, Meta(title="Shield ignored")] = 0
    against_no_shield: Dice = ""
    percent_against_objects: Annotated[int, Meta(ge=0, le=500)] = 100
    push: Feet = 0
    trips: Annotated[bool, Meta(title="A hit trips, unless they save")] = False
    inflicts: list[Infliction] = []
    heals_on_kill: Dice = ""
    dodge: Amount = 0
    deflects: Annotated[bool, Meta(title="Turns aside one melee hit a second")] = False


class Enchantment(Software, kw_only=True):
    black: Annotated[bool, Meta(title="Its damage is biofeedback")] = False
    inflicts: list[Infliction] = []
    push: Feet = 0
    phases: Annotated[bool, Meta(title="Passes Shields")] = False
    blacks_out: Annotated[bool, Meta(title="Knocks a diver out of the site")] = False


class RangedForm(Software, kw_only=True):
    range: Feet
    needs_aim: bool = False


class Passive(Software, kw_only=True):
    """A defence or an avatar add-on. Each number is for one Rank."""

    absorbs: Annotated[Amount, Meta(title="Damage taken off every hit")] = 0
    absorbs_once: Annotated[Amount, Meta(title="Damage taken off one hit a second")] = 0
    reflects_percent: Amount = 0
    stealth: Amount = 0
    veils: Annotated[Amount, Meta(title="Ranks of Ghost Veil")] = 0
    plating: Annotated[Amount, Meta(title="Damage absorbed in a whole dive")] = 0
    melee: Amount = 0
    perception: Amount = 0
    stealth_when_moving: Amount = 0
    hp: Annotated[Amount, Meta(title="HP")] = 0
    dodge: Amount = 0
    hard_to_see: Annotated[Amount, Meta(title="Penalty to ICE's Perception")] = 0
    social: Annotated[Amount, Meta(title="Social rolls, if it is cosmetic")] = 0
    excludes: Annotated[str, FIXED] = ""
    cosmetic: bool = False


class Movement(Software, kw_only=True):
    climbs: bool = False
    jumps: bool = False
    hovers: bool = False
    flies: bool = False


class Utility(Software, kw_only=True):
    pass


class BotProfile(Software, kw_only=True):
    speed: Feet = 20
    attack: Amount = 0
    attack_per_rank: Amount = 0

    @property
    def fights(self) -> bool:
        return bool(self.attack or self.attack_per_rank)


class BombProfile(Software, kw_only=True):
    damage: Dice = ""
    radius: Feet = 0
    subdual: bool = False
    dodge: Literal["no", "halves", "avoids"] = "no"
    aimed: Annotated[bool, Meta(title="The location multiplier applies")] = False
    lingers: Annotated[bool, Meta(title="Lasts a second for each Rank")] = False
    shoots: Annotated[bool, Meta(title="Shoots one target, with no blast")] = False
    cracks: Annotated[bool, Meta(title="Takes levels off a firewall")] = False
    wipes: Annotated[bool, Meta(title="Wipes programs")] = False
    nukes: Annotated[bool, Meta(title="Cascades, as a Black Nuke does")] = False


AttackSoftware = MeleeWeapon | Enchantment | RangedForm
AnySoftware = AttackSoftware | Passive | Movement | Utility | BotProfile | BombProfile

SHELVES: dict[str, Mapping[str, AnySoftware]] = {
    "melee-weapon": table("melee-weapons", MeleeWeapon),
    "enchantment": table("enchantments", Enchantment),
    "ranged-form": table("ranged-forms", RangedForm),
    "snipe": table("snipes", Utility),
    "defence": table("defences", Passive),
    "add-on": table("add-ons", Passive),
    "movement": table("movement", Movement),
    "utility": table("utilities", Utility),
    "bot": table("bots", BotProfile),
    "bomb": table("bombs", BombProfile),
}
SOFTWARE = {id: entry for shelf in SHELVES.values() for id, entry in shelf.items()}


class RangedEffect(Entry):
    damage: Literal["hp", "subdual", "none"] = "hp"
    bash: bool = False
    push: int = 0
    push_per_rank: int = 0
    holds: bool = False
    stuns: bool = False
    cuts_per_rank: int = 0
    pierces: bool = False
    black: bool = False


EFFECTS = table("ranged-effects", RangedEffect)
USUAL_EFFECT = "slash"
EffectId = Annotated[str, one_of("effect", EFFECTS)]
