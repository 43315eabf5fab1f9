"""Reinforcements, timed effects, typed-over numbers and hidden odds."""

import pytest

from nightdeck.engine.spots import Spot
from nightdeck.errors import Objection
from tests.games.aetherfall.tables import fight, scene, told, track


def tags(table, id):
    return {tag.name: tag.detail for tag in table.seat("kael").view.cards[id].tags}


def test_another_of_an_npc_joins_its_side_unhurt_and_armed():
    table = fight(finch={"weapons": ["knife"], "wounds": 5})
    table.gm.act("bring_another", npc="finch")
    table.gm.act("bring_another", npc="finch-2")

    third = table.state.characters["finch-3"]
    assert (third.name, third.wounds, third.weapons) == ("Finch 3", 0, ["knife"])
    assert set(track(table).lanes) == {"kael", "finch", "finch-2", "finch-3"}


def test_another_of_a_secret_npc_is_as_secret():
    table = scene(finch={"secret": True})
    table.gm.act("bring_another", npc="finch")
    table.gm.act("put_effect", character="finch-2", minutes=1)
    table.gm.act("pass_time", minutes=1)

    assert (list(table.seat("kael").view.cards), told(table, "kael")) == (
        ["kael"],
        "Time passes: 1 minute.",
    )


def test_another_of_an_npc_has_its_device_in_working_order():
    table = scene()
    table.gm.act("build_device", owner="finch", name="Lamp")
    table.gm.edit("characters.finch.devices.lamp.fault", "broken")
    table.gm.act("bring_another", npc="finch")

    assert not table.gm.view.sheets["finch-2"].devices["lamp"].fault


def test_players_are_not_told_what_the_gm_gives_an_npc_or_takes_from_it():
    table = scene()
    table.gm.act("build_device", owner="finch", name="Bomb")
    table.gm.act("discard_device", owner="finch", device="bomb")
    table.gm.act("build_device", owner="kael", name="Lamp")

    assert told(table, "kael") == "Kael has the Lamp."
    assert "Finch has the Bomb." in told(table)


def test_an_effect_is_counted_down_by_the_clock():
    table = scene()
    table.gm.act("put_effect", character="finch", name="Asleep", minutes=3)
    table.gm.act("pass_time", minutes=2)
    assert tags(table, "finch")["Asleep"] == "60 counts left."

    table.gm.act("pass_time", minutes=1)
    assert "Asleep" not in tags(table, "finch")
    assert "Finch: Asleep wears off." in told(table, "kael")


def test_an_effect_with_no_time_lasts_until_the_gm_ends_it():
    table = scene()
    table.gm.act("put_effect", character="kael", name="Cursed")
    table.gm.act("pass_time", minutes=600)
    assert "Cursed" in tags(table, "kael")

    table.gm.act("end_effect", character="kael")
    assert tags(table, "kael") == {}


def test_one_kind_of_tier_is_typed_over():
    table = scene(kael={"stats": {"br": 2, "pw": 1}})
    table.gm.edit("characters.kael.overrides.wounds", 5)

    wounds, exhaustion = table.seat("kael").view.cards["kael"].meters
    assert (wounds.most, exhaustion.most) == (4 * 5, 4 * (7 + 1))


def test_a_guns_chance_to_fail_goes_with_the_players_odds():
    table = scene(kael={"weapons": ["revolver"]})
    table.gm.edit("show_odds", False)

    guns = (table.seat(seat).view.sheets["kael"].weapons["revolver"] for seat in ("kael", "gm"))
    assert [gun.fails is None for gun in guns] == [True, False]


@pytest.mark.parametrize(
    ("path", "value", "limits"),
    [
        ("characters.kael.stats.br", 4, "-3 to 3"),
        ("characters.kael.skills.brawl", 6, "0 to 5"),
        ("characters.kael.station", 6, "0 to 5"),
        ("society.backing", 0, "1 to 5"),
        ("zones.manor.baseline", 9, "5 to 8"),
    ],
)
def test_any_value_edited_past_the_books_range_is_refused_until_allowed(path, value, limits):
    table = scene(zones=[{"name": "Manor", "location": "haunted-manor"}])
    with pytest.raises(Objection, match=f"from {limits} in the book, not {value}"):
        table.gm.act("set_value", path=path, value=value)
    assert Spot(table.state, path).value != value

    table.gm.allow("gm")
    table.gm.act("set_value", path="characters.kael.name", value="Kael the Odd")
    assert Spot(table.state, path).value == value


def test_a_newcomer_takes_the_name_of_a_secret_npc_who_stays_the_goal():
    table = scene(finch={"secret": True}, goal={"beat": ["Finch"]})
    table.gm.act("add_npc", name="Finch")

    assert list(table.seat("kael").view.cards) == ["kael", "finch"]
    assert table.state.goal.beat == ["finch-a"]
    assert table.gm.view.cards["finch-a"].secret


def test_a_fault_goes_with_the_weapon():
    table = scene(kael={"weapons": ["revolver"]})
    table.gm.edit("characters.kael.faults.revolver", "destroyed")
    table.gm.edit("characters.kael.weapons.0", "rifle")
    assert table.gm.view.cards["kael"].tags == []
