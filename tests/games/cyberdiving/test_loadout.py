"""Building a loadout between dives, and sharing out Power during one."""

import pytest

from nightdeck import Objection
from nightdeck.content import scenarios
from nightdeck.errors import BadInput, Impossible
from tests.games.cyberdiving.sparring import load, number, running, spar
from tests.games.cyberdiving.tables import build, dive, diver, on, program, ready, rolls


def at_the_bench(*programs, **entry):
    table = ready(diver(*programs, **entry))
    return table, table.seat("kira")


def loadout(kira):
    return kira.view.consoles["kira"].loadout


def test_each_program_takes_a_slot_of_storage():
    _, kira = at_the_bench("shield", deck="sony-avr")
    kira.act("load", program="data-bomb")

    with pytest.raises(Objection, match="that is 3, and the deck's Storage is 2"):
        kira.act("load", program="ghost-fist")


def test_a_loadout_that_the_gm_has_allowed_is_saved_in_a_file_and_read_back():
    table, _ = at_the_bench("shield", "mask", deck="sony-avr")
    table.gm.force("load", "kira", {"program": "ghost-fist"})

    _, text = scenarios.write(table.game, table.state)

    assert len(scenarios.read("saved", text.encode())[1].divers["kira"].programs) == 3
    with pytest.raises(BadInput, match=r"Storage is 2\. To allow it, set beyond_the_book"):
        scenarios.read("saved", text.replace("beyond_the_book = true", "").encode())


@pytest.mark.parametrize("look", ["wings", "intimidation-form"])
def test_a_cosmetic_add_on_takes_no_slot_and_no_power(look):
    _, kira = at_the_bench("scan", "mask", deck="sony-avr")

    kira.act("load", program=look)

    assert loadout(kira).slots == 2
    assert "set_power" not in kira.actions


def test_memory_upgrades_add_a_slot_that_cannot_be_taken_out_while_it_is_full():
    table, kira = at_the_bench("scan", "mask", deck="sony-avr")
    kira.act("fit", mod="memory-upgrades", level=2)
    kira.act("load", program="tag")

    with pytest.raises(Objection, match="Storage is 2"):
        kira.act("fit", mod="memory-upgrades")
    assert number(table, "storage") == 3


@pytest.mark.parametrize(
    ("action", "arguments", "reason"),
    [
        ("load", {"program": "fire-blade", "rank": 5}, "only in Ranks 1 to 4"),
        ("load", {"program": "killwire", "rank": 3}, "only in Rank 4"),
        ("load", {"program": "maul", "rank": 2}, "only in Rank 1"),
        ("fit", {"mod": "overclocking", "level": 6}, "only in Tech Level 2 to 5"),
        ("fit", {"mod": "neural-buffer", "level": 3}, "only in Tech Level 4"),
        ("fit", {"mod": "ai-co-processor", "level": 4}, "this deck's is 3"),
        ("choose_deck", {"deck": "sony-avr"}, "Storage is 2"),
    ],
)
def test_an_impossible_loadout_is_refused_until_the_gm_allows_it(action, arguments, reason):
    table, kira = at_the_bench("scan", "mask", "tag", deck="whitebox-gen1")

    with pytest.raises(Objection, match=reason):
        kira.act(action, **arguments)
    table.gm.allow("kira")

    [fault] = loadout(kira).faults
    assert reason in fault


def test_black_software_is_a_crime_and_not_a_fault():
    table, kira = at_the_bench("killwire", "snipe", "black-nuke")

    kira.act("jack_in")

    assert table.state.divers["kira"].inside


def test_the_price_adds_up_programs_and_mods():
    _, kira = at_the_bench(program("shield", 3), "maul", mods={"overclocking": 3})
    assert loadout(kira).price == 1000 + 600 + 3000

    kira.act("choose_deck", deck="master-gen3")

    assert loadout(kira).price == 1000 + 600 + 1500


def test_a_black_attack_costs_its_rank_times_as_much():
    _, kira = at_the_bench(program("pistol", 3, effect="black-attack"))

    assert loadout(kira).price == 3 * 2000


