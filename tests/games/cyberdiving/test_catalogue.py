"""The catalogue's numbers, against the book's tables."""

import pytest

from nightdeck.games.cyberdiving.book import CATALOG

COUNTS = {
    "interface": 9,
    "deck": 10,
    "deck-mod": 6,
    "ice": 39,
    "melee-weapon": 17,
    "enchantment": 12,
    "ranged-form": 4,
    "ranged-effect": 7,
    "snipe": 1,
    "defence": 5,
    "movement": 9,
    "utility": 8,
    "bot": 6,
    "bomb": 7,
    "add-on": 8,
    "credential": 8,
    "gateway": 10,
    "system-object": 14,
}


def table_of(kind, *columns):
    return {id: tuple(getattr(it, c) for c in columns) for id, it in CATALOG[kind].items()}


def at_rank(kind, rank):
    """Sig, price and availability."""
    entries = CATALOG[kind].items()
    return {id: (it.sig_at(rank), it.price_at(rank), it.availability) for id, it in entries}


def test_the_catalogue_has_all_of_the_books_entries():
    assert {kind: len(CATALOG[kind]) for kind in COUNTS} == COUNTS


def test_only_wings_are_a_mere_reminder():
    entries = (pair for kind in COUNTS for pair in CATALOG[kind].items())
    assert [id for id, entry in entries if entry.automation == "reminder"] == ["wings"]


def test_interfaces():
    assert table_of("interface", "modes", "wil", "dex") == {
        "ar-visor": (["AR"], -3, -3),
        "overdrive-helm": (["VR"], -2, -1),
        "ear-charms": (["AR", "VR"], 0, 2),
        "cortex-mk2": (["VR"], 0, 0),
        "cortex-mk3": (["VR"], 1, 1),
        "hyperions-spine": (["VR"], 3, 1),
        "nemclone-neural-core": (["AR", "VR"], 4, 1),
        "nemesis-neural-core": (["AR", "VR"], 5, 2),
        "relic-cognition-spine": (["VR"], 6, 3),
    }


def test_decks():
    assert table_of("deck", "power", "storage", "ai_slot", "firewall", "half_price_mods") == {
        "sony-avr": (2, 2, 0, 0, False),
        "whitebox-gen1": (3, 8, 3, 0, True),
        "zendai-worldgate": (4, 8, 0, 0, False),
        "axiom-combat": (5, 5, 0, 0, False),
        "whitebox-gen2": (5, 12, 3, 0, True),
        "nemclone-wraith": (10, 6, 5, 5, False),
        "titan-concordance": (8, 8, 5, 0, False),
        "nemesis-sovereign": (12, 10, 6, 5, False),
        "master-gen3": (10, 20, 5, 0, True),
        "asx-omni": (12, 32, 6, 0, False),
    }


def test_deck_mods():
    assert table_of("deck-mod", "lowest", "highest", "price_per_level", "price") == {
        "memory-upgrades": (2, 6, 2000, 0),
        "hardware-firewall": (2, 6, 1000, 0),
        "ai-co-processor": (3, 5, 5000, 0),
        "overclocking": (2, 5, 1000, 0),
        "neural-buffer": (4, 4, 0, 15000),
        "ice-eater": (5, 5, 0, 75000),
    }


