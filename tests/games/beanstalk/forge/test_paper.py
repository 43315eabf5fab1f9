"""A character typed in from paper."""

from tests.games.beanstalk.forge.drafts import ada, bench, buys, draft, refused, step, takes
from tests.games.beanstalk.tables import derived

TOTALS = {"soak": 6, "wound_threshold": 17, "strain_threshold": 12}


def typed(**sheet):
    table = draft(None, None)
    step(table, "type_in", **{"characteristics": {"brawn": 3}, "totals": TOTALS} | sheet)
    return table


def totals(table):
    return {name: derived(table, "ada", name) for name in TOTALS}


def warnings(table):
    return " ".join(ada(table).build.warnings)


def test_the_sheets_totals_already_hold_brawn_armor_talents_and_implants():
    table = typed(
        talents="Toughened 2, grit\nSwift",
        gear="Light Body Armor; Subdermal Plating\nSlap-patch x3, Pistol",
    )

    assert totals(table) == TOTALS
    assert (ada(table).wound_threshold, ada(table).strain_threshold) == (13, 12)
    assert (ada(table).overrides, warnings(table)) == ({}, "")
    assert ada(table).items["slap-patch"].count == 3
    assert ada(table).able


def test_a_score_already_holds_dedication_and_an_implant():
    scores = {"brawn": 4, "agility": 4, "cunning": 3}
    table = typed(characteristics=scores, talents="Dedication 2: Cunning", gear="Cyberarm")

    assert scores.items() <= bench(table).sheet.characteristics.items()
    assert ada(table).chosen == {"dedication": ["cunning", "brawn"]}
    assert (ada(table).characteristics.brawn, ada(table).characteristics.cunning) == (2, 2)
    assert "Dedication is taken to be part of Brawn 4" in warnings(table)


def test_soak_that_nothing_explains_is_put_down_to_armor_which_can_later_be_changed():
    table = typed()
    assert (derived(table, "ada", "soak"), ada(table).armor.soak) == (6, 3)
    assert "No armor is listed" in warnings(table)

    table.gm.act("give", character="ada", item="durable-clothing")
    assert derived(table, "ada", "soak") == 4


def test_the_sheet_wins_where_the_rules_disagree_and_says_so():
    table = typed(gear="Durable Clothing")

    assert derived(table, "ada", "soak") == 6
    assert "The rules make soak 4" in warnings(table)


def test_an_illegal_character_is_warned_of_and_not_refused():
    table = typed(
        characteristics={"brawn": 7},
        skills={"melee": 6, "cool": ""},
        talents="Parry (Improved), Swift 3, Laser Eyes, Knack for It: Melee",
        gear="Submachine Gun, Garrote, Lucky coin",
    )

    assert ada(table).talents == {"parry-improved": 1, "swift": 1, "knack-for-it": 1}
    assert ada(table).notes == "Lucky coin\nLaser Eyes"
    for said in (
        "Brawn 7",
        "Melee 6",
        "pyramid",
        "builds on Parry",
        "3 ranks",
        "Garrote",
        '"melee"',
    ):
        assert said in warnings(table)


def test_blank_totals_are_worked_out_and_an_archetype_brings_its_ability():
    table = typed(archetype="bioroid", totals={"soak": ""}, talents="Toughened")

    assert totals(table) == {"soak": 3, "wound_threshold": 11 + 3 + 2, "strain_threshold": 8 + 2}
    assert (ada(table).bioroid, ada(table).talents["artificial-body"]) == (True, 1)


def test_a_typed_character_spends_their_unspent_xp_and_what_they_earn():
    sheet = {"archetype": "natural", "career": "soldier", "skills": {"melee": 2}}
    table = typed(**sheet, talents="Toughened, Swift", earned_xp=80, unspent_xp=5)
    assert (bench(table).spent, bench(table).total) == (195, 200)
    table.gm.act("award_xp")

    assert buys(table, "raise_skill", "melee") + takes(table, "toughened") == [15, 10]
    assert (bench(table).left, derived(table, "ada", "wound_threshold")) == (0, 19)


def test_retyping_needs_the_gm_and_what_the_form_is_filled_with_changes_nothing():
    table = typed(talents="Toughened 2, Dedication, Knack for It: The Net", gear="Pistol")
    before, shown = table.copy().state.characters["ada"], bench(table)
    form = {
        "characteristics": shown.sheet.characteristics,
        "totals": {name: total.value for name, total in shown.sheet.derived.items()},
        "talents": shown.talents_written,
    }
    assert "retyped" in refused(table, "type_in", **form)
    table.gm.allow("ada")
    before.build.warnings = ada(table).build.warnings

    assert ada(table) == before


def test_retyping_does_not_make_a_horrific_injury_permanent():
    table = typed()
    table.gm.act("injure", character="ada", injury="horrific-injury")
    table.gm.rolls("1")  # Brawn.
    table.gm.force("type_in", "ada", {"characteristics": bench(table).on_paper.characteristics})

    assert (ada(table).characteristics.brawn, bench(table).sheet.characteristics["brawn"]) == (3, 2)


def test_lists_are_read_as_people_write_them():
    table = draft(archetype=None, career=None)

    talents = "Knack for It 2: Stealth, Cool, Charm, Grit\nToughned"
    step(table, "type_in", talents=talents, gear="3 slap-patches, 1x Pistol")

    assert ada(table).talents == {"knack-for-it": 2, "grit": 1}
    assert ada(table).chosen == {"knack-for-it": ["stealth", "cool", "charm"]}
    assert (ada(table).items["slap-patch"].count, list(ada(table).weapons)) == (3, ["pistol"])
    assert "Did you mean Toughened?" in " ".join(ada(table).build.warnings)


def test_a_defense_that_the_sheet_wins_still_rises_in_cover():
    table = typed(gear="Durable Clothing", totals=TOTALS | {"ranged_defense": 1})

    step(table, "take_cover")

    assert derived(table, "ada", "ranged_defense") == 2