def test_another_effect_is_another_copy_of_a_ranged_program():
    table, kira = at_the_bench(program("pistol", effect="stun"))

    kira.act("load", program="pistol", effect="pierce")

    assert list(table.state.divers["kira"].programs) == ["pistol-stun", "pistol-pierce"]


def test_a_program_bought_at_another_rank_keeps_running():
    table, kira = at_the_bench(on("shield", 4))

    kira.act("load", program="shield", rank=2)

    assert running(table) == {"shield": 2}


def test_a_new_interface_changes_the_sheet():
    table, kira = at_the_bench()

    kira.act("choose_interface", interface="relic-cognition-spine")

    assert (number(table, "hp"), number(table, "actions")) == (70, 3)


def test_nothing_is_loaded_in_mid_dive():
    with pytest.raises(Impossible):
        dive().seat("kira").act("load", program="shield")


def test_a_smaller_deck_has_to_be_powered_down_before_diving():
    table, kira = at_the_bench(on("shield", 6))
    kira.act("choose_deck", deck="sony-avr")

    with pytest.raises(Objection, match="6 Power, and the deck has 2"):
        kira.act("jack_in")
    kira.act("set_power", program="shield", rank=2)
    kira.act("jack_in")

    assert load(table) == 2


def test_a_scenario_cannot_overdraw_a_deck():
    with pytest.raises(BadInput, match="3 Power, and the deck has 2"):
        build(diver(on("shield", 3), deck="sony-avr"))


# Power


@pytest.mark.parametrize(("rulings", "power"), [([], 2), (["weapon-power=costs-rank"], 5)])
def test_a_weapon_is_free_and_its_enchantment_is_not(rulings, power):
    assert load(dive(diver("ruinblade", on("fire-blade", 2)), rulings=rulings)) == power


def test_a_program_runs_at_no_more_than_the_rank_owned():
    kira = dive(diver(program("shield", 3))).seat("kira")

    assert [offer.targets["rank"] for offer in kira.actions["set_power"]] == [1, 2, 3]


def test_one_weapon_is_active_with_one_enchantment():
    programs = "maul", "war-fan", on("fire-blade", 2), program("frost-edge", 2)
    table = dive(diver(*programs, deck="axiom-combat", overrides={"power": 2}))

    table.seat("kira").act("set_power", program="war-fan", rank=1)
    table.seat("kira").act("set_power", program="frost-edge", rank=2)

    assert running(table) == {"war-fan": 1, "frost-edge": 2}


def in_mid_second(*programs):
    table, kira = spar("short-blade", *programs)
    kira.act("attack", weapon="short-blade")
    rolls(table, "Short Blade", 20, "Damage", 1)
    return table, kira


def test_in_mid_second_defence_is_shed_for_attack_and_not_regained():
    table, kira = in_mid_second(on("shield", 6), on("hardshell", 6), program("pistol", 4))

    kira.act("set_power", program="shield", rank=2)
    kira.act("set_power", program="pistol-slash", rank=4)
    kira.act("set_power", program="pistol-slash", rank=0)
    kira.act("set_power", program="shield", rank=6)
    assert running(table) == {"short-blade": 1, "shield": 2, "hardshell": 6, "pistol-slash": 4}

    kira.act("end_turn")
    assert running(table) == {"short-blade": 1, "shield": 6, "hardshell": 6}


@pytest.mark.parametrize("puts_down_first", [False, True])
def test_a_weapon_is_swapped_only_between_seconds(puts_down_first):
    table, kira = in_mid_second("combat-staff")

    if puts_down_first:
        kira.act("set_power", program="short-blade", rank=0)
    kira.act("set_power", program="combat-staff", rank=1)
    assert running(table) == {"short-blade": 1}

    kira.act("end_turn")
    assert running(table) == {"combat-staff": 1}


def test_a_program_that_is_not_running_attacks_only_if_the_gm_allows_it():
    table, kira = spar(program("pistol", 2))

    with pytest.raises(Objection, match="is not running"):
        kira.act("attack")
    table.gm.allow("kira")
    rolls(table, "Pistol", 20, "Damage", 12)

    assert table.state.ice["dummy"].damage == 12