def test_melee_weapons():
    columns = "rank", "grip", "damage", "sig", "price", "availability"
    assert table_of("melee-weapon", *columns) == {
        "ghost-fist": (1, "HTH", "1d4", 0, 200, "common"),
        "iron-knuckles": (1, "HTH", "1d6", 0, 300, "common"),
        "force-claws": (1, "HTH", "1d6", 1, 400, "common"),
        "data-knife": (1, "1H", "1d6", 1, 300, "common"),
        "shock-baton": (1, "1H", "1d8", 1, 400, "common"),
        "short-blade": (1, "1H", "1d8", 2, 500, "common"),
        "chain-whip": (1, "1H", "1d6", 2, 600, "common"),
        "war-fan": (1, "1H", "1d6", 0, 500, "common"),
        "combat-staff": (1, "2H", "1d8", 2, 500, "common"),
        "maul": (1, "2H", "1d10", 3, 600, "common"),
        "plasma-blade": (2, "1H", "2d6", 3, 2000, "common"),
        "twin-fangs": (2, "HTH", "2d4", 2, 1500, "common"),
        "voidhammer": (2, "2H", "2d8", 4, 2500, "uncommon"),
        "storm-glaive": (2, "2H", "2d6", 3, 2000, "uncommon"),
        "ruinblade": (3, "1H", "3d6", 5, 8000, "rare"),
        "devastator": (3, "2H", "3d8", 6, 10000, "rare"),
        "sovereign-edge": (4, "1H", "4d6", 8, 25000, "elite"),
    }


def test_enchantments_at_rank_4():
    assert at_rank("enchantment", 4) == {
        "lightning-fist": (1, 4000, "common"),
        "fire-blade": (2, 4000, "common"),
        "rocket-hammer": (3, 6000, "common"),
        "frost-edge": (1, 4000, "common"),
        "venom-fang": (2, 6000, "uncommon"),
        "null-strike": (2, 6000, "uncommon"),
        "shadow-claw": (0, 6000, "uncommon"),
        "phase-edge": (3, 8000, "uncommon"),
        "entropy-wrap": (2, 8000, "rare"),
        "mirror-fist": (1, 8000, "rare"),
        "killwire": (5, 15000, "black-market"),
        "neural-death": (7, 40000, "black-market"),
    }


@pytest.mark.parametrize(
    ("kind", "id", "sig_per_rank", "hundreds", "availability"),
    [
        ("ranged-form", "spell", 0, [3, 7, 15, 30, 60, 120], "common"),
        ("ranged-form", "pistol", 1, [4, 9, 20, 40, 80, 150], "common"),
        ("ranged-form", "rifle", 2, [6, 12, 25, 50, 100, 200], "uncommon"),
        ("ranged-form", "sniper-rifle", 3, [8, 15, 30, 60, 120, 250], "rare"),
        ("snipe", "snipe", 0, [10, 20, 40, 80, 150, 300], "rare"),
        ("defence", "shield", 0, [2, 5, 10, 20, 40, 80], "common"),
        ("defence", "hardshell", 1, [4, 9, 20, 40, 80, 160], "common"),
        ("defence", "cloak-field", -1, [5, 10, 25, 50, 100, 200], "uncommon"),
        ("defence", "mirror", 1, [6, 12, 25, 50, 100, 200], "uncommon"),
        ("defence", "ghost-veil", -1, [8, 15, 30, 60, 120, 250], "rare"),
    ],
)
def test_programs_with_a_price_for_each_rank(kind, id, sig_per_rank, hundreds, availability):
    assert [at_rank(kind, rank)[id] for rank in CATALOG[kind][id].ranks] == [
        (sig_per_rank * rank, 100 * price, availability) for rank, price in enumerate(hundreds, 1)
    ]


def test_utilities():
    assert at_rank("utility", 1) == {
        "scan": (1, 300, "common"),
        "decrypt": (2, 2000, "common"),
        "spoof": (1, 3500, "uncommon"),
        "backdoor": (1, 8000, "rare"),
        "tag": (2, 2000, "common"),
        "mask": (0, 500, "common"),
        "repair": (1, 3000, "common"),
        "waypoint-marker": (0, 1000, "common"),
    }


def test_bots_at_rank_4():
    assert at_rank("bot", 4) == {
        "spam-flood-bot": (-1, 2000, "common"),
        "ghost-bot": (-2, 8000, "uncommon"),
        "crash-bot": (3, 12000, "uncommon"),
        "repair-bot": (4, 12000, "uncommon"),
        "counter-ice-bot": (5, 20000, "rare"),
        "memory-hog": (2, 16000, "uncommon"),
    }


