"""Loose checks at a table, sheets, and the GM's judgements."""

import pytest

from nightdeck.errors import BadInput, Objection
from tests.cli.running import as_json
from tests.games.aetherfall.tables import scene, told

KAEL = {"stats": {"pc": 2, "br": -1}, "skills": {"melee": 3}, "skill_stats": {"melee": "pc"}}


def percent(table, **arguments):
    return 100 * table.seat("kael").preview(**arguments).chances[0][1]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"skill": "melee"}, 66),
        ({"skill": "stealth"}, 35),
        ({"stat": "br"}, 40),
        ({"stat": "pc", "level": 2}, 54),
        ({"chance": 30}, 30),
        ({"skill": "melee", "difficulty": "favorable"}, 76),
        ({"skill": "melee", "difficulty": "severe", "modifier": -10}, 26),
    ],
)
def test_the_four_kinds_of_check(arguments, expected):
    assert percent(scene(kael=KAEL), **arguments) == expected


@pytest.mark.parametrize(
    ("wounds", "exhaustion", "expected"),
    [(6, 7, 66), (7, 0, 56), (12, 8, 46), (13, 0, 41), (19, 0, 16), (13, 15, 16)],
)
def test_tiers_of_wounds_and_exhaustion_add_their_penalties(wounds, exhaustion, expected):
    table = scene(kael=KAEL)  # A tier holds 6 wounds, or 7 exhaustion.
    table.seat("kael").act("mark", wounds=wounds, exhaustion=exhaustion)

    assert percent(table, skill="melee") == expected
    assert percent(table, chance=30) == 30


def test_four_full_tiers_put_a_character_down():
    table = scene(kael=KAEL | {"wounds": 23})
    assert "attack" in table.seat("kael").actions
    table.seat("kael").act("mark", wounds=1)
    assert "attack" not in table.seat("kael").actions


def test_a_failure_offers_the_gm_a_consequence_and_holds_nobody_up():
    table = scene(kael=KAEL)
    table.seat("kael").check("67", skill="melee")
    assert (table.gm.busy, table.seat("kael").follow_ups) == (False, {})

    table.gm.follow_up("kael")
    table.gm.chooses("other", "The blade snaps.")
    assert table.gm.view.consequences == ["Kael: The blade snaps."]
    assert "The blade snaps." in told(table, "kael")


def test_a_success_offers_none():
    table = scene(kael=KAEL)
    table.seat("kael").check("66", skill="melee")
    assert table.gm.follow_ups == {}


def test_a_loose_check_can_be_opposed():
    table = scene(kael=KAEL)
    table.seat("kael").check("38 vs 52", skill="melee", against=40)
    assert "the acting side wins" in told(table)


@pytest.mark.parametrize(
    ("answers", "verdict"),
    [
        ({"uncertain": True, "matters": True, "testing": True}, "roll for it"),
        ({"uncertain": True, "matters": True}, "succeeds with no roll"),
        ({"uncertain": True, "testing": True}, "succeeds with no roll"),
        ({"matters": True, "testing": True}, "succeeds with no roll"),
        ({"possible": False}, "cannot be done"),
    ],
)
def test_a_roll_takes_all_three_conditions(answers, verdict):
    table = scene()
    table.gm.act("narrate", **answers)
    assert verdict in told(table, "kael")


def test_a_stat_outside_the_books_range_is_refused_until_the_gm_allows_it():
    table = scene()
    with pytest.raises(Objection, match="from -3 to 3"):
        table.seat("kael").act("set_stat", stat="br", value=4)
    table.gm.allow("kael")
    assert percent(table, stat="br") == 90


@pytest.mark.parametrize(
    ("who", "action", "arguments", "span"),
    [
        ("kael", "set_level", {"value": 6}, "0 to 5"),
        ("kael", "set_skill_stat", {"stat": "aw"}, "BR or with SP"),
        ("gm", "add_character", {"pw": -4}, "-3 to 3"),
        ("gm", "add_zone", {"location": "haunted-manor", "baseline": 9}, "5 to 8"),
        ("gm", "add_zone", {"location": "wild-zone-heart", "baseline": 9}, "15 to 25 or more"),
        ("gm", "build_device", {"owner": "kael", "rating": 4}, "0 to 3"),
    ],
)
def test_so_is_any_other_value(who, action, arguments, span):
    table = scene()
    with pytest.raises(Objection, match=span):
        table.gm.act(action, who, **arguments)
    table.gm.allow("gm")
    assert "The GM allows it" in told(table)


def test_a_file_can_allow_it_too():
    giant = {"stats": {"br": 4}}
    with pytest.raises(BadInput, match=r"Kael.*from -3 to 3.*beyond_the_book"):
        scene(kael=giant)
    assert percent(scene(kael=giant, beyond_the_book=True), stat="br") == 90


def test_characters_are_typed_in_as_plain_numbers():
    table = scene()
    table.gm.act("add_character", name="Marsh", br=2, intimidation="br")
    table.seat("marsh").act("set_level", skill="intimidation", value=3)
    table.gm.act("add_npc", name="Guard", resolve=45)

    sheets = table.gm.view.sheets
    assert sheets["marsh"].skills["intimidation"].target == 66
    assert sheets["guard"].skills["resolve"].target == 45
    with pytest.raises(Objection, match="chosen once"):
        table.seat("marsh").act("set_skill_stat", skill="intimidation", stat="sp")


def test_a_skill_of_the_gms_own():
    own = {"skill": [{"name": "Lockpicking", "like": "stealth"}]}
    table = scene(own=own, kael={"stats": {"pc": 2}, "skills": {"Lockpicking": 3}})
    assert percent(table, skill="lockpicking", modifier=-40) == 26


def test_the_catalogue_holds_the_books_tables():
    kinds = [entry["kind"] for entry in as_json("catalog", "aetherfall")]
    counts = {
        "baseline": 12,
        "disposition": 5,
        "complication": 6,
        "chase-action": 5,
        "vehicle": 5,
        "difficulty": 5,
        "roleplay": 3,
        "spell-tier": 4,
        "spell": 8,
        "wild-effect": 10,
        "rarity": 4,
        "device-class": 3,
        "payout": 4,
        "tracking": 3,
        "consequence": 3,
    }
    assert {kind: kinds.count(kind) for kind in counts} == counts
