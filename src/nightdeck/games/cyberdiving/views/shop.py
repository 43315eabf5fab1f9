"""A loadout as its builder shows it, with all that could go into it."""

from msgspec import Struct

from nightdeck.engine.sums import added_up
from nightdeck.games.cyberdiving import deck
from nightdeck.games.cyberdiving.catalog import DECK_MODS, DECKS, INTERFACES
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.security import signature
from nightdeck.games.cyberdiving.software import EFFECTS, SHELVES, AnySoftware, RangedForm
from nightdeck.games.cyberdiving.state import Dive


class Ware(Struct):
    id: str
    name: str
    summary: str
    facts: str
    ranks: list[int] = []
    takes_effect: bool = False


class Loadout(Struct):
    slots: int
    price: int
    sig: int
    faults: list[str]
    mods: dict[str, int]
    deck: str
    interface: str
    shop: dict[str, list[Ware]] = {}
    """By kind. It is filled only while the diver is out."""


def damage_of(profile: AnySoftware) -> str:
    dice = getattr(profile, "damage", "")
    return f"{dice}{' a Rank' * (len(profile.ranks) > 1)}." if dice else ""


def loadout_view(dive: Dive, diver: Diver) -> Loadout:
    loadout = Loadout(
        slots=deck.slots_used(diver),
        price=deck.price(diver),
        sig=added_up(signature.sigs(dive, diver)),
        faults=list(deck.faults(dive, diver)),
        mods=dict(diver.deck.mods),
        deck=diver.deck.profile.name,
        interface=diver.interface.profile.name,
    )
    if not diver.inside:
        loadout.shop = _shop(dive)
    return loadout


def _shop(dive: Dive) -> dict[str, list[Ware]]:
    own = dive.own.tables
    shop = {
        "deck": [
            Ware(id, it.name, it.summary, f"Power {it.power} · Storage {it.storage}")
            for id, it in (DECKS | dive.own.deck).items()
        ],
        "interface": [
            Ware(id, it.name, it.summary, f"{it.wil:+} WIL · {it.dex:+} DEX · TL {it.tech_level}")
            for id, it in (INTERFACES | dive.own.interface).items()
        ],
        "ranged-effect": [Ware(id, it.name, it.summary, "") for id, it in EFFECTS.items()],
        "deck-mod": [
            Ware(
                id,
                it.name,
                it.summary,
                f"{it.price:,}" if it.price else f"{it.price_per_level:,} a level",
                list(range(it.lowest, it.highest + 1)),
            )
            for id, it in DECK_MODS.items()
        ],
    }
    for kind, shelf in SHELVES.items():
        shop[kind] = [_ware(id, it) for id, it in {**shelf, **own.get(kind, {})}.items()]
    return shop


def _ware(id: str, profile: AnySoftware) -> Ware:
    lowest, ranked = profile.ranks[0], len(profile.ranks) > 1
    per_rank = f"{profile.sig_per_rank:+} a Rank" if profile.sig_per_rank else ""
    sig = " and ".join(filter(None, [f"{profile.sig:+}" * bool(profile.sig), per_rank])) or "0"
    price = profile.price_at(lowest)
    facts = [
        f"Sig {sig}",
        f"{'from ' * ranked}{price:,}" if price else "",
        profile.availability.replace("-", " ") if profile.availability != "common" else "",
    ]
    summary = " ".join(filter(None, [damage_of(profile), profile.summary]))
    ranks = list(profile.ranks) if ranked else []
    return Ware(
        id,
        profile.name,
        summary,
        " · ".join(filter(None, facts)),
        ranks,
        isinstance(profile, RangedForm),
    )