def test_bombs():
    assert table_of("bomb", "damage", "radius", "sig_per_rank", "price_per_rank") == {
        "data-bomb": ("1d10", 20, 1, 4000),
        "ice-buster": ("1d6", 0, 1, 3000),
        "firewall-cracker": ("1d6", 20, 1, 6000),
        "firespam-bomb": ("1d6", 20, 1, 4000),
        "memory-wiper": ("", 30, 1, 12000),
        "laser-mine": ("1d6+2", 60, 1, 5000),
        "black-nuke": ("1d10+2", 40, 1, 125000),
    }


def test_add_ons():
    assert table_of("add-on", "top_rank", "power_per_rank", "sig_per_rank") == {
        "armor-plating": (3, 1, 1),
        "combat-frame": (3, 1, 1),
        "sensor-suite": (2, 1, 0),
        "stealth-form": (3, 1, -1),
        "enlarged-form": (2, 1, 1),
        "micro-form": (2, 1, -1),
        "wings": (1, 0, 0),
        "intimidation-form": (1, 0, 0),
    }


BESTIARY = {
    "watchdog": [(10, 8, 14, "", 10, 1), (22, 11, 18, "", 20, 2)],
    "barrier": [(15, 0, 0, "", 0, 2), (40, 0, 0, "", 0, 3)],
    "probe": [(12, 12, 16, "", 20, 1), (22, 15, 20, "", 30, 2)],
    "sticky-floor": [(8, 0, 0, "", 0, 2), (18, 0, 0, "", 0, 3)],
    "tar-pit": [(20, 0, 0, "", 0, 3), (40, 0, 0, "1d4", 0, 4)],
    "stun-baton": [
        (12, 10, 12, "1d8", 20, 2),
        (22, 12, 14, "2d6", 30, 3),
        (40, 15, 16, "3d6", 40, 4),
    ],
    "net": [(10, 11, 10, "", 10, 2), (20, 14, 13, "", 20, 3)],
    "tracer": [(15, 14, 16, "1d6", 30, 2), (28, 17, 20, "2d6", 50, 3)],
    "zapper": [(15, 8, 0, "2d6", 10, 3), (30, 10, 0, "3d6", 10, 4), (55, 13, 0, "4d6", 20, 5)],
    "forced-teleporter": [(0, 0, 0, "", 0, 3)],
    "scorpion": [
        (30, 12, 14, "2d6", 20, 4),
        (55, 15, 16, "3d6", 30, 5),
        (85, 18, 18, "4d6", 40, 6),
    ],
    "hellhound": [
        (35, 13, 18, "2d6+4", 40, 4),
        (65, 16, 20, "3d6+4", 55, 5),
        (100, 19, 22, "4d6+6", 70, 6),
    ],
    "spider": [(25, 14, 12, "1d6", 20, 4), (45, 17, 15, "2d6", 30, 5), (70, 20, 18, "3d6", 40, 6)],
    "kraken": [(50, 8, 12, "3d6", 0, 5), (90, 10, 14, "4d6", 0, 6), (150, 12, 16, "5d6", 20, 6)],
    "reaper": [(40, 15, 16, "4d6", 30, 6), (70, 18, 19, "5d6", 40, 6), (110, 21, 22, "6d6", 50, 6)],
    "wraith": [(30, 16, 18, "2d6", 20, 5), (55, 19, 21, "3d6", 30, 6), (85, 22, 24, "4d6", 40, 6)],
}
"""Each tier's HP, Dodge, Perception, damage and Speed, and the Threat that wakes it."""
LETHAL = {"scorpion", "hellhound", "spider", "kraken", "reaper", "wraith"}


@pytest.mark.parametrize("family", BESTIARY)
def test_ice(family):
    tiers = [ice for ice in CATALOG["ice"].values() if ice.family == family]

    printed = [(it.hp, it.dodge, it.perception, it.damage, it.speed, it.wakes_at) for it in tiers]
    assert printed == BESTIARY[family]
    assert [it.tier for it in tiers] == ["base", "greater", "epic"][: len(tiers)]
    assert {it.lethal for it in tiers} == {family in LETHAL}
