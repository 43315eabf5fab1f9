"""Starting cash and gear."""

import pytest

from tests.games.beanstalk.forge.drafts import ada, bench, draft, problems, refused, step
from tests.games.beanstalk.tables import derived, heard


def packs(table, *items):
    for item in items:
        step(table, "pack", item=item)


def test_gear_comes_from_a_thousand_credits_and_a_d100_and_the_change_is_kept():
    table = draft()
    step(table, "enter_cash", rolled=42)
    packs(table, "pistol", "light-body-armor", "slap-patch", "slap-patch")
    assert bench(table).sheet.derived["soak"].value == 5
    step(table, "finalize")

    assert ada(table).credits == 1042 - 300 - 500 - 50
    assert ada(table).weapons["pistol"].in_hand
    assert (ada(table).items["slap-patch"].count, derived(table, "ada", "soak")) == (2, 5)


def test_the_table_rolls_the_d100_once_and_holds_nobody_up():
    table = draft()
    step(table, "roll_cash")

    assert not table.gm.busy
    assert f"Starting cash: {bench(table).cash - 1000}" in heard(table.seat("ada"))
    assert "rolled once" in refused(table, "roll_cash")
    assert "rolled once" in refused(table, "enter_cash", rolled=100)


def test_exactly_the_last_credit_can_be_spent_and_anything_put_back():
    table = draft()
    packs(table, "shotgun", "light-pistol")
    assert "25 credits more than is left" in refused(table, "pack", item="slap-patch")
    step(table, "put_back", item="shotgun")

    assert (bench(table).cash, bench(table).belongings) == (900, ["Light Pistol"])


def test_restricted_gear_is_barred_unless_the_gm_allows_it():
    table = draft()
    assert "black market" in refused(table, "pack", item="submachine-gun")
    table.gm.allow("ada")
    table.gm.force("finalize", "ada")

    assert (list(ada(table).weapons), ada(table).credits) == (["submachine-gun"], 600)


@pytest.mark.parametrize(
    ("archetype", "cheap", "dear", "left"),
    [
        ("cyborg", "neuroport", "cybereyes", 500),
        ("g-mod", "hardened-organs", "feline-balance", 250),
    ],
)
def test_the_dearest_implant_or_g_mod_within_a_thousand_is_free(archetype, cheap, dear, left):
    table = draft(archetype)
    assert "is not chosen yet" in problems(table)
    packs(table, cheap)
    assert bench(table).cash == 1000
    packs(table, dear)
    assert bench(table).cash == left

    step(table, "choose_archetype", archetype="loonie")
    assert "credits too much" in refused(table, "finalize")


def test_a_cyborgs_free_implant_takes_no_strain_and_a_dearer_one_is_not_free():
    table = draft("cyborg")
    assert "more than is left" in refused(table, "pack", item="subdermal-plating")
    packs(table, "cybereyes", "cyberlegs")
    step(table, "finalize")

    assert derived(table, "ada", "strain_threshold") == 8 + 2 - 1
    assert ada(table).chosen["integrated-systems"] == ["cyberlegs"]


def test_a_program_needs_a_computer_whichever_was_packed_first():
    table = draft()
    assert "PAD or a rig" in refused(table, "pack", item="garrote")
    packs(table, "pad", "garrote")
    step(table, "put_back", item="pad")
    assert "PAD or a rig" in refused(table, "finalize")
    packs(table, "portable-rig")
    step(table, "finalize")

    assert (ada(table).rig.computer, list(ada(table).rig.breakers)) == ("portable-rig", ["garrote"])
